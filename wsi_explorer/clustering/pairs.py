"""What the methods that cluster edges share: the triangles of a network, within a bound."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Ints, kernel
from wsi_explorer.clustering.base import bound_reached, distinct
from wsi_explorer.network import arcs, csr, edges, keep_arcs, shared_neighbours

_MAX_TRIANGLES = 25_000


def triangles(matrix: csr_array, limit: int) -> tuple[csr_array, Ints, tuple[str, ...]]:
    """A symmetric matrix, less its lightest edges if it has over `limit` triangles; its corners; any notice.

    There is a corner for each ordering v, u, w of a triangle: the positions of its arcs v→u, v→w and u→w.
    """
    notices: tuple[str, ...] = ()
    while (count := int(shared_neighbours(matrix).sum())) > 6 * limit:
        source, target, weight = arcs(matrix)
        # Equal weights are thinned evenly, and not in order of spelling.
        scramble = (np.minimum(source, target) * 40_503 + np.maximum(source, target)) * 2_654_435_761 % 2**32
        order = np.lexsort((np.maximum(source, target), np.minimum(source, target), scramble, -weight))
        kept = np.zeros(len(order), np.bool_)
        kept[order[: 2 * int(len(order) / 2 * min(0.9, (6 * limit / count) ** 0.5))]] = True
        matrix = keep_arcs(matrix, kept)
        notices = bound_reached(f"only the {matrix.nnz // 2:,} heaviest edges were clustered")
    return matrix, _corners(*csr(matrix)[:2], count), notices


@kernel
def _corners(indptr: Ints, indices: Ints, count: int) -> Ints:
    corners = np.empty((count, 3), np.int64)
    arc_to = np.zeros(len(indptr) - 1, np.int64) - 1
    found = 0
    for v in range(len(indptr) - 1):
        for vu in range(indptr[v], indptr[v + 1]):
            arc_to[indices[vu]] = vu
        for vu in range(indptr[v], indptr[v + 1]):
            for uw in range(indptr[indices[vu]], indptr[indices[vu] + 1]):
                if arc_to[indices[uw]] >= indptr[v]:
                    corners[found, 0], corners[found, 1], corners[found, 2] = vu, arc_to[indices[uw]], uw
                    found += 1
    return corners


def reverse_arcs(matrix: csr_array) -> Ints:
    """For each arc of a symmetric matrix, the position of the arc back."""
    return np.argsort(matrix.indices, kind="stable")


@dataclass(frozen=True, eq=False)
class PairGraph:
    """A vertex for each edge of a network. Two are joined if they are sides of one triangle."""

    ends: Ints
    """Each pair's two words."""
    matrix: csr_array
    """A link weighs what the triangle's lightest side does."""
    notices: tuple[str, ...]

    @classmethod
    def of(cls, network: csr_array) -> "PairGraph":
        matrix, corners, notices = triangles(network, max(_MAX_TRIANGLES, 20 * network.shape[0]))
        source, target, weight = arcs(matrix)
        pair = np.cumsum(source < target) - 1
        pair = np.where(source < target, pair, pair[reverse_arcs(matrix)])
        links = (weight[corners].min(axis=1), (pair[corners[:, 0]], pair[corners[:, 1]]))
        return cls(np.column_stack(edges(matrix)[:2]), csr_array(links, shape=(matrix.nnz // 2,) * 2), notices)

    def words(self, clusters: list[Ints]) -> list[Ints]:
        """The words of each cluster of pairs. A pair in no triangle makes no cluster of its own."""
        linked = np.diff(self.matrix.indptr) > 0
        return distinct([self.ends[pairs].ravel() for pairs in clusters if linked[pairs].any()])
