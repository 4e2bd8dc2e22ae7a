"""Running independent tasks on several cores."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, TypeVar

import numpy as np

from wsi_explorer.arrays import Ints

T = TypeVar("T")

_LEAST_CHUNK, _MOST_CHUNKS = 250, 48

Progress = Callable[[int, int], None]
"""Told how many tasks are done, and how many there are."""


def parallel_map(
    function: Callable[..., T], tasks: Sequence[tuple[Any, ...]], jobs: int = -1, progress: Progress | None = None
) -> Iterator[T]:
    """`function(*task)` for each task, in order. `jobs` is the number of processes, or -1 for one a core."""
    from joblib import Parallel, delayed

    results = Parallel(jobs if len(tasks) > 1 else 1, return_as="generator")(delayed(function)(*t) for t in tasks)
    for done, result in enumerate(results, 1):
        if progress:
            progress(done, len(tasks))
        yield result


def map_chunks(
    function: Callable[..., list[T]],
    shared: object,
    items: Ints,
    arguments: tuple[Any, ...],
    jobs: int = -1,
    progress: Progress | None = None,
) -> Iterator[T]:
    """Join the lists from `function(shared, chunk, *arguments)` over the items. Progress counts items."""
    chunks = np.array_split(items, min(_MOST_CHUNKS, len(items) // _LEAST_CHUNK + 1))
    ends = np.cumsum([len(chunk) for chunk in chunks]).tolist()
    report = progress and (lambda done, _: progress(ends[done - 1], len(items)))
    return chain.from_iterable(parallel_map(function, [(shared, chunk, *arguments) for chunk in chunks], jobs, report))
