"""What a visitor has asked for, and what is on their screen. Both are immutable, and free of Panel."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode

import numpy as np

from wsi_explorer.drawing.colours import sense_colours
from wsi_explorer.drawing.scene import Scene
from wsi_explorer.drawing.subjects import Result, subject_of
from wsi_explorer.entries.shelf import Source
from wsi_explorer.errors import WsiError
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.ego import find_target, neighbours_of
from wsi_explorer.induction.inducing import induce
from wsi_explorer.induction.result import Induction
from wsi_explorer.induction.settings import Settings, algorithm_options
from wsi_explorer.induction.thresholds import matching_threshold
from wsi_explorer.options import options
from wsi_explorer.parallel import Progress, silent
from wsi_explorer.usages.concordance import Collection
from wsi_explorer.usages.grouping import group_usages
from wsi_explorer.usages.settings import METHODS, UsageSettings, usage_options

PUBLIC_SETTINGS = {*options(Settings), *options(UsageSettings), *algorithm_options()} | {
    name for name, owners in usage_options().items() if not any(option.private for option in owners.values())
}
"""A visitor may give no others, since those can name a path on the server."""


def public(values: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in values.items() if name in PUBLIC_SETTINGS}


@dataclass(frozen=True)
class Request:
    source: Source
    word: str
    settings: Settings | UsageSettings
    match_threshold: bool = False
    """Choose the threshold that keeps the share of edges now on screen."""

    @classmethod
    def opening(cls, source: Source, word: str | None = None) -> "Request":
        """With no word given: the source's own, or orange if it has it, or else the word with most neighbours."""
        if isinstance(source, Collection):
            return cls(source, word or source.concordances[0].word, UsageSettings())
        busiest = "orange" if "orange" in source else source.words[int(np.argmax(np.diff(source.indptr)))]
        # A graph of stand-ins is dense, and needs the algorithm that the method itself uses.
        is_dense, own = source.relation == "substitution", METHODS["substitutes"]
        settings = (
            Settings.of(algorithm=own.algorithm, threshold=0, **own.algorithm_defaults) if is_dense else Settings()
        )
        return cls(source, word or source.focus or busiest, settings)

    def changed(self, values: Mapping[str, object]) -> "Request":
        match = "threshold" not in values and (self.match_threshold or "measure" in values)
        return replace(self, settings=self.settings.changed(**public(values)), match_threshold=match)

    def moved_to(self, source: Source) -> "Request":
        """Weights differ in scale between graphs, so the settings start afresh."""
        focus = source.focus if isinstance(source, WordGraph) else None
        return Request.opening(source, focus or (self.word if self.word in source else None))

    @property
    def query(self) -> str:
        return urlencode({"word": self.word, **self.settings.differences(), "graph": self.source.fingerprint})


def read_query(query: str, find: Callable[[str], Source | None], home: Request) -> tuple[Request, str]:
    """The request in a URL, and a complaint about any part of it that cannot be met."""
    values = dict(parse_qsl(query.removeprefix("?")))
    wanted = values.get("graph", home.source.fingerprint)
    if (source := find(wanted)) is None:
        return home, (
            f"This link is for a graph that is not open here (fingerprint {wanted[:16]}). "
            "Open that graph's file, then go Back to the link."
        )
    if "word" not in values and "graph" not in values and not public(values):
        return home, ""
    request = Request.opening(source, values.get("word"))
    try:
        return replace(request, settings=type(request.settings).of(**public(values))), ""
    except WsiError as error:
        return request, f"The link's settings were ignored: {error}"


@dataclass(frozen=True)
class Screen:
    request: Request
    result: Result
    scene: Scene


def fulfil(request: Request, before: Screen | None, progress: Progress = silent) -> Screen:
    source, settings = request.source, request.settings
    result: Result
    if isinstance(source, Collection):
        assert isinstance(settings, UsageSettings)
        result = group_usages(source[request.word], settings, progress)
    else:
        assert isinstance(settings, Settings)
        if request.match_threshold and before and isinstance(old := before.result, Induction):
            weights = neighbours_of(source, find_target(source, request.word)[0], settings)[0].matrix.data
            threshold = matching_threshold(old.unfiltered.matrix.data, old.network.threshold, weights)
            settings = settings.changed(threshold=threshold)
        result = induce(source, request.word, settings)
    subject, earlier = subject_of(result), []
    if before and before.result.word == result.word:
        earlier = list(zip(before.scene.subject.senses, before.scene.colours, strict=True))
    return Screen(
        Request(source, result.word, settings), result, Scene.of(subject, sense_colours(subject.senses, earlier))
    )
