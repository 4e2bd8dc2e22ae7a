"""Running independent tasks on several cores."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

Progress = Callable[[int, int], None]
"""Told how many tasks are done, and how many there are."""


def parallel_map(
    function: Callable[..., T],
    tasks: Sequence[tuple[Any, ...]],
    jobs: int = -1,
    progress: Progress | None = None,
) -> Iterator[T]:
    """`function(*task)` for each task, in order. `jobs` is the number of processes, or -1 for one a core."""
    from joblib import Parallel, delayed

    results = Parallel(jobs if len(tasks) > 1 else 1, return_as="generator")(
        delayed(function)(*t) for t in tasks
    )
    for done, result in enumerate(results, 1):
        if progress:
            progress(done, len(tasks))
        yield result
