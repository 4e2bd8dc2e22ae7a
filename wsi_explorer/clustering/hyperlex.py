"""HyperLex (Véronis 2004; Hope 2014, sections 7.3 and 7.4)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, Ints, ratio
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Step, Trace
from wsi_explorer.clustering.components import component_labels
from wsi_explorer.clustering.trees import heaviest_forest
from wsi_explorer.network import Network
from wsi_explorer.options import option


@dataclass(frozen=True)
class Parameters:
    hub_degree: int = option(
        3, "Edges of a hub", "A hub needs this many neighbours that no earlier hub has taken.", 1, 30
    )
    hubs: str = option(
        "degree", "Hubs by", "The order in which words are tried as hubs.", choices=("degree", "pagerank", "hits")
    )


def hyperlex(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Find the hubs, then give each word to the hub that it hangs from in the heaviest spanning tree."""
    hubs, tree = hub_forest(network.undirected, params, trace)
    labels = component_labels(tree)
    clusters = [np.flatnonzero(labels == labels[hub]) for hub in hubs]
    if trace:
        trace(Step("Each word hangs from one hub in the tree of heaviest edges.", clusters, tree, hubs))
    return Clustering(clusters)


def hub_forest(matrix: csr_array, params: Parameters, trace: Trace | None = None) -> tuple[Ints, csr_array]:
    """The hubs, and the spanning forest in which no tree holds two of them."""
    found = []
    for hub, taken in hub_neighbourhoods(matrix, params):
        found.append(hub)
        if trace:
            text = f"Hub {len(found)} is the best-connected word left; it is set aside with its neighbours."
            trace(Step(text, [taken], marked=np.array(found)))
    hubs = np.array(found, np.int64)
    return hubs, heaviest_forest(matrix, hubs)


def hub_neighbourhoods(matrix: csr_array, params: Parameters) -> Iterator[tuple[int, Ints]]:
    """Each hub in turn, with itself and the neighbours that it takes out of the graph."""
    free = np.ones(matrix.shape[0], np.bool_)
    degree = np.diff(matrix.indptr)
    standing = degree.astype(float) if params.hubs == "degree" else _centrality(matrix, params.hubs)
    order = np.lexsort((-matrix.sum(axis=1), -standing))
    for hub in order[degree[order] >= params.hub_degree].tolist():
        if free[hub]:
            neighbours = matrix.indices[matrix.indptr[hub] : matrix.indptr[hub + 1]]
            taken = np.append(neighbours[free[neighbours]], hub)
            if len(taken) > params.hub_degree:
                free[taken] = False
                yield hub, taken


def _centrality(matrix: csr_array, kind: str) -> Floats:
    """A hundred rounds of weighted PageRank, or of HITS, whose hubs and authorities coincide on symmetric weights."""
    score: Floats = np.ones(matrix.shape[0])
    strength = matrix.sum(axis=1)
    for _ in range(100):
        if kind == "pagerank":
            score = 0.15 + 0.85 * (matrix @ ratio(score, strength))
        else:
            for _ in range(2):
                score = matrix @ score
                score = ratio(score, score.max())
    return score


ALGORITHM = Algorithm(
    "hyperlex",
    "HyperLex",
    "Picks well-connected hub words, and hangs the other words from them.",
    "Véronis 2004; Hope 2014, 7.3 and 7.4",
    hyperlex,
    Parameters,
)
