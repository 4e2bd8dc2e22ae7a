"""Array types, and the few operations on ragged rows that every floor needs."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a loop once per installation. It releases the GIL, so the app stays responsive."""
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def offsets(lengths: Ints | Sequence[int]) -> Ints:
    """Where each row starts, and the last one ends, when rows of these lengths lie end to end."""
    indptr = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=indptr[1:])
    return indptr


def owners(indptr: Ints) -> Ints:
    """The row of each entry."""
    return np.arange(len(indptr) - 1).repeat(indptr[1:] - indptr[:-1])


def gather(indptr: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """For each entry of the chosen rows: its row's index in `rows`, and its position."""
    starts = indptr[rows]
    lengths = indptr[rows + 1] - starts
    owner = np.arange(len(rows)).repeat(lengths)
    return owner, np.arange(len(owner)) + (starts - offsets(lengths)[:-1])[owner]


def ranks(owner: Ints) -> Ints:
    """Number the entries of each row from 0. `owner` must be sorted."""
    return np.arange(len(owner)) - np.searchsorted(owner, owner)


def groups(labels: Ints) -> list[Ints]:
    """The indices that share each label, in order of label. Negative labels are left out."""
    order = labels.argsort(kind="stable")
    ordered = labels[order]
    starts = (firsts(ordered) & (ordered >= 0)).nonzero()[0].tolist()
    return [order[start:end] for start, end in pairwise([*starts, len(order)])]


def split(values: Ints, indptr: Ints) -> list[Ints]:
    """The rows that lie end to end in `values`."""
    return [values[start:end] for start, end in pairwise(indptr.tolist())]


def flatten(rows: Sequence[Ints]) -> tuple[Ints, Ints]:
    """For each entry of these rows: its row's index, and its value."""
    owner = np.repeat(np.arange(len(rows)), [len(row) for row in rows]) if rows else np.empty(0, np.int64)
    return owner, np.concatenate([*rows, np.empty(0, np.int64)])


def distinct_counts(owner: Ints, items: Ints, size: int) -> Ints:
    """How many different items each of `size` owners has."""
    keys = np.sort(owner.astype(np.int64) << 32 | items)
    return np.bincount(keys[firsts(keys)] >> 32, minlength=size)


def firsts(values: Ints) -> Bools:
    """Where each run of equal values starts."""
    starts = np.ones(len(values), np.bool_)
    starts[1:] = values[1:] != values[:-1]
    return starts


def ratio(numerator: Floats | Ints, denominator: Floats | Ints | float) -> Floats:
    """Divide, with 0 where the denominator is 0."""
    out = np.zeros(np.broadcast(numerator, denominator).shape)
    return np.divide(numerator, denominator, out=out, where=denominator != 0)


def is_whole(values: Floats | Ints) -> bool:
    return bool(np.all(values == np.floor(values)))


def unit_rows(rows: Floats) -> Floats:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12))


def memberships(clusters: Sequence[Ints], size: int) -> list[list[int]]:
    """For each of `size` items, the clusters that it is in."""
    found: list[list[int]] = [[] for _ in range(size)]
    for cluster, members in enumerate(clusters):
        for item in members.tolist():
            found[item].append(cluster)
    return found


def incidence(clusters: Sequence[Ints], size: int) -> csr_array:
    """Items by clusters, with 1 where an item is in a cluster."""
    cluster, item = flatten(clusters)
    return csr_array((np.ones(len(item)), (item, cluster)), shape=(size, len(clusters)))


def shared_rows(held: csr_array) -> csr_array:
    """For each two different columns, how many rows hold both."""
    shared = csr_array(held.T @ held).sorted_indices()
    shared.setdiag(0)
    shared.eliminate_zeros()
    return shared
