"""What every view does: it takes the browser's requests, works off the event loop, and answers."""

import asyncio
import base64
import json
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

import param

from wsi_explorer.app.visit import Visit
from wsi_explorer.errors import WsiError
from wsi_explorer.export.canvas import Drawing, figure, saved
from wsi_explorer.induction.examples import Citation
from wsi_explorer.parallel import Progress

T = TypeVar("T")
Data = dict[str, Any]

_WORKERS = ThreadPoolExecutor(64, "wsi-explorer")


class View:
    """A method `asks_x` serves the action x."""

    name = ""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.asked = 0
        """The number of the last request that awaits an answer."""
        self._turn = 0
        self._progress: float | None = None

    def handle(self, action: str, number: int | None, details: Data) -> None:
        self.asked = number or self.asked
        try:
            getattr(self, f"asks_{action}")(**details)
        except Exception as error:
            self.failed(explained(error))

    def answer(self, data: Data, final: bool = True) -> None:
        self.visit.send({"view": self.name, "answers": self.asked if final else None, **data})

    def failed(self, error: WsiError) -> None:
        self.answer({"remark": str(error)})

    def asks_cancel(self) -> None:
        self.stop()
        self.answer({"remark": "Cancelled."})

    def stop(self) -> None:
        self._turn += 1

    def start(self, work: Callable[[Progress], T], done: Callable[[T], None]) -> None:
        """Do some work in a thread. If other work has been started meanwhile, it is stopped or its outcome dropped."""
        self.stop()
        param.parameterized.async_executor(partial(self._run, work, done, self._turn))

    async def _run(self, work: Callable[[Progress], T], done: Callable[[T], None], turn: int) -> None:
        def progress(done: int, total: int) -> None:
            if turn != self._turn:
                raise WsiError("Cancelled.")
            self._progress = done / max(1, total)

        if turn != self._turn:
            return
        self._progress = None
        running = asyncio.wrap_future(_WORKERS.submit(work, progress))
        running.add_done_callback(lambda future: future.exception())  # a dropped failure is not worth a log
        while (await asyncio.wait([running], timeout=0.3))[1] and turn == self._turn:
            if self._progress is not None:
                self.answer({"progress": self._progress}, final=False)
        if turn == self._turn:
            try:
                done(running.result())
            except Exception as error:
                self.failed(explained(error))

    def download(self, name: str, make: Callable[[], bytes]) -> None:
        self.start(lambda _: {"file": name, "content": base64.b64encode(make()).decode()}, self.answer)


def explained(error: Exception) -> WsiError:
    if isinstance(error, WsiError):
        return error
    logging.getLogger(__name__).error("A request failed", exc_info=error)
    return WsiError("That failed, through a fault in WSI Explorer. The terminal has the details.")


def to_json(value: object) -> str:
    """One text is far quicker to send than the same values one by one."""

    def plain(array: Any) -> Any:
        return (array.round(2) if array.dtype.kind == "f" else array).tolist()

    return json.dumps(value, default=plain, ensure_ascii=False, separators=(",", ":"))


def citation_data(citation: Citation) -> Data:
    return {"pieces": citation.pieces(), "source": citation.source}


def chart_data(drawing: Drawing) -> Data:
    """The picture that would be exported, and where it can be clicked."""
    with figure() as drawn:
        spots = drawing(drawn)
        return {"svg": saved(drawn, "svg").decode(), "spots": spots, "shape": drawn.get_size_inches().tolist()}
