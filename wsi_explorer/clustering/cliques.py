"""Maximal cliques: the baseline of Hope (2014), section 9.5.1."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Ints
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Trace, bound_reached
from wsi_explorer.network import MAX_VERTICES, Network
from wsi_explorer.options import option

_WORK_PER_CLIQUE = 300


def limit_option() -> int:
    return option(
        1000, "Most cliques", "The search stops at this many, since there can be millions.", 10, 10_000, step=10
    )


@dataclass(frozen=True)
class Parameters:
    max_cliques: int = limit_option()


def cliques(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    return maximal_cliques(network.undirected, params.max_cliques)


def neighbour_bits(matrix: csr_array) -> list[int]:
    """Each vertex's neighbours as the bits of an integer."""
    rows = np.packbits((matrix > 0).toarray(), axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in rows]


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def maximal_cliques(matrix: csr_array, limit: int) -> Clustering:
    """Bron and Kerbosch's search, with a pivot. Unlike networkx's, it also bounds the work between finds."""
    joined = neighbour_bits(matrix)
    found: list[Ints] = []
    stack: list[tuple[tuple[int, ...], int, int]] = [((), (1 << len(joined)) - 1, 0)] if joined else []
    work = _WORK_PER_CLIQUE * limit + matrix.nnz + len(joined)
    while stack:
        clique, candidates, excluded = stack.pop()
        if not candidates | excluded:
            if len(found) == limit:
                return Clustering(found, notices=bound_reached(f"the search stopped at {limit:,} cliques"))
            found.append(np.array(sorted(clique)))
        elif candidates:
            if (work := work - (candidates | excluded).bit_count()) < 0:
                return Clustering(found, notices=bound_reached(f"the search gave up after {len(found):,} cliques"))
            pivot = max(members(candidates | excluded), key=lambda v: (joined[v] & candidates).bit_count())
            for vertex in members(candidates & ~joined[pivot]):
                stack.append(((*clique, vertex), candidates & joined[vertex], excluded & joined[vertex]))
                candidates ^= 1 << vertex
                excluded |= 1 << vertex
    return Clustering(found)


ALGORITHM = Algorithm(
    "cliques",
    "Maximal cliques",
    "Every group whose words are all joined is a sense. Expect many that overlap.",
    "Bron and Kerbosch 1973; Hope 2014, 9.5.1",
    cliques,
    Parameters,
    max_vertices=MAX_VERTICES + 1,
)
