"""Other networks that a word might have had: from its contexts drawn again, or shuffled."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, Ints, firsts, gather, kernel, offsets, owners
from wsi_explorer.association import MEASURES, Table, WeightedGraph, frequency
from wsi_explorer.clustering.base import Rng
from wsi_explorer.graph.word_graph import Edges
from wsi_explorer.induction.result import Induction
from wsi_explorer.network import Network, edges, keep_arcs, neighbourhood, submatrix

MAX_CONTEXTS = 40_000
"""Of more, a sample is used."""
_EDGES_KEPT = 0.9
_BURN_IN, _BETWEEN = 10, 2
"""Swaps for each word occurrence: before the first shuffle is used, and between shuffles."""


def _held(result: Induction, ids: Ints, rng: Rng) -> tuple[Ints, Ints, Ints]:
    """The contexts with any of some words, end to end: where each starts, its words, and 1 if it has the target."""
    contexts, target = result.graph.contexts, result.network.target
    assert contexts is not None and target is not None
    own = contexts.of(target)
    others = np.zeros(len(contexts), np.bool_)
    for vertex in ids.tolist():
        others[contexts.of(vertex)] = True
    others[own] = False
    chosen = [np.sort(rng.permutation(each)[:MAX_CONTEXTS]) for each in (own, np.flatnonzero(others))]
    context, word = contexts.members(np.concatenate(chosen), ids)
    starts = np.flatnonzero(firsts(context))
    return np.append(starts, len(context)), word.astype(np.int64), (context[starts] < len(chosen[0])).astype(np.int64)


def _weighed(weights: WeightedGraph, counts: Floats, source: Ints, target: Ints) -> Floats:
    """Other counts under the same measure, with the graph's own totals."""
    graph, weight = weights.graph, np.zeros(len(counts))
    at = counts > 0
    table = Table.of(counts[at], graph.totals[source[at]], graph.totals[target[at]], graph.grand_total)
    weight[at] = (MEASURES[weights.measure].of_table or frequency)(table)
    return weight


def resampled(result: Induction, extra: Ints, rng: Rng) -> Iterator[Network]:
    """Unfiltered networks, with the neighbours chosen again.

    Each context is drawn a Poisson number of times, so that a list comes or goes whole. With no contexts each
    count is drawn again; with no counts, a tenth of the edges are dropped.
    """
    original, settings, graph = result.unfiltered, result.settings, result.graph
    assert original.target is not None
    chooser = replace(original.weights, measure=settings.neighbours_by or original.weights.measure)
    runners_up = neighbourhood(chooser, original.target, 2 * settings.neighbours) if settings.order == 1 else extra[:0]
    ids = np.unique(np.concatenate([original.ids, runners_up, extra, [original.target]]))
    source, target, position = graph.edges_among(ids)
    arcs, indptr, n = (
        Edges(ids[source], ids[target], position),
        offsets(np.bincount(source, minlength=len(ids))),
        len(ids),
    )
    pairs, pair = np.unique(np.minimum(source, target) * n + np.maximum(source, target), return_inverse=True)
    counts = None if graph.counts is None else graph.counts[position].astype(float)
    behind = _contexts_behind(pairs, n, *_held(result, ids, rng)[:2]) if graph.contexts else None
    own = np.flatnonzero(arcs.source == original.target)
    weighers = [(original.weights, np.arange(len(source))), (chooser.around(original.target), own)]
    unchanged = [weights.weigh(arcs.take(at)) for weights, at in weighers]
    if behind is not None and counts is not None:
        seen = behind.sum(axis=1)[pair]
        damping = np.sqrt(np.minimum(1, seen / counts)) / np.maximum(seen, 1)  # where only a sample of them is held
    pair_counts = np.ones(len(pairs))
    pair_counts[pair] = 1 if counts is None else counts

    while True:
        if behind is not None and counts is not None:
            factor = 1 + damping * ((behind @ rng.poisson(1, behind.shape[1]))[pair] - seen)
        else:
            factor = (
                rng.poisson(pair_counts) / pair_counts if graph.counted else rng.random(len(pairs)) < _EDGES_KEPT
            )[pair]
        weight, tie = (
            _weighed(weights, (counts * factor).round()[at], arcs.source[at], arcs.target[at])
            if counts is not None and MEASURES[weights.measure].of_table
            else same * (factor[at] > 0 if weights.measure == "snn" else factor[at])
            for (weights, at), same in zip(weighers, unchanged, strict=True)
        )
        kept = np.isin(ids, extra if settings.order == 1 else np.append(extra, original.ids))
        was_in = np.isin(arcs.target[own], original.ids)
        kept[target[own[np.lexsort((~was_in, -tie))[: min(settings.neighbours, np.count_nonzero(tie))]]]] = True
        kept[ids == original.target] = settings.keep_target
        matrix = keep_arcs(
            csr_array((weight, target, indptr), shape=(n, n)), (weight > 0) & kept[source] & kept[target]
        )
        yield replace(original, ids=ids[kept], matrix=submatrix(matrix, kept))


def _contexts_behind(pairs: Ints, n: int, indptr: Ints, words: Ints) -> csr_array:
    """Pairs by the contexts that hold two words or more."""
    context = owners(indptr)
    entry, other = gather(indptr, context)
    keys = (words[entry] * n + words[other])[words[entry] < words[other]]
    context = context[entry][words[entry] < words[other]]
    at = np.searchsorted(pairs, keys)
    joined = np.append(pairs, -1)[at] == keys
    used, column = np.unique(context[joined], return_inverse=True)
    return csr_array((np.ones(len(column)), (at[joined], column)), shape=(len(pairs), len(used)))


class Shuffler:
    """Deals the words out afresh among the contexts. Each context keeps its size and each word its frequency,
    both with the target and without it. With no contexts, the edges stand in for them."""

    def __init__(self, result: Induction, ids: Ints, rng: Rng) -> None:
        self._rng, self._ids = rng, ids
        self._network = Network.among(result.network.weights, ids, result.network.target)
        self._by_contexts = result.graph.contexts is not None
        if self._by_contexts:
            self._indptr, self._words, with_target = _held(result, ids, rng)
            self._boundary = int(self._indptr[with_target.sum()])
        else:
            first, second, self._weights = edges(self._network.above(result.network.threshold).undirected)
            self._indptr, self._words = 2 * np.arange(len(first) + 1), np.column_stack([first, second]).ravel()
            self._boundary = 0
        self._context, self._swaps = owners(self._indptr), _BURN_IN
        self.observed = self._together()
        """How many contexts each two words share."""
        counts = result.graph.counts
        total = 0 if counts is None else counts[result.graph.edges_among(ids).position].sum()
        self._scale = total / max(1, self.observed.sum())  # 1, unless contexts were sampled or pairs need to be near

    def _together(self) -> csr_array:
        return csr_array(_together(self._indptr, self._words, len(self._ids))[::-1], shape=(len(self._ids),) * 2)

    def shuffled(self) -> tuple[csr_array, Network]:
        """How many contexts each two words now share, and the unfiltered network that this gives."""
        _swap(self._indptr, self._context, self._words, self._boundary, self._swaps, int(self._rng.integers(2**31)))
        self._swaps, together = _BETWEEN, self._together()
        if self._by_contexts:
            ends = self._ids[owners(together.indptr)], self._ids[together.indices]
            weight = _weighed(self._network.weights, together.data * self._scale, *ends)
            matrix = keep_arcs(csr_array((weight, together.indices, together.indptr), shape=together.shape), weight > 0)
        else:
            half = csr_array((self._weights, (self._words[::2], self._words[1::2])), shape=together.shape)
            matrix = csr_array(half + half.T).sorted_indices()
        return together, replace(self._network, matrix=matrix)


@kernel
def _swap(indptr: Ints, context: Ints, words: Ints, boundary: int, rounds: int, seed: int) -> None:
    """Swap occurrences on the same side of `boundary`, unless that would put a word in a context twice."""
    state = np.uint64(2 * seed + 1)
    for _ in range(rounds):
        for a in range(len(words)):
            low, high = (0, boundary) if a < boundary else (boundary, len(words))
            state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)  # Knuth's generator
            b = low + int((state >> np.uint64(32)) * np.uint64(high - low) >> np.uint64(32))
            clash = False
            for at in range(indptr[context[a]], indptr[context[a] + 1]):
                clash |= words[at] == words[b]
            for at in range(indptr[context[b]], indptr[context[b] + 1]):
                clash |= words[at] == words[a]
            if not clash:
                words[a], words[b] = words[b], words[a]


@kernel
def _together(indptr: Ints, words: Ints, n: int) -> tuple[Ints, Ints, Floats]:
    dense = np.zeros(n * n)
    for context in range(len(indptr) - 1):
        for a in range(indptr[context], indptr[context + 1]):
            for b in range(indptr[context], a):
                dense[words[a] * n + words[b]] += 1
                dense[words[b] * n + words[a]] += 1
    starts, columns, counts = np.zeros(n + 1, np.int64), np.empty(n * n, np.int64), np.empty(n * n)
    for a in range(n):
        end = starts[a]
        for b in range(n):
            if dense[a * n + b]:
                columns[end], counts[end] = b, dense[a * n + b]
                end += 1
        starts[a + 1] = end
    return starts, columns[: starts[n]].copy(), counts[: starts[n]].copy()
