"""Serving the app."""

import errno
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from wsi_explorer.app.state import Request, fulfil
from wsi_explorer.errors import SettingsError
from wsi_explorer.graph.word_graph import WordGraph

_LOOPBACK = ("127.0.0.1", "localhost")


def serve(
    graph: WordGraph, word: str | None, address: str, port: int, shared: bool, show: bool, say: Callable[[str], None]
) -> None:
    """Serve until Ctrl-C. If the port is taken, any free one is used."""
    # Loading, and on the first run compiling, go on while Panel is imported and the browser starts.
    threading.Thread(target=fulfil, args=(Request.opening(graph, word), None), daemon=True).start()

    import panel as pn

    from wsi_explorer.app.page import Page

    port = _free_port(address, port)
    # Bokeh refuses pages from other origins, which stops a web site from talking to a local app.
    origins = [f"{host}:{port}" for host in _LOOPBACK] if address in _LOOPBACK else ["*"]
    server = pn.serve(
        lambda: Page(Request.opening(graph, word), local=address in _LOOPBACK and not shared),
        port=port, address=address, websocket_origin=origins, title="WSI Explorer", show=False,
        start=False, verbose=False, location=False, check_unused_sessions_milliseconds=5000,
    )  # fmt: skip
    url = f"http://{socket.gethostname() if address == '0.0.0.0' else address}:{port}/"
    server.start()
    say(f"WSI Explorer is at {url} (Ctrl-C stops it).")
    if show:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.io_loop.start()


def _free_port(address: str, preferred: int) -> int:
    try:
        with socket.create_server((address, preferred)) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        if preferred and error.errno in (errno.EADDRINUSE, errno.EACCES):
            return _free_port(address, 0)
        raise SettingsError(f"The app cannot listen on {address}. Give one of this computer's addresses.") from None
