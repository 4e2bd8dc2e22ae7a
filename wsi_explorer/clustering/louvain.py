"""Louvain modularity clustering (Blondel et al. 2008)."""

from dataclasses import dataclass

import numpy as np

from wsi_explorer.arrays import Floats, Ints, groups, kernel
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Step, Trace
from wsi_explorer.network import Csr, Network, csr
from wsi_explorer.options import option


@dataclass(frozen=True)
class Parameters:
    resolution: float = option(1.0, "Resolution", "Higher gives more and smaller senses.", 0.1, 5, step=0.1)


def louvain(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Move words between clusters while modularity rises, make each cluster one vertex, and repeat."""
    levels = [groups(labels) for labels in modularity_levels(csr(network.undirected), params.resolution, rng)]
    if trace:
        for level, clusters in enumerate(levels[1:], 1):
            trace(Step(f"Pass {level}: groups join a neighbour while that raises modularity.", clusters))
    return Clustering(levels[-1], hierarchy=levels[1:])


def modularity_levels(graph: Csr, resolution: float, rng: Rng) -> list[Ints]:
    """Each vertex's cluster after each pass, starting from one cluster a vertex."""
    levels: list[Ints] = [np.arange(len(graph[0]) - 1)]
    while True:
        n = len(graph[0]) - 1
        kept, labels = np.unique(_move(*graph, rng.permutation(n), resolution), return_inverse=True)
        if len(kept) == n:
            return levels
        levels.append(labels[levels[-1]])
        graph = _contract(*graph, labels, np.argsort(labels, kind="stable"), len(kept))


@kernel
def _move(indptr: Ints, indices: Ints, data: Floats, order: Ints, resolution: float) -> Ints:
    n = len(order)
    labels, strength, volume, tally = np.arange(n), np.zeros(n), np.zeros(n), np.zeros(n)
    total = 0.0
    for v in range(n):
        for at in range(indptr[v], indptr[v + 1]):
            strength[v] += data[at]
        volume[v] = strength[v]
        total += strength[v]
    moved = total > 0
    while moved:
        moved = False
        for v in order:
            for at in range(indptr[v], indptr[v + 1]):
                if indices[at] != v:
                    tally[labels[indices[at]]] += data[at]
            best = own = labels[v]
            volume[own] -= strength[v]
            share = resolution * strength[v] / total
            gain = tally[own] - share * volume[own] + 1e-9 * strength[v]  # rounding must not cause a move
            for at in range(indptr[v], indptr[v + 1]):
                label = labels[indices[at]]
                if tally[label] and tally[label] - share * volume[label] > gain:
                    best, gain = label, tally[label] - share * volume[label]
                tally[label] = 0.0
            volume[best] += strength[v]
            labels[v] = best
            moved |= best != own
    return labels


@kernel
def _contract(indptr: Ints, indices: Ints, data: Floats, labels: Ints, by_label: Ints, n: int) -> Csr:
    starts, columns, values = np.zeros(n + 1, np.int64), np.empty(len(data), np.int64), np.zeros(len(data))
    place = np.zeros(n, np.int64) - 1
    end = 0
    for v in by_label:
        for at in range(indptr[v], indptr[v + 1]):
            label = labels[indices[at]]
            if place[label] < starts[labels[v]]:
                place[label], columns[end] = end, label
                end += 1
            values[place[label]] += data[at]
        starts[labels[v] + 1] = end
    return starts, columns[:end], values[:end]


ALGORITHM = Algorithm(
    "louvain",
    "Louvain",
    "Finds groups with more weight inside them than chance would put there.",
    "Blondel et al. 2008",
    louvain,
    Parameters,
    random=True,
)
