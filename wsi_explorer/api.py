"""The public functions."""

import os
import warnings
from collections.abc import Iterable, Set
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.clustering.base import Trace
from wsi_explorer.cohesion import COEFFICIENTS, local_coefficients
from wsi_explorer.corpus.building import BuildSettings, build_graph
from wsi_explorer.errors import FileError, SettingsError, either
from wsi_explorer.export import senses, tables
from wsi_explorer.files import StrPath, plain_name
from wsi_explorer.graph.loading import GraphSource, load
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.graph.wsi_file import write_wsi
from wsi_explorer.induction import inducing
from wsi_explorer.induction.result import Induction
from wsi_explorer.induction.settings import Settings
from wsi_explorer.network import Network
from wsi_explorer.options import options, parse
from wsi_explorer.parallel import Progress
from wsi_explorer.wordnet.labels import METHODS, Label, labels
from wsi_explorer.wordnet.taxonomy import taxonomy

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

WHOLE_GRAPH_SETTINGS = ("measure", "threshold", "nearest")


class Result(Induction):
    """An `Induction`, with the conveniences for working in Python."""

    @cached_property
    def vertices(self) -> "pd.DataFrame":
        """Each word's senses, weight to the target, degree and clustering coefficients, strongest first."""
        return tables.vertex_frame(self)

    def to_networkx(self) -> "nx.Graph[str]":
        """The network that was clustered, with the columns of `vertices` as attributes."""
        return tables.to_networkx(self)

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


def cluster(
    graph: GraphSource,
    algorithm: str = Settings().algorithm,
    *,
    trace: Trace | None = None,
    **settings: object,
) -> list[set[str]]:
    """Cluster a whole graph, largest cluster first. Weights are as given unless `measure` says otherwise.

    >>> import networkx as nx
    >>> [sorted(words) for words in cluster(nx.Graph(["ab", "bc", "xy"]), "maxmax")]
    [['a', 'b', 'c'], ['x', 'y']]
    """
    found, notices = cluster_words(load(graph), algorithm=algorithm, trace=trace, **settings)
    for notice in notices:
        warnings.warn(notice, stacklevel=2)
    return list(map(set, found))


def cluster_words(
    graph: WordGraph, *, trace: Trace | None = None, **values: object
) -> tuple[list[list[str]], tuple[str, ...]]:
    """A whole graph's clusters in a fixed order, and the algorithm's notices."""
    network, settings = _whole(graph, values, "algorithm", "seed")
    found = ALGORITHMS[settings.algorithm].run(network, settings.parameters, settings.seed, trace)
    clusters = sorted((sorted(members.tolist()) for members in found.clusters), key=lambda c: (-len(c), c))
    return [[network.words[vertex] for vertex in members] for members in clusters], found.notices


def coefficients(graph: GraphSource, **settings: object) -> "pd.DataFrame":
    """Every word's nine clustering coefficients. Weights are as given unless `measure` says otherwise.

    >>> import networkx as nx
    >>> float(coefficients(nx.Graph(["ab", "bc", "ca", "cd"])).loc["a", "unweighted"])
    1.0
    """
    import pandas as pd

    network, chosen = _whole(load(graph), settings, "triplet")
    values = local_coefficients(network.matrix, network.directed, chosen.triplet)
    return pd.DataFrame(values, pd.Index(network.words, name="word"), list(COEFFICIENTS))


def _whole(graph: WordGraph, values: dict[str, object], *also: str) -> tuple[Network, Settings]:
    applicable = (*WHOLE_GRAPH_SETTINGS, *also)
    for name in values:
        if name in options(Settings) and name not in applicable:
            raise SettingsError(f"{name} does not apply to a whole graph. Use {either(applicable)}.")
    settings = Settings.of(**{"measure": "given", "threshold": 0, **values}).chosen_for(graph)
    return Network.whole(settings.weights(graph)).above(settings.threshold or 0), settings


def label(words: Iterable[str], method: str = METHODS[0]) -> Label:
    """Name a set of English nouns. List the most typical first.

    >>> str(label(["apple", "pear", "banana"], method="widdows"))
    'edible fruit'
    """
    listed = (
        [words]
        if isinstance(words, str)
        else sorted(words)
        if isinstance(words, Set)
        else list(dict.fromkeys(words))
    )
    if not listed:
        raise SettingsError("There are no words to label. Give at least one.")
    method = replace(options(Settings)["labels"], name="method").parse(method)
    return labels(listed, taxonomy().ancestry(listed), [np.arange(len(listed))], method)[0]


def build(
    inputs: StrPath | Iterable[StrPath],
    output: StrPath | None = None,
    *,
    name: str | None = None,
    progress: Progress | None = None,
    **settings: object,
) -> WordGraph:
    """Build a graph from text files or folders of them, and save it if `output` names a `.wsi` file."""
    paths = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
    chosen = BuildSettings(**parse(BuildSettings, settings))
    path = None if output is None else Path(output)
    if path and plain_name(path).suffix.lower() != ".wsi":
        raise FileError(f"A built graph's name ends in .wsi, and {path.name} does not. Try {path.stem}.wsi.")
    if path and not path.parent.is_dir():
        raise FileError(f"{path} cannot be written: there is no folder {path.parent}.")
    graph = build_graph(paths, name or (plain_name(path).stem if path else "corpus"), chosen, progress)
    if path:
        write_wsi(graph, path)
    return graph
