"""One word's senses, and labels for sets of words."""

from collections.abc import Iterable, Set
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from wsi_explorer.clustering.base import Trace
from wsi_explorer.errors import SettingsError
from wsi_explorer.export import senses, tables
from wsi_explorer.graph.loading import GraphSource, load
from wsi_explorer.induction import inducing
from wsi_explorer.induction.examples import Assignment, assign
from wsi_explorer.induction.result import Induction
from wsi_explorer.induction.settings import Settings
from wsi_explorer.options import options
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
        return assign(sentence, self.word, self.senses, self.graph.language or "en")

    def to_dict(self) -> dict[str, Any]:
        """What `senses --format json` prints."""
        return senses.as_dict(self)

    def plot(self, width: int = 760, height: int = 600) -> Any:
        """The network as a HoloViews object."""
        from wsi_explorer.export.figure import network_plot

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
