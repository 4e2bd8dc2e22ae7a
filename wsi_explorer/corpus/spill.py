"""Keeping arrays on disk while a build runs, so that its memory does not grow with the corpus."""

import tempfile
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from wsi_explorer.arrays import Ints, firsts

KEYS_AT_ONCE = 4_000_000


class Stored(NamedTuple):
    offset: int
    length: int
    dtype: np.dtype[Any]


class Spill:
    """A file with no name: however the process ends, nothing is left behind."""

    def __init__(self, folder: Path) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._lock = threading.Lock()

    def close(self) -> None:
        self._file.close()

    def put(self, array: NDArray[Any]) -> Stored:
        with self._lock:
            offset = self._file.seek(0, 2)
            self._file.write(np.ascontiguousarray(array).view(np.uint8).data)
        return Stored(offset, len(array), array.dtype)

    def get(self, stored: Stored) -> NDArray[Any]:
        array = np.empty(stored.length, stored.dtype)
        with self._lock:
            self._file.seek(stored.offset)
            self._file.readinto(array.view(np.uint8).data)
        return array


@dataclass
class LongArray:
    """An array that is written, and later read, a block at a time."""

    spill: Spill
    kind: DTypeLike
    _blocks: list[Stored] = field(default_factory=list)

    def append(self, block: NDArray[Any]) -> None:
        self._blocks.append(self.spill.put(block.astype(self.kind, copy=False)))

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(self.kind)

    @property
    def shape(self) -> tuple[int, ...]:
        return (sum(block.length for block in self._blocks),)

    def blocks(self) -> Iterator[NDArray[Any]]:
        return map(self.spill.get, self._blocks)


class Tally:
    """Counts (row, column) pairs exactly. Rows are dealt into buckets, each small enough to sort in memory."""

    def __init__(self, spill: Spill, row_weights: Ints, expected: int) -> None:
        shares = np.cumsum(row_weights) / max(1, row_weights.sum())
        cuts = np.searchsorted(shares, np.arange(KEYS_AT_ONCE, expected, KEYS_AT_ONCE) / max(1, expected))
        self._bounds = np.unique([0, *cuts, len(row_weights) + 1]).astype(np.int64) << 32
        self._buckets: list[list[Stored]] = [[] for _ in self._bounds[1:]]
        self._spill = spill

    def add(self, rows: Ints, columns: Ints) -> None:
        keys = rows.astype(np.int64) << 32 | columns
        keys.sort()
        for bucket, some in zip(self._buckets, np.split(keys, np.searchsorted(keys, self._bounds[1:-1])), strict=True):
            if len(some):
                bucket.append(self._spill.put(some))

    def buckets(self) -> list[Callable[[], tuple[Ints, Ints, Ints]]]:
        """For each bucket in order of row, a function that gives its rows, columns and counts, sorted."""
        return [partial(self._count, bucket) for bucket in self._buckets if bucket]

    def _count(self, bucket: list[Stored]) -> tuple[Ints, Ints, Ints]:
        keys = np.concatenate(list(map(self._spill.get, bucket)))
        keys.sort()
        starts = np.flatnonzero(firsts(keys))
        return keys[starts] >> 32, keys[starts] & 0xFFFFFFFF, np.diff(starts, append=len(keys))
