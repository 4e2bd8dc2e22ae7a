"""Connected components: the baseline of Hope (2014), section 9.5.1."""

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Bools, Ints
from wsi_explorer.clustering.base import Algorithm, Clustering, NoParameters, Rng, Trace
from wsi_explorer.network import Network, arcs, keep_arcs


def component_labels(matrix: csr_array, strong: bool = False) -> Ints:
    from scipy.sparse.csgraph import connected_components

    return connected_components(matrix, connection="strong" if strong else "weak")[1]


def components_among(matrix: csr_array, kept: Bools) -> Ints:
    """Each kept vertex's component once the others are removed; -1 for the others."""
    source, target, _ = arcs(matrix)
    return np.where(kept, component_labels(keep_arcs(matrix, kept[source] & kept[target])).astype(np.int64), -1)


def strongest_label(matrix: csr_array, labels: Ints) -> Ints:
    """The label of each vertex's strongest labelled neighbour, or -1. Ties go by spelling."""
    source, target, weight = arcs(matrix)
    useful = np.flatnonzero(labels[target] >= 0)
    useful = useful[np.lexsort((-target[useful], weight[useful]))]
    found = np.full(len(labels), -1)
    found[source[useful]] = labels[target[useful]]
    return found


def components(network: Network, params: NoParameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Words share a cluster if any path joins them. With a threshold this is Borin and Forsberg's method."""
    return Clustering.from_labels(component_labels(network.matrix))


ALGORITHM = Algorithm(
    "components",
    "Connected components",
    "Words joined by any path form one sense, so the threshold does all the work.",
    "Hope 2014, 9.5.1; Borin and Forsberg 2010",
    components,
)
