"""One visitor's page: it turns the browser's messages into requests, and results into data to draw."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import panel as pn
import param
from panel.custom import Child, JSComponent

from wsi_explorer.app.controls import reading_controls
from wsi_explorer.app.figure import network_figure
from wsi_explorer.app.panels import screen_data, selection_data, to_json
from wsi_explorer.app.state import Request, Screen, fulfil, read_query
from wsi_explorer.app.uploads import MAX_BYTES, TOO_LARGE, Upload
from wsi_explorer.drawing.packing import HEIGHT, WIDTH
from wsi_explorer.drawing.scene import LIFT
from wsi_explorer.errors import UnknownWordError, WsiError
from wsi_explorer.graph.loading import built_in
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.result import Induction
from wsi_explorer.induction.settings import Settings

_BROWSER = Path(__file__).parent / "browser"
_SCRIPTS = ("dom", "controls", "upload", "header", "network", "cards", "table", "page")
_CONSTANTS = {
    "width": WIDTH,
    "height": HEIGHT,
    "lift": LIFT,
    "maxBytes": MAX_BYTES,
    "tooLarge": TOO_LARGE,
    "reading": reading_controls(),
}
_MAX_GRAPHS = 8
_WORKERS = ThreadPoolExecutor(32, "wsi-explorer")

Job = Callable[[], tuple[Request, str]]
"""Gives the request to fulfil, and any remark for the visitor."""


class Outcome(NamedTuple):
    screen: Screen | None = None
    """None leaves the screen as it is."""
    data: str = ""
    remark: str = ""
    suggestions: tuple[str, ...] = ()

    @classmethod
    def of(cls, screen: Screen, remark: str, suggestions: tuple[str, ...] = ()) -> "Outcome":
        return cls(screen, to_json(screen_data(screen)), remark, suggestions)


class Page(JSComponent):
    figure = Child()
    shown = param.String("null", doc="The JSON that the browser draws.")
    served = param.Boolean(doc="Whether the app has the page, and its URL, to itself.")

    _esm = "\n".join(
        [f"const SERVER = {to_json(_CONSTANTS)};"]
        + [(_BROWSER / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS]
    )
    _stylesheets = [(_BROWSER / "page.css").read_text(encoding="utf-8")]  # noqa: RUF012

    def __init__(self, graph: WordGraph, word: str | None, settings: Settings) -> None:
        served = bool(pn.state.curdoc and pn.state.curdoc.session_context)
        size = {"sizing_mode": "stretch_both"} if served else {"sizing_mode": "stretch_width", "height": 720}
        super().__init__(  # type: ignore[no-untyped-call]
            figure=pn.pane.Bokeh(network_figure(), sizing_mode="stretch_both", margin=0),
            served=served,
            margin=0,
            **size,
        )
        self._graphs = {each.fingerprint: each for each in (built_in(), graph)}
        self._home = self._wanted = Request.opening(graph, word, settings)
        self._screen: Screen | None = None
        self._data = "null"
        self._selected: tuple[str | None, int | None] = (None, None)
        self._upload: Upload | None = None
        self._progress: float | None = None
        self._turn = self._asked = self._shown = 0
        if not served:  # a notebook's output is complete at once; a served page first says what its URL asks
            self._finish(self._work(lambda: (self._home, "")))

    @property
    def result(self) -> Induction | None:
        """What is on screen."""
        return self._screen.result if self._screen else None

    def _handle_msg(self, message: dict[str, Any]) -> None:
        self._asked = message.pop("number")
        try:
            getattr(self, f"_asks_{message.pop('action')}")(**message)
        except WsiError as error:
            self._show(str(error))

    def _asks_open(self, query: str) -> None:
        self._start(lambda: read_query(query, self._graphs, self._home))

    def _asks_word(self, word: str) -> None:
        self._request(replace(self._wanted, word=word))

    def _asks_set(self, values: dict[str, object]) -> None:
        self._request(self._wanted.changed(values))

    def _asks_reset(self) -> None:
        self._request(Request(self._wanted.graph, self._wanted.word, Settings()))

    def _asks_graph(self, fingerprint: str) -> None:
        self._request(self._moved_to(self._graphs[fingerprint]))

    def _asks_upload(self, name: str, piece: str, first: bool) -> None:
        if first or self._upload is None:
            self._upload = Upload()
        self._upload.add(name, piece)
        self._send_msg(to_json({"received": True}))

    def _asks_read(self, values: dict[str, object]) -> None:
        upload, turn = self._upload, self._turn + 1

        def progress(done: int, total: int) -> None:
            if turn != self._turn:
                raise WsiError("Cancelled.")
            self._progress = done / total

        if upload:
            self._start(lambda: self._opened(upload.read(values, progress)))

    def _asks_select(self, word: str | None = None, sense: int | None = None) -> None:
        self._selected = (word, sense)
        self._send_msg(to_json({"selection": self._screen and selection_data(self._screen, word, sense)}))

    def _asks_complete(self, prefix: str) -> None:
        self._send_msg(to_json({"prefix": prefix, "completions": self._wanted.graph.complete(prefix)}))

    def _asks_cancel(self) -> None:
        self._turn += 1
        self._finish(Outcome(remark="Cancelled. The settings are as they were."))

    def _moved_to(self, graph: WordGraph) -> Request:
        """Weights differ in scale between graphs, so the settings start afresh."""
        return Request.opening(graph, graph.focus or (self._wanted.word if self._wanted.word in graph else None))

    def _opened(self, graph: WordGraph) -> tuple[Request, str]:
        return self._moved_to(graph), " ".join((f"Opened {graph.name}: {graph.summary}.", *graph.notes))

    def _request(self, request: Request) -> None:
        self._wanted = request
        self._start(lambda: (request, ""))

    def _start(self, job: Job) -> None:
        self._turn += 1
        param.parameterized.async_executor(partial(self._run, job, self._turn))

    async def _run(self, job: Job, turn: int) -> None:
        """Work off the event loop, and drop the outcome if a newer request has come meanwhile."""
        if turn == self._turn:
            self._progress = None
            work = asyncio.wrap_future(_WORKERS.submit(self._work, job))
            while (await asyncio.wait([work], timeout=0.3))[1] and turn == self._turn:
                if self._progress is not None:
                    self._send_msg(to_json({"progress": self._progress}))
            if turn == self._turn:
                self._finish(work.result())

    def _work(self, job: Job) -> Outcome:
        try:
            request, remark = job()
            return Outcome.of(fulfil(request, self._screen), remark)
        except WsiError as error:
            problem, suggestions = (str(error), error.suggestions if isinstance(error, UnknownWordError) else ())
        except Exception:
            logging.getLogger(__name__).exception("A request failed")
            problem, suggestions = ("That failed, through a fault in WSI Explorer. The terminal has the details.", ())
        if self._screen is None:  # show something to carry on from
            return Outcome.of(fulfil(Request.opening(self._home.graph), None), problem, suggestions)
        return Outcome(remark=problem, suggestions=suggestions)

    def _finish(self, outcome: Outcome) -> None:
        screen, data, remark, suggestions = outcome
        if screen:
            same_word = self._screen is not None and self._screen.result.word == screen.result.word
            self._selected = (self._selected[0] if same_word else None, None)
            self._screen, self._data = screen, data
            self._keep(screen.request.graph)
        if self._screen:
            self._wanted = self._screen.request
        self._show(remark, suggestions)

    def _keep(self, graph: WordGraph) -> None:
        self._graphs[graph.fingerprint] = graph
        if len(self._graphs) > _MAX_GRAPHS:
            del self._graphs[list(self._graphs)[2]]  # the oldest upload

    def _show(self, remark: str, suggestions: tuple[str, ...] = ()) -> None:
        self._shown += 1
        rest = {
            "count": self._shown,
            "answers": self._asked,
            "remark": remark,
            "suggestions": suggestions,
            "selection": self._screen and selection_data(self._screen, *self._selected),
            "graphs": [{"value": key, "text": g.name, "help": g.summary} for key, g in self._graphs.items()],
        }
        self.shown = f'{{"screen":{self._data},{to_json(rest)[1:]}'
