"""One word's senses, and labels for sets of words."""

from collections.abc import Iterable, Set
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from wsi_explorer.api.graphs import whole_network
from wsi_explorer.clustering.base import Trace
from wsi_explorer.errors import SettingsError, either
from wsi_explorer.export import senses, tables
from wsi_explorer.graph.loading import GraphSource, load
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction import inducing
from wsi_explorer.induction.examples import Assignment, assign
from wsi_explorer.induction.result import Induction
from wsi_explorer.induction.settings import Settings
from wsi_explorer.options import options
from wsi_explorer.teaching.lessons import LESSONS
from wsi_explorer.teaching.walks import walk
from wsi_explorer.wordnet.labels import METHODS, Label, labels
from wsi_explorer.wordnet.taxonomy import taxonomy

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd


class Result(Induction):
    """An `Induction`, with the conveniences for working in Python."""

    @cached_property
    def vertices(self) -> "pd.DataFrame":
        """Each word's senses, weight to the target, degree and clustering coefficients, strongest first."""
        return tables.vertex_frame(self)

    def to_networkx(self) -> "nx.Graph[str]":
        """The network that was clustered, with the columns of `vertices` as attributes."""
        return tables.to_networkx(self)

    def assign(self, sentence: str) -> Assignment:
        """The sense that has most words in common with a new sentence, and why."""
        return assign(sentence, self.word, self.senses, self.language)

    def to_dict(self) -> dict[str, Any]:
        """The senses, settings and graph as plain values."""
        return senses.as_dict(self)

    def plot(self, width: int = 760, height: int = 600) -> Any:
        """The network as a HoloViews object."""
        from wsi_explorer.export.interactive import network_plot

        return network_plot(self, width, height)

    def __str__(self) -> str:
        return senses.as_text(self)

    def _repr_html_(self) -> str:
        return senses.as_html(self)


def induce(graph: GraphSource, word: str, *, trace: Trace | None = None, **settings: object) -> Result:
    """Find a word's senses. `trace` is called with each `Step` of the algorithm.

    >>> result = induce(load(), "orange", measure="llr", threshold=6.63, algorithm="maxmax")
    >>> any("lemon" in sense.words for sense in result.senses)
    True
    """
    return Result(**vars(inducing.induce(load(graph), word, Settings.of(**settings), trace)))


def steps(graph: GraphSource, word: str | None = None, **settings: object) -> list[tuple[str, list[set[str]]]]:
    """An algorithm's run on a word's ego network, or on a whole graph: each step's sentence, and its clusters.

    >>> steps(lesson("shared"), algorithm="maxmax")[-1][0]
    'The result has 2 clusters.'
    """
    loaded = load(graph)
    if word is None:
        network, chosen = whole_network(loaded, {"min_size": 1} | settings, "algorithm", "seed", "min_size")
    else:
        result = induce(loaded, word, trace=None, **settings)
        network, chosen = result.network, result.settings
    return [
        (step.text, [{network.words[vertex] for vertex in cluster.tolist()} for cluster in step.clusters])
        for step in walk(network, chosen).steps
    ]


def lesson(name: str) -> WordGraph:
    """One of the Learn view's teaching graphs."""
    if name not in LESSONS:
        raise SettingsError(f"“{name}” is not a lesson. Choose from {either(LESSONS)}.")
    return LESSONS[name].graph


def label(words: Iterable[str], method: str = METHODS[0]) -> Label:
    """Name a set of English nouns. List the most typical first.

    >>> str(label(["apple", "pear", "banana"], method="widdows"))
    'edible fruit'
    """
    listed = (
        [words] if isinstance(words, str) else sorted(words) if isinstance(words, Set) else list(dict.fromkeys(words))
    )
    if not listed:
        raise SettingsError("There are no words to label. Give at least one.")
    method = replace(options(Settings)["labels"], name="method", default=METHODS[0]).parse(method)
    return labels(listed, taxonomy().ancestry(listed), [np.arange(len(listed))], method)[0]
