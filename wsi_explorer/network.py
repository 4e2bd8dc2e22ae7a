"""The network that an algorithm clusters: a word's ego network, or a whole graph."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, diags_array

from wsi_explorer.arrays import Bools, Floats, Ints, kernel, offsets, owners
from wsi_explorer.association import WeightedGraph
from wsi_explorer.graph.word_graph import WordGraph

MAX_VERTICES = 5000

Csr = tuple[Ints, Ints, Floats]


@dataclass(frozen=True, eq=False)
class Network:
    """Vertices are numbered from 0 in order of spelling."""

    weights: WeightedGraph
    ids: Ints
    """Each vertex's id in the whole graph."""
    matrix: csr_array
    target: int | None = None
    """The id in the whole graph of the word whose ego network this is."""
    threshold: float = 0

    @classmethod
    def whole(cls, weights: WeightedGraph) -> "Network":
        ids = np.arange(len(weights.graph))
        return cls(weights, ids, weights.rows(ids))

    @classmethod
    def among(cls, weights: WeightedGraph, ids: Ints, target: int | None = None) -> "Network":
        ids = np.unique(ids).astype(np.int64)
        return cls(weights, ids, weights.among(ids), target)

    @classmethod
    def of(cls, matrix: csr_array) -> "Network":
        """For symmetric weights among vertices that are not words."""
        graph = WordGraph.from_matrix([f"{vertex:09}" for vertex in range(matrix.shape[0])], matrix, name="")
        return cls(WeightedGraph(graph, "given"), np.arange(len(graph)), matrix)

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def graph(self) -> WordGraph:
        return self.weights.graph

    @property
    def directed(self) -> bool:
        return self.weights.directed

    @cached_property
    def words(self) -> list[str]:
        return self.graph.words.take(self.ids)

    @cached_property
    def undirected(self) -> csr_array:
        """The larger of each pair's two directions."""
        return symmetric(self.matrix) if self.directed else self.matrix

    @cached_property
    def degrees(self) -> Ints:
        return np.diff(self.undirected.indptr)

    @cached_property
    def ties(self) -> Floats:
        """The weight from the target to each vertex: 0 where there is none."""
        ties = np.zeros(len(self))
        if self.target is not None:
            edges = self.graph.edges_from(np.array([self.target]))
            there = np.searchsorted(edges.target, self.ids)
            here = np.append(edges.target, -1)[there] == self.ids
            ties[here] = self.weights.around(self.target).weigh(edges.take(there[here]))
        return ties

    @cached_property
    def occurrences(self) -> tuple[Ints, Ints]:
        """Each time that a neighbour is in one of the target's contexts: the context, and the vertex."""
        contexts = self.graph.contexts
        assert contexts is not None and self.target is not None
        held = contexts.of(self.target)
        context, vertex = contexts.members(held, self.ids)
        neighbour = self.ids[vertex] != self.target
        return held[context[neighbour]], vertex[neighbour]

    def above(self, threshold: float) -> "Network":
        """Without the edges that weigh less than the threshold."""
        return replace(self, matrix=keep_arcs(self.matrix, self.matrix.data >= threshold), threshold=threshold)

    def only(self, kept: Bools) -> "Network":
        return replace(self, ids=self.ids[kept], matrix=submatrix(self.matrix, kept))

    def in_triangles(self) -> "Network":
        """Without the edges that are in no triangle."""
        closed = keep_arcs(self.undirected, shared_neighbours(self.undirected) > 0)
        return replace(self, matrix=csr_array(self.matrix * (closed > 0)))

    def pruned(self) -> "Network":
        """Remove vertices of degree 1 until none is left. A vertex's edge to the target counts."""
        is_target = self.ids == self.target
        joined = self.undirected > 0
        kept = ~is_target
        while (loose := kept & (joined @ kept.astype(np.int64) + (self.ties > 0) < 2)).any():
            kept &= ~loose
        return self.only(kept | is_target)


def neighbourhood(
    weights: WeightedGraph, target: int, count: int, second: int = 0, excluded: Ints | None = None
) -> Ints:
    """The target's strongest neighbours, then each one's own `second` strongest, strongest first."""
    barred = np.array([target]) if excluded is None else np.append(excluded, target)
    found = weights.around(target).strongest(np.array([target]), count, excluded).target.astype(np.int64)
    if not second:
        return found
    further = weights.strongest(np.sort(found), second, barred)
    both = np.concatenate([found, further.target[np.argsort(-weights.weigh(further), kind="stable")]])
    return both[np.sort(np.unique(both, return_index=True)[1])]


def csr(matrix: csr_array) -> Csr:
    """A matrix's arrays in the one set of types that kernels are compiled for."""
    return (
        matrix.indptr.astype(np.int64, copy=False),
        matrix.indices.astype(np.int64, copy=False),
        matrix.data.astype(float, copy=False),
    )


def arcs(matrix: csr_array) -> Csr:
    """Each arc's source, target and weight."""
    indptr, indices, data = csr(matrix)
    return owners(indptr), indices, data


def edges(matrix: csr_array) -> Csr:
    """A symmetric matrix's edges, once each."""
    source, target, weight = arcs(matrix)
    once = source < target
    return source[once], target[once], weight[once]


def symmetric(matrix: csr_array) -> csr_array:
    both = csr_array(matrix.maximum(matrix.T))
    both.sort_indices()
    return both


def with_loops(matrix: csr_array) -> csr_array:
    """Join each vertex to itself as strongly as to its strongest neighbour."""
    loops = matrix.max(axis=1).toarray().ravel()
    return csr_array(matrix + diags_array(np.where(loops > 0, loops, matrix.data.max(initial=0) or 1.0)))


def keep_arcs(matrix: csr_array, kept: Bools) -> csr_array:
    indptr = offsets(kept.astype(np.int64))[matrix.indptr]
    return csr_array((matrix.data[kept], matrix.indices[kept], indptr), shape=matrix.shape)


def submatrix(matrix: csr_array, kept: Bools) -> csr_array:
    vertices = np.flatnonzero(kept)
    return matrix[vertices][:, vertices]


def shared_neighbours(matrix: csr_array) -> Ints:
    """For each arc of a symmetric matrix, the number of triangles that it is in."""
    return _shared_neighbours(*csr(matrix)[:2])


@kernel
def _shared_neighbours(indptr: Ints, indices: Ints) -> Ints:
    shared = np.zeros(len(indices), np.int64)
    seen_from = np.zeros(len(indptr) - 1, np.int64) - 1
    for v in range(len(indptr) - 1):
        for at in range(indptr[v], indptr[v + 1]):
            seen_from[indices[at]] = v
        for at in range(indptr[v], indptr[v + 1]):
            for further in range(indptr[indices[at]], indptr[indices[at] + 1]):
                shared[at] += seen_from[indices[further]] == v
    return shared
