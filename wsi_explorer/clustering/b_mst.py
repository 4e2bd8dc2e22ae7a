"""The balanced maximum spanning tree (Di Marco and Navigli 2013; Hope 2014, section 7.6.2)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Ints
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Step, Trace
from wsi_explorer.clustering.components import component_labels
from wsi_explorer.clustering.trees import heaviest_forest
from wsi_explorer.network import Network, edges, submatrix
from wsi_explorer.options import option


@dataclass(frozen=True)
class Parameters:
    parts: int = option(4, "Clusters", "How many clusters to aim for.", 1, 50)


def b_mst(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Drop the leaves, then cut the spanning tree's lightest edges, leaving no part under half the mean size."""
    kept = network.degrees > 1
    if not kept.any():
        return Clustering([])
    tree = heaviest_forest(submatrix(network.undirected, kept))
    least = np.count_nonzero(kept) / params.parts / 2
    parent, below = _rooted(tree)
    source, target, weight = edges(tree)
    parts = np.count_nonzero(below[parent < 0] >= least)
    for edge in np.argsort(weight, kind="stable").tolist():
        if parts >= params.parts:
            break
        child = source[edge] if parent[source[edge]] == target[edge] else target[edge]
        if below[child] >= least:
            above = [parent[child]]
            while parent[above[-1]] >= 0:
                above.append(parent[above[-1]])
            if below[above[-1]] - below[child] >= least:
                below[above] -= below[child]
                parent[child] = -1
                parts += 1
    children = np.flatnonzero(parent >= 0)
    labels = np.full(len(network), -1)
    labels[kept] = component_labels(csr_array((np.ones(len(children)), (children, parent[children])), shape=tree.shape))
    if trace:
        trace(
            Step(
                "Words with one edge are dropped, and the tree of heaviest edges is cut.", marked=np.flatnonzero(~kept)
            )
        )
    return Clustering.from_labels(labels)


def _rooted(tree: csr_array) -> tuple[Ints, Ints]:
    """Each vertex's parent (-1 for a root), and the size of its subtree."""
    parent, below = np.full(tree.shape[0], -1), np.ones(tree.shape[0], np.int64)
    order = np.unique(component_labels(tree), return_index=True)[1].tolist()
    for vertex in order:
        for child in tree.indices[tree.indptr[vertex] : tree.indptr[vertex + 1]].tolist():
            if child != parent[vertex]:
                parent[child] = vertex
                order.append(child)
    for vertex in reversed(order):
        if parent[vertex] >= 0:
            below[parent[vertex]] += below[vertex]
    return parent, below


ALGORITHM = Algorithm(
    "b-mst",
    "Balanced spanning tree (B-MST)",
    "Cuts the tree of heaviest edges into parts of similar size.",
    "Di Marco and Navigli 2013; Hope 2014, 7.6.2",
    b_mst,
    Parameters,
)
