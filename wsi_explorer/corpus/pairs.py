"""The pairs of words that each relation finds in some contexts."""

from collections.abc import Iterator

import numpy as np

from wsi_explorer.arrays import Ints, firsts, gather, offsets, owners
from wsi_explorer.corpus.extraction import Rows
from wsi_explorer.corpus.settings import BuildSettings
from wsi_explorer.corpus.spill import KEYS_AT_ONCE


def word_sets(rows: Rows) -> tuple[Ints, Ints]:
    """Each context's distinct words in order: the context of each, and the word. A word numbered -1 is left out."""
    kept = rows.words >= 0
    keys = np.sort(owners(offsets(rows.lengths))[kept] << 32 | rows.words[kept])
    keys = keys[firsts(keys)]
    return keys >> 32, keys & 0xFFFFFFFF


def expected_pairs(lengths: Ints, settings: BuildSettings) -> int:
    """An upper bound, counting both directions."""
    partners = {"window": 2 * settings.window, "dependency": 2}.get(settings.relation or "")
    return int(lengths.astype(np.int64) @ (lengths - 1).clip(0, partners))


def pairs(rows: Rows, settings: BuildSettings) -> Iterator[tuple[Ints, Ints]]:
    """Every meeting of two different words, one way round, a few million at a time."""
    if settings.relation in ("coordination", "sentence"):
        yield from _all_pairs(rows)
        return
    # Far enough apart that no window reaches into the next context.
    base = owners(offsets(rows.lengths)) << 32
    places, words = base + rows.positions, rows.words
    if settings.relation == "dependency":
        dependents = np.flatnonzero(rows.heads >= 0)
        found = [(dependents, np.searchsorted(places, base[dependents] + rows.heads[dependents]))]
    else:
        near = (
            np.flatnonzero(places[gap:] - places[:-gap] <= settings.window) for gap in range(1, settings.window + 1)
        )
        found = [(first, first + gap) for gap, first in enumerate(near, 1)]
    first, second = (words[np.concatenate(ends)] for ends in zip(*found, strict=True))
    kept = (first != second) & (first >= 0) & (second >= 0)
    yield first[kept], second[kept]


def _all_pairs(rows: Rows) -> Iterator[tuple[Ints, Ints]]:
    context, words = word_sets(rows)
    indptr = offsets(np.bincount(context, minlength=len(rows.lengths)))
    work = np.cumsum(np.diff(indptr)[context])
    for entries in np.split(
        np.arange(len(words)), np.searchsorted(work, np.arange(KEYS_AT_ONCE, work[-1:].sum(), KEYS_AT_ONCE))
    ):
        entry, other = gather(indptr, context[entries])
        later = other > entries[entry]
        yield words[entries[entry[later]]], words[other[later]]
