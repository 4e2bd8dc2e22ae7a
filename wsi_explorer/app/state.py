"""What a visitor has asked for, and what is on their screen. Both are immutable, and free of Panel."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode

import numpy as np

from wsi_explorer.drawing.colours import sense_colours
from wsi_explorer.drawing.scene import Scene
from wsi_explorer.errors import WsiError
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.ego import find_target, neighbours_of
from wsi_explorer.induction.inducing import induce
from wsi_explorer.induction.result import Induction
from wsi_explorer.induction.settings import Settings, algorithm_options
from wsi_explorer.induction.thresholds import matching_threshold
from wsi_explorer.options import options


@dataclass(frozen=True)
class Request:
    graph: WordGraph
    word: str
    settings: Settings
    match_threshold: bool = False
    """Choose the threshold that keeps the share of edges now on screen."""

    @classmethod
    def opening(cls, graph: WordGraph, word: str | None = None, settings: Settings | None = None) -> "Request":
        """With no word given: the graph's own, or orange if it has it, or else the word with most neighbours."""
        busiest = "orange" if "orange" in graph else graph.words[int(np.argmax(np.diff(graph.indptr)))]
        return cls(graph, word or graph.focus or busiest, settings or Settings())

    def changed(self, values: Mapping[str, object]) -> "Request":
        match = "threshold" not in values and (self.match_threshold or "measure" in values)
        return replace(self, settings=self.settings.changed(**values), match_threshold=match)

    @property
    def query(self) -> str:
        return urlencode({"word": self.word, **self.settings.differences(), "graph": self.graph.fingerprint})


def read_query(query: str, graphs: Mapping[str, WordGraph], home: Request) -> tuple[Request, str]:
    """The request in a URL, and a complaint about any part of it that cannot be met."""
    values = dict(parse_qsl(query.removeprefix("?")))
    wanted = values.get("graph", home.graph.fingerprint)
    if wanted not in graphs:
        return home, (
            f"This link is for a graph that is not open here (fingerprint {wanted[:16]}). "
            "Open that graph's file, then go Back to the link."
        )
    known = {name: value for name, value in values.items() if name in options(Settings) or name in algorithm_options()}
    if "word" not in values and "graph" not in values and not known:
        return home, ""
    request = Request.opening(graphs[wanted], values.get("word"))
    try:
        settings = Settings.of(**known)
    except WsiError as error:
        return request, f"The link's settings were ignored: {error}"
    return replace(request, settings=settings), ""


@dataclass(frozen=True)
class Screen:
    request: Request
    scene: Scene

    @property
    def result(self) -> Induction:
        return self.scene.result


def fulfil(request: Request, before: Screen | None) -> Screen:
    graph, settings = request.graph, request.settings
    if request.match_threshold and before:
        weights = neighbours_of(graph, find_target(graph, request.word)[0], settings)[0].matrix.data
        old = before.result
        threshold = matching_threshold(old.unfiltered.matrix.data, old.network.threshold, weights)
        settings = settings.changed(threshold=threshold)
    result = induce(graph, request.word, settings)
    earlier = []
    if before and before.result.word == result.word:
        earlier = list(zip(before.result.senses, before.scene.colours, strict=True))
    return Screen(Request(graph, result.word, settings), Scene.of(result, sense_colours(result.senses, earlier)))
