"""Tie merging, this project's own method: groups merge while one has enough of its ties with another."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, Ints, distinct_counts, flatten, groups, kernel
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Step, Trace
from wsi_explorer.network import MAX_VERTICES, Network, arcs
from wsi_explorer.options import option

_LEVELS = (50, 40, 32, 26, 18, 10)
_THIN_CONTEXTS = 10


@dataclass(frozen=True)
class Parameters:
    granularity: int = option(
        26, "Coarse to fine", "Two groups merge if one has this percentage of its ties with the other.", 5, 55
    )
    support: int = option(
        2, "Least support", "A sense must rest on this many contexts, where the word has plenty.", 1, 20
    )


def tie_merge(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Start from single words, and keep merging the group that has the largest share of its ties with another.

    An edge's tie falls with its rank among the network's edges. Only the order of the weights matters, so one
    setting serves counts, test scores and similarities. A share is of the group's own ties, so a small group
    that keeps to itself survives beside a large one.
    """
    into, merged, share = _merges(_ties(network.undirected))
    parent, levels, done = np.arange(len(network)), {}, 0
    for level in sorted({*_LEVELS, params.granularity}, reverse=True):
        reached = int(np.searchsorted(-share, -level / 100, "right"))
        parent[merged[done:reached]], done = into[done:reached], reached
        while ((grandparent := parent[parent]) != parent).any():
            parent = grandparent
        levels[level] = groups(parent)
        if trace and level >= params.granularity:
            trace(Step(f"Groups merge while one has {level}% or more of its ties with another.", levels[level]))
    clusters = _supported(network, levels[params.granularity], params.support)
    return Clustering(clusters, hierarchy=list(levels.values()))


def _ties(matrix: csr_array) -> Floats:
    """Zipf's law over the ranks of the weights, with equal weights sharing their mean rank."""
    source, target, weight = arcs(matrix)
    ordered = np.sort(weight)
    rank = len(weight) - (np.searchsorted(ordered, weight) + np.searchsorted(ordered, weight, "right")) / 2
    ties = np.zeros(matrix.shape)
    ties[source, target] = 1 / (1 + rank / matrix.shape[0])
    return ties


@kernel
def _merges(ties: Floats) -> tuple[Ints, Ints, Floats]:
    """Every merge in turn: the two groups, and the lowest share that has had to be accepted so far."""
    n = len(ties)
    total, closest, size = np.zeros(n), np.zeros(n, np.int64), np.ones(n)
    for a in range(n):
        for b in range(n):
            total[a] += ties[a, b]
            if ties[a, b] > ties[a, closest[a]]:
                closest[a] = b
    into, merged, shares = np.zeros(n, np.int64), np.zeros(n, np.int64), np.zeros(n)
    alive = np.flatnonzero(total)
    lowest, done = 1.0, 0
    while True:
        most, place = 0.0, 0
        for i in range(len(alive)):
            a = alive[i]
            share = ties[a, closest[a]] / total[a]
            if share and size[a] == 1:
                share += 1  # a lone word goes first, however thinly its ties are spread
            if share > most:
                most, place = share, i
        if not most:
            return into[:done], merged[:done], shares[:done]
        a = alive[place]
        b = closest[a]
        lowest = min(lowest, most)
        into[done], merged[done], shares[done] = b, a, lowest
        done += 1
        alive[place] = alive[-1]
        alive = alive[:-1]
        total[b] += total[a]
        size[b] += size[a]
        closest[b] = b
        for c in alive:
            if c != b:
                ties[b, c] += ties[a, c]
                ties[c, b] = ties[b, c]
                if closest[c] == a or ties[c, b] > ties[c, closest[c]]:
                    closest[c] = b
                if ties[b, c] > ties[b, closest[b]]:
                    closest[b] = c


def _supported(network: Network, clusters: list[Ints], support: int) -> list[Ints]:
    """Without the clusters that rest on too few of the target's contexts: one list makes a clique by itself."""
    contexts = network.graph.contexts
    if contexts is None or network.target is None or len(contexts.of(network.target)) <= _THIN_CONTEXTS:
        return clusters
    context, vertex = network.occurrences
    label = np.zeros(len(network), np.int64)
    cluster, member = flatten(clusters)
    label[member] = cluster
    count = distinct_counts(label[vertex], context, len(clusters))
    return [members for members, found in zip(clusters, count, strict=True) if found >= support]


ALGORITHM = Algorithm(
    "tie-merge",
    "Tie merging",
    "Groups of words merge while they are closely tied. Small senses survive.",
    "WSI Explorer",
    tie_merge,
    Parameters,
    max_vertices=MAX_VERTICES + 1,
)
