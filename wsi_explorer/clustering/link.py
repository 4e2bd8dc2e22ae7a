"""Link clustering (Dorow et al. 2005; Hope 2014, section 7.2.2)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, Ints
from wsi_explorer.clustering import mcl
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Step, Trace
from wsi_explorer.clustering.pairs import PairGraph
from wsi_explorer.network import MAX_VERTICES, Network
from wsi_explorer.options import option

_WIDTH = 100  # flow among pairs spreads far wider than among words, and costs the square of this


@dataclass(frozen=True)
class Parameters(mcl.Parameters):
    overlap: float = option(
        0.5,
        "Overlap to merge",
        "Two clusters merge if they share more than this of the smaller one's information.",
        0,
        1,
        step=0.05,
    )


def link(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Cluster the edges with MCL, so that a word is in as many clusters as its edges are; then merge overlaps."""
    pairs = PairGraph.of(network.undirected)
    if not pairs.matrix.nnz:
        return Clustering([])
    flow = mcl.flow_clusters(csr_array((pairs.matrix > 0).astype(float)), params, width=_WIDTH)
    clusters = pairs.words(list(flow.clusters))
    if trace:
        trace(Step("Edges that share triangles are clustered, and each cluster gives its words.", clusters))
    graph = network.graph
    information = -np.log(np.maximum(graph.totals[network.ids], 1e-300) / graph.grand_total)
    return Clustering(_merge(clusters, information, params.overlap), notices=pairs.notices + flow.notices)


def _merge(clusters: list[Ints], information: Floats, overlap: float) -> list[Ints]:
    """Largest first, each cluster joins the one that it shares most with, until no two overlap enough."""
    while True:
        merged: list[Ints] = []
        held, amounts = np.zeros((len(information), len(clusters)), np.bool_), np.zeros(len(clusters))
        for cluster in sorted(clusters, key=lambda members: -information[members].sum()):
            own, count = information[cluster], len(merged)
            shared = own @ held[cluster, :count] / np.minimum(amounts[:count], own.sum())
            into = int(shared.argmax()) if shared.max(initial=0) > overlap + 1e-9 else count
            merged[into : into + 1] = [np.union1d(merged[into], cluster) if into < count else cluster]
            held[cluster, into] = True
            amounts[into] = information[merged[into]].sum()
        if len(merged) == len(clusters):
            return merged
        clusters = merged


ALGORITHM = Algorithm(
    "link",
    "Link clustering",
    "Clusters the edges instead of the words, since a pair of words is seldom ambiguous.",
    "Dorow et al. 2005; Hope 2014, 7.2.2",
    link,
    Parameters,
    max_vertices=MAX_VERTICES + 1,
)
