"""Hubs in a hypergraph of words that share contexts (Klapaftis and Manandhar 2007; Hope 2014, 5.4.1.1)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations, islice

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Ints
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Step, Trace, bound_reached
from wsi_explorer.clustering.cliques import members, neighbour_bits
from wsi_explorer.network import Network
from wsi_explorer.options import option

_MAX_SETS = 30_000

Hyperedges = dict[tuple[int, ...], float]


@dataclass(frozen=True)
class Parameters:
    support: int = option(1, "Least support", "A set of words must share this many of the target's contexts.", 1, 20)
    confidence: float = option(
        0.2, "Least confidence", "How surely, on average, the rest of a set predicts each word in it.", 0, 1
    )
    hub_degree: int = option(
        2, "Edges of a hub", "A hub needs this many hyperedges that no earlier hub has touched.", 1, 30
    )


def hypergraph(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Take the word in most hyperedges, with the words that it shares them with; remove them, and repeat.

    A hyperedge is 2 to 4 words that are all joined in the network and share contexts with the target.
    """
    context, vertex = network.occurrences
    held, context = np.unique(context, return_inverse=True)
    incidence = csr_array((np.ones(len(vertex)), (vertex, context)), shape=(len(network), len(held)))
    edges, notices = hyperedges(network.undirected, incidence, params)
    clusters = []
    for hub, cluster in hub_sets(edges, params.hub_degree):
        clusters.append(cluster)
        if trace:
            trace(
                Step(
                    "The word in most hyperedges takes the words that share them.",
                    clusters.copy(),
                    marked=np.array([hub]),
                )
            )
    return Clustering(clusters, notices=notices)


def hyperedges(matrix: csr_array, incidence: csr_array, params: Parameters) -> tuple[Hyperedges, tuple[str, ...]]:
    """The sets with enough support, grown a word at a time, each with its mean confidence if that is enough."""
    joined, occurs = neighbour_bits(matrix), neighbour_bits(incidence)
    level: dict[tuple[int, ...], int] = {
        (word,): bits for word, bits in enumerate(occurs) if bits.bit_count() >= params.support
    }
    joined = [bits & together for bits, together in zip(joined, neighbour_bits(incidence @ incidence.T), strict=True)]
    found: Hyperedges = {}
    notices: tuple[str, ...] = ()
    for _ in range(3):
        grown = list(islice(_grown(level, joined, occurs, params.support), _MAX_SETS + 1))
        if len(grown) > _MAX_SETS:
            notices = bound_reached(f"sets of {len(grown[0][0])} or more words were too many to use")
            if found:
                break
        for words, bits in grown:
            parts = combinations(words, len(words) - 1)
            confidence = sum(bits.bit_count() / level[part].bit_count() for part in parts) / len(words)
            if confidence >= params.confidence:
                found[words] = confidence
        if notices:
            break
        level = dict(grown)
    return found, notices


def _grown(
    level: dict[tuple[int, ...], int], joined: list[int], occurs: list[int], support: int
) -> Iterator[tuple[tuple[int, ...], int]]:
    for words, bits in level.items():
        candidates = -1 << words[-1] + 1
        for word in words:
            candidates &= joined[word]
        for word in members(candidates):
            if (bits & occurs[word]).bit_count() >= support:
                yield (*words, word), bits & occurs[word]


def hub_sets(edges: Hyperedges, hub_degree: int) -> Iterator[tuple[int, Ints]]:
    left = list(edges)
    while left:
        hub, degree = min(Counter(chain(*left)).items(), key=lambda item: (-item[1], item[0]))
        if degree < hub_degree:
            return
        taken = {word for words in left if hub in words for word in words}
        yield hub, np.array(sorted(taken))
        left = [words for words in left if taken.isdisjoint(words)]


ALGORITHM = Algorithm(
    "hypergraph",
    "Hypergraph",
    "Picks hubs among sets of words that occur together with the target.",
    "Klapaftis and Manandhar 2007; Hope 2014, 5.4.1.1",
    hypergraph,
    Parameters,
    needs_contexts=True,
    needs_target=True,
)
