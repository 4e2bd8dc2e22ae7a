"""The strong-weak clustering coefficient method (Hope 2014, section 9.3.2.1 and algorithm 10.1)."""

from dataclasses import dataclass

import numpy as np

from wsi_explorer.arrays import Ints, flatten
from wsi_explorer.clustering import cliques
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Step, Trace
from wsi_explorer.clustering.components import strongest_label
from wsi_explorer.cohesion import COEFFICIENTS, column, whole_graph_coefficients
from wsi_explorer.network import Network, submatrix
from wsi_explorer.options import option


@dataclass(frozen=True)
class Parameters:
    coefficient: str = option("unweighted", "Coefficient", "The clustering coefficient to use.", choices=COEFFICIENTS)
    attach: bool = option(
        False, "Attach the rest", "Each weak word joins the clique of its strongest strong neighbour."
    )
    max_cliques: int = cliques.limit_option()


def swcc(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """The maximal cliques among the neighbours whose whole-graph coefficient exceeds the target's."""
    assert network.target is not None
    values = whole_graph_coefficients(network.weights, np.append(network.ids, network.target))[
        :, column(params.coefficient)
    ]
    strong = values[:-1] > values[-1]
    if trace:
        trace(Step("Only neighbours that are more cohesive than the target are kept.", marked=np.flatnonzero(strong)))
    found = cliques.maximal_cliques(submatrix(network.undirected, strong), params.max_cliques)
    clusters: list[Ints] = [np.flatnonzero(strong)[clique] for clique in found.clusters]
    return Clustering(_attached(network, clusters) if params.attach else clusters, notices=found.notices)


def _attached(network: Network, clusters: list[Ints]) -> list[Ints]:
    """A word in several cliques takes its followers to the largest."""
    home = np.full(len(network), -1)
    by_size = np.argsort([len(cluster) for cluster in clusters], kind="stable")
    place, member = flatten([clusters[i] for i in by_size])
    home[member] = by_size[place]
    joins = np.where(home < 0, strongest_label(network.undirected, home), -1)
    return [np.union1d(cluster, np.flatnonzero(joins == i)) for i, cluster in enumerate(clusters)]


ALGORITHM = Algorithm(
    "swcc",
    "Strong-weak coefficient (SWCC)",
    "Finds cliques among the neighbours that are less ambiguous than the word itself.",
    "Hope 2014, 9.3.2.1 and algorithm 10.1",
    swcc,
    Parameters,
    needs_target=True,
)
