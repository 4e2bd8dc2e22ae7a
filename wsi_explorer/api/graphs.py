"""Whole graphs: building, clustering and measuring them."""

import warnings
from typing import TYPE_CHECKING

from wsi_explorer.clustering import ALGORITHMS, curvature
from wsi_explorer.clustering.base import Trace
from wsi_explorer.cohesion import COEFFICIENTS, local_coefficients
from wsi_explorer.errors import SettingsError, either
from wsi_explorer.graph.loading import GraphSource, load
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.settings import Settings
from wsi_explorer.network import Network
from wsi_explorer.options import options, parse

if TYPE_CHECKING:
    import pandas as pd

WHOLE_GRAPH_SETTINGS = ("measure", "threshold", "nearest")
WHOLE_GRAPH_DEFAULTS = {"measure": "given", "threshold": 0, "algorithm": "maxmax"}


def cluster(
    graph: GraphSource, algorithm: str = "maxmax", *, trace: Trace | None = None, **settings: object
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
    network, settings = whole_network(graph, values, "algorithm", "seed")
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

    network, chosen = whole_network(load(graph), settings, "triplet")
    values = local_coefficients(network.matrix, network.directed, chosen.triplet)
    return pd.DataFrame(values, pd.Index(network.words, name="word"), list(COEFFICIENTS))


def percolation(graph: GraphSource, coefficient: str = "unweighted", **settings: object) -> "pd.DataFrame":
    """How a graph falls apart as words below a rising clustering coefficient are removed.

    By cutoff: the `largest` component's share of the words, the `components`, and the `clusters` of two or more.
    """
    import pandas as pd

    chosen = parse(curvature.Parameters, {"coefficient": coefficient})["coefficient"]
    return pd.DataFrame(curvature.percolation(whole_network(load(graph), settings)[0], chosen)).set_index("cutoff")


def whole_network(graph: WordGraph, values: dict[str, object], *also: str) -> tuple[Network, Settings]:
    applicable = (*WHOLE_GRAPH_SETTINGS, *also)
    for name in values:
        if name in options(Settings) and name not in applicable:
            raise SettingsError(f"{name} does not apply to a whole graph. Use {either(applicable)}.")
    settings = Settings.of(**WHOLE_GRAPH_DEFAULTS | values).chosen_for(graph)
    return Network.whole(settings.weights(graph)).above(settings.threshold or 0), settings
