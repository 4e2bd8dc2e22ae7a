"""The Compare view: the screen's senses beside another side's, or beside every algorithm's."""

from dataclasses import replace
from functools import partial

import numpy as np

from wsi_explorer.api import research
from wsi_explorer.app.cards import paint_data
from wsi_explorer.app.controls import controls
from wsi_explorer.app.state import Request, Screen, fulfil
from wsi_explorer.app.view import Data, View, chart_data
from wsi_explorer.app.visit import Visit
from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.drawing.pairing import matched_colours, with_senses
from wsi_explorer.drawing.scene import Scene
from wsi_explorer.errors import SettingsError, WsiError
from wsi_explorer.evaluation.agreement import MEASURES, Side
from wsi_explorer.export.findings import differences
from wsi_explorer.files import file_name
from wsi_explorer.parallel import Progress
from wsi_explorer.usages.grouping import Grouping
from wsi_explorer.usages.settings import METHODS


class Compare(View):
    name = "compare"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._wanted: Request | None = None
        """The second side, unless that is imported or gold. Its word follows the screen's."""
        self._second: Screen | None = None
        self._clusters: tuple[str, research.Clusters] | None = None
        self._comparison: research.Comparison | None = None

    def asks_show(self) -> None:
        first = self.visit.shown.request
        if self._wanted is None or type(self._wanted.source) is not type(first.source):
            other = "maxmax" if getattr(first.settings, "algorithm", "") != "maxmax" else "tie-merge"
            is_usages = isinstance(self.visit.shown.result, Grouping)
            self._wanted = first.changed({"method": "word-overlap"} if is_usages else {"algorithm": other})
            self._clusters = None
        self._compare()

    def asks_set(self, values: dict[str, object]) -> None:
        self._wanted, self._clusters = (self._wanted or self.visit.shown.request).changed(values), None
        self._compare()

    def asks_reset(self, values: dict[str, object] | None = None) -> None:
        """The first side's settings, but for any given."""
        self._wanted, self._clusters = self.visit.shown.request.changed(values or {}), None
        self._compare()

    def asks_graph(self, fingerprint: str) -> None:
        first, source = self.visit.shown.request, self.visit.source(fingerprint)
        if type(source) is not type(first.source):
            raise SettingsError("A graph cannot be compared with a concordance. Choose another of the same kind.")
        self._wanted, self._clusters = first.moved_to(source), None
        self._compare()

    def asks_import(self) -> None:
        self._clusters = self.visit.upload.clusters(self.visit.shown.result)
        self._compare()

    def asks_gold(self) -> None:
        self._clusters = ("", {})
        self._compare()

    def _compare(self) -> None:
        first, wanted, clusters, before = self.visit.shown, self._wanted, self._clusters, self._second

        def work(progress: Progress) -> tuple[Screen | None, research.Comparison, Data]:
            assert wanted
            second = None if clusters else fulfil(replace(wanted, word=first.result.word), before, progress)
            if second:
                found = research.compare(first.result, second.result)
            elif clusters and not clusters[0] and isinstance(first.result, Grouping):
                found = research.compare(first.result, Side.gold(first.result.concordance))
            else:
                assert clusters
                found = research.compare(first.result, research.imported(clusters[1], first.result, clusters[0]))
            return second, found, _comparison_data(found, first, second)

        def done(outcome: tuple[Screen | None, research.Comparison, Data]) -> None:
            second, found, data = outcome
            self._comparison, self._second = found, second
            self._wanted = second.request if second else wanted
            self.answer(data, final=False)  # the flow diagram takes longer than all the rest
            self.start(lambda _: {"flow": chart_data(found.flow_chart(list(first.scene.colours)).drawing)}, self.answer)

        self.start(work, done)

    def failed(self, error: WsiError) -> None:
        """What is drawn may be of another word by now, so it goes."""
        self._wanted = self._second.request if self._second else self._wanted
        stale = self._comparison is None or self._comparison.results[0] is not self.visit.shown.result
        self.answer({"remark": str(error), "stale": stale})

    def asks_grid(self) -> None:
        first = self.visit.shown
        catalogue = METHODS if isinstance(first.result, Grouping) else ALGORITHMS
        names = research.alternatives(first.result)
        self.answer({"grid": [{"name": name, "title": catalogue[name].title} for name in names]}, final=False)

        def next_cell(data: Data) -> None:
            self.answer(data, final=not names)
            if names:
                self.start(partial(_cell, first, names.pop(0)), next_cell)

        next_cell({})

    def asks_report(self, form: str, flow: bool = False) -> None:
        if found := self._comparison:
            name = file_name(f"{found.word} {'flow' if flow else 'comparison'}", f".{form}")
            chart = found.flow_chart(list(self.visit.shown.scene.colours))
            self.download(name, lambda: (chart if flow else found).content(form))


def _comparison_data(found: research.Comparison, first: Screen, second: Screen | None) -> Data:
    scenes = found.scenes(list(first.scene.colours))
    return {
        "sides": [_side_data(side, scene) for side, scene in zip((found.first, found.second), scenes, strict=True)],
        "controls": second and controls(second.result),
        "graph": second and second.request.source.fingerprint,
        "figures": [
            {"title": title, "help": help, "value": found.figures[name]} for name, (title, help) in MEASURES.items()
        ],
        "differences": differences(found),
        "moved": [{"names": found.names(flow), "items": flow.items} for flow in found.moved[:30]],
    }


def _side_data(side: Side, scene: Scene) -> Data:
    senses = zip(side.senses.items(), scene.colours, strict=True)
    return {
        "name": side.name,
        "picture": scene.everything(),
        "words": scene.subject.items,
        "senses": [{"label": label, "items": items, **paint_data(colour)} for (label, items), colour in senses],
    }


def _cell(first: Screen, name: str, _: Progress) -> Data:
    try:
        other = research.alternative(first.result, name)
    except WsiError as error:
        return {"cell": {"name": name, "problem": str(error)}}
    found = research.compare(first.result, other)
    colours = matched_colours(found, list(first.scene.colours))
    layer = first.scene.showing(with_senses(first.scene.subject, found.second), colours).everything()
    picture = {"hulls": layer["hulls"], "dots": layer["dots"] | {"radius": np.full(len(layer["dots"]["x"]), 2.2)}}
    summary = other.summary.split(" · ")
    return {
        "cell": {
            "name": name,
            "picture": picture,
            "summary": f"{summary[0]} · {summary[2]}",
            "agreement": found.figures["b_cubed_f"],
            "notices": other.notices,
        }
    }
