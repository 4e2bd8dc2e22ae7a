"""One open page: the Panel component that carries messages between the browser and the views."""

import sys
from pathlib import Path
from typing import Any

import panel as pn
import param
from panel.custom import Child, JSComponent

from wsi_explorer.app.check_view import Charts, Checks
from wsi_explorer.app.compare_view import Compare
from wsi_explorer.app.controls import reading_controls
from wsi_explorer.app.entry_view import Entries
from wsi_explorer.app.explore import Explore
from wsi_explorer.app.export_view import Exports
from wsi_explorer.app.figure import network_figure
from wsi_explorer.app.learn_view import MENU, Learn
from wsi_explorer.app.state import Request
from wsi_explorer.app.uploads import MAX_BYTES, TOO_LARGE
from wsi_explorer.app.view import to_json
from wsi_explorer.app.visit import Visit
from wsi_explorer.cohesion import COEFFICIENTS
from wsi_explorer.drawing.packing import HEIGHT, WIDTH
from wsi_explorer.drawing.scene import LIFT
from wsi_explorer.drawing.subjects import Result
from wsi_explorer.entries.entry import PARTS_OF_SPEECH
from wsi_explorer.entries.project import STATUSES
from wsi_explorer.export.formats import FORMATS
from wsi_explorer.teaching.degenerate import CLUSTERS

_BROWSER = Path(__file__).parent / "browser"
_CONSTANTS = {
    "width": WIDTH,
    "height": HEIGHT,
    "lift": LIFT,
    "maxBytes": MAX_BYTES,
    "tooLarge": TOO_LARGE,
    "reading": reading_controls(),
    "formats": [
        {"name": name, "title": f.title, "purpose": f.purpose, "usages": f.needs_usages} for name, f in FORMATS.items()
    ],
    "coefficients": {name: each.title for name, each in COEFFICIENTS.items()},
    "statuses": STATUSES,
    "parts": PARTS_OF_SPEECH,
    "lessons": MENU,
    "attemptClusters": CLUSTERS,
}


def _sources(pattern: str) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(_BROWSER.glob(pattern))]


class Page(JSComponent):
    figure = Child()
    shown = param.String("null", doc="The JSON that the Explore view draws.")
    served = param.Boolean(doc="Whether the app has the page, and its URL, to itself.")

    _esm = "\n".join([f"const SERVER = {to_json(_CONSTANTS)};", *_sources("*.js")])
    _stylesheets = ["\n".join(_sources("page.css") + _sources("view-*.css"))]  # noqa: RUF012

    def __init__(self, home: Request, local: bool | None = None) -> None:
        """`local` means that every visitor is this computer's user. A notebook is local, and `panel serve` is not."""
        context = pn.state.curdoc and pn.state.curdoc.session_context
        served = bool(context)
        if not served and "ipykernel" in sys.modules and not pn.extension._loaded:
            pn.extension(inline=True)  # or the notebook would fetch Panel's scripts from outside
        size = {"sizing_mode": "stretch_both"} if served else {"sizing_mode": "stretch_width", "height": 720}
        super().__init__(  # type: ignore[no-untyped-call]
            figure=pn.pane.Bokeh(network_figure(), sizing_mode="stretch_both", margin=0),
            served=served,
            margin=0,
            **size,
        )
        visit = Visit(home.source, not served if local is None else local, lambda data: self._send_msg(to_json(data)))
        explore, entries = Explore(visit, home, lambda shown: setattr(self, "shown", shown)), Entries(visit)
        views = (explore, entries, Exports(visit, entries), Compare(visit), Checks(visit), Charts(visit), Learn(visit))
        self._visit, self._views_by_name = visit, {view.name: view for view in views}
        if served:
            pn.state.on_session_destroyed(self._closed)
        else:  # a notebook's output is complete at once; a served page first says what its URL asks
            explore.open_at_once()

    @property
    def result(self) -> Result | None:
        """What is on screen."""
        return self._visit.screen.result if self._visit.screen else None

    def _handle_msg(self, message: dict[str, Any]) -> None:
        self._views_by_name[message["view"]].handle(message["action"], message.get("number"), message["details"])

    def _closed(self, _: object) -> None:
        for view in self._views_by_name.values():
            view.stop()
        self._visit.upload.close()
        # Panel's reference cycles would keep these until the next full collection.
        self._visit.screen = None
        self._views_by_name.clear()
