"""What the benchmarks that drive a browser share."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil
from playwright.sync_api import Browser, sync_playwright

APP = ["-m", "wsi_explorer", "--no-browser", "--port"]

# Does something to an element, then waits for the result to be in the page and for the frame after that.
TIMED = """async ([input, value, marker]) => {
  const all = (root) => [...root.querySelectorAll("*")].flatMap((e) => e.shadowRoot ? [e, ...all(e.shadowRoot)] : [e]);
  const page = input.closest(".explorer"), before = page?.dataset.answered;
  const done = page ? () => page.dataset.answered && page.dataset.answered !== before
    : () => all(document).some((e) => e.tagName === "PRE" && e.textContent === marker)
      && Bokeh.index.roots[0].has_finished();
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const start = performance.now();
  if (value === null) input.click();
  else {
    input.value = value;
    const isWordBox = page && input.role === "combobox";
    input.dispatchEvent(isWordBox ? new KeyboardEvent("keydown", { key: "Enter" }) : new Event("change"));
  }
  do await frame(); while (!done() && performance.now() - start < 60000);
  await frame();
  return performance.now() - start;
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def serving(command: list[str], **environment: str) -> Iterator[tuple[str, psutil.Process]]:
    """Runs a command whose last argument is to be a port, with a data folder of its own."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as home:
        server = psutil.Popen(
            [sys.executable, *command, str(port)],
            stdout=subprocess.DEVNULL,
            env=os.environ | {"WSI_EXPLORER_HOME": home} | environment,
        )
        try:
            while not any(connection.status == "LISTEN" for connection in server.net_connections()):
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}/", server
        finally:
            server.terminate()
