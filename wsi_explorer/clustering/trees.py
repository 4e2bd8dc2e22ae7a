"""Spanning forests."""

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Ints
from wsi_explorer.network import edges, symmetric


def heaviest_forest(matrix: csr_array, roots: Ints | None = None) -> csr_array:
    """A symmetric matrix's maximum spanning forest, in which no two `roots` share a tree. Ties go by spelling."""
    from scipy.sparse.csgraph import minimum_spanning_tree

    n = matrix.shape[0]
    source, target, weight = edges(matrix)
    order = np.argsort(-weight, kind="stable")
    roots = np.empty(0, np.int64) if roots is None else roots
    # An extra vertex holds the roots by the cheapest edges. Cutting it out afterwards parts them.
    costs = np.concatenate([np.arange(len(order)) + 1.0, np.full(len(roots), 0.5)])
    rows, columns = np.append(source[order], roots), np.append(target[order], np.full(len(roots), n))
    tree = minimum_spanning_tree(
        csr_array((costs, (rows.astype(np.int32), columns.astype(np.int32))), shape=(n + 1, n + 1))
    )
    used = order[tree.data[tree.data >= 1].astype(np.int64) - 1]
    return symmetric(csr_array((weight[used], (source[used], target[used])), shape=(n, n)))
