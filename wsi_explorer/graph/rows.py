"""The rules that turn rows of edges into a graph, whatever file or object they came from."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Bools, Floats, Ints, is_whole, offsets
from wsi_explorer.errors import FileError, plural
from wsi_explorer.graph.word_graph import WordGraph

MAX_WEIGHT = 1e100


class Rows(NamedTuple):
    words: Sequence[str]
    """In any order, and with repeats."""
    source: Ints
    target: Ints
    weights: Floats | None
    where: Callable[[int], str]
    """Names a row in a message."""


def graph_from_rows(
    rows: Rows,
    *,
    name: str,
    counted: bool = False,
    directed: bool | None = None,
    notes: Sequence[str] = (),
    keep_unjoined: bool = False,
) -> WordGraph:
    """Build a graph, and note how many rows each rule touched. The rules are in docs/formats.md."""
    weights = np.ones(len(rows.source)) if rows.weights is None else rows.weights
    _refuse(rows, ~((weights >= 0) & (weights <= MAX_WEIGHT)), weights, "is not a finite number of 0 or more")
    if counted:
        _refuse(rows, weights % 1 != 0, weights, "is not a whole number, as a count must be")
    words, source, target = _number_words(rows, keep_unjoined)
    if not words:
        raise FileError(f"{name} holds no edges. Each needs two words and, if you like, a weight.")

    n = len(words)
    loops, zeros = source == target, (weights == 0) & (source != target)
    kept = np.flatnonzero(~loops & ~zeros)
    keys = source[kept] * n + target[kept]
    order = np.argsort(keys)
    kept, keys = kept[order], keys[order]
    first = np.diff(keys, prepend=-1) > 0
    adds = is_whole(weights[kept])
    if adds:
        merged = np.bincount(np.cumsum(first) - 1, weights[kept]).astype(float)
    else:
        merged = weights[kept[first]]
        _refuse_conflicts(rows, kept, ~first & (np.diff(weights[kept], prepend=0) != 0))
    indptr = offsets(np.bincount(keys[first] // n, minlength=n))
    matrix = csr_array((merged, keys[first] % n, indptr), shape=(n, n))

    pairs = csr_array(matrix + 1j * matrix.T)
    there, back = pairs.data.real, pairs.data.imag
    twice = (there > 0) & (back > 0)
    unequal = int(np.count_nonzero(twice & (there != back))) // 2
    if directed is None:
        directed = unequal > 0
    repeats = "added to the same pair above" if adds else "dropped for repeating a row above"
    touched = [
        (loops.sum(), "row", "dropped for joining a word to itself"),
        (zeros.sum(), "row", "dropped for a weight of 0"),
        ((~first).sum(), "row", repeats),
        (unequal, "pair", "listed both ways with different weights, so the graph is directed"),
        (0 if directed else twice.sum() // 2, "pair", "listed both ways and read as one edge"),
    ]
    notes = (*notes, *(f"{plural(int(count), noun)} {what}." for count, noun, what in touched if count))
    matrix = matrix if directed else csr_array((np.maximum(there, back), pairs.indices, pairs.indptr), shape=(n, n))
    return WordGraph.from_matrix(words, matrix, directed=directed, name=name, counted=counted, notes=notes)


def _number_words(rows: Rows, keep_unjoined: bool) -> tuple[list[str], Ints, Ints]:
    used = np.full(len(rows.words), keep_unjoined)
    used[rows.source] = used[rows.target] = True
    words = sorted(set(compress(rows.words, used)))
    ids = {word: vertex for vertex, word in enumerate(words)}
    vertices = np.array([ids.get(word, -1) for word in rows.words], np.int64)
    return words, vertices[rows.source], vertices[rows.target]


def _refuse(rows: Rows, bad: Bools, weights: Floats, problem: str) -> None:
    if bad.any():
        row = int(bad.argmax())
        raise FileError(f"{rows.where(row)}: the weight {weights[row]:g} {problem}. Correct or remove it.")


def _refuse_conflicts(rows: Rows, kept: Ints, conflict: Bools) -> None:
    if conflict.any():
        at = int(conflict.argmax())
        earlier, later = sorted(kept[at - 1 : at + 1].tolist())
        raise FileError(
            f"{rows.where(later)}: this pair already has another weight ({rows.where(earlier)}). Keep one of the two."
        )
