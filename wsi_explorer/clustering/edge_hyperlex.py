"""HyperLex on a graph of word pairs (Klapaftis 2008; Hope 2014, section 7.5.1)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Ints, flatten, groups
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Trace
from wsi_explorer.clustering.hyperlex import Parameters as HubParameters
from wsi_explorer.clustering.hyperlex import hub_neighbourhoods
from wsi_explorer.clustering.pairs import PairGraph
from wsi_explorer.network import MAX_VERTICES, Network
from wsi_explorer.options import option

_CELLS_AT_ONCE = 4_000_000
_COMPARED = 50


@dataclass(frozen=True)
class Parameters:
    hub_degree: int = option(
        6, "Edges of a hub", "A hub pair needs this many linked pairs that no earlier hub has taken.", 1, 60
    )


def edge_hyperlex(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Find hubs among the pairs. Each pair left over joins the cluster whose pairs are most like it."""
    pairs = PairGraph.of(network.undirected)
    count = len(pairs.ends)
    # A pair's features stand in for its contexts: its two words, and the neighbours that they share.
    closed = csr_array((network.undirected > 0).astype(np.float32))
    closed.setdiag(1)
    features = csr_array(closed[pairs.ends[:, 0]] * closed[pairs.ends[:, 1]])
    clusters = hub_clusters(pairs.matrix, features, params.hub_degree) if count else []
    return Clustering(pairs.words(clusters), notices=pairs.notices)


def hub_clusters(links: csr_array, features: csr_array, hub_degree: int) -> list[Ints]:
    """Hubs and their neighbours, each joined by the vertices whose mean Jaccard similarity to it is highest."""
    cores = [taken for _, taken in hub_neighbourhoods(links, HubParameters(hub_degree))]
    if not cores:
        return []
    labels = np.full(links.shape[0], -1)
    cluster, member = flatten(cores)
    labels[member] = cluster
    cluster, member = flatten([core[-_COMPARED:] for core in cores])
    mean = csr_array((1 / np.bincount(cluster)[cluster], (np.arange(len(member)), cluster)))
    size = np.diff(features.indptr)
    loose = np.flatnonzero(labels < 0)
    for some in np.array_split(loose, len(loose) * len(member) // _CELLS_AT_ONCE + 1):
        shared = (features[some] @ features[member].T).tocoo()
        shared.data = shared.data / (size[some][shared.row] + size[member][shared.col] - shared.data)
        similarity = (shared.tocsr() @ mean).toarray()
        labels[some] = np.where(similarity.max(axis=1) > 0, similarity.argmax(axis=1), -1)
    return groups(labels)


ALGORITHM = Algorithm(
    "edge-hyperlex",
    "HyperLex on pairs",
    "Picks hubs among pairs of words, so that a word can belong to several.",
    "Klapaftis 2008; Hope 2014, 7.5.1",
    edge_hyperlex,
    Parameters,
    max_vertices=MAX_VERTICES + 1,
)
