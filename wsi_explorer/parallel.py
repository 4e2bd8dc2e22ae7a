"""Running independent tasks on several cores, or on a Dask cluster."""

import gc
import os
import pickle
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, TypeVar

import numpy as np

from wsi_explorer.arrays import Ints
from wsi_explorer.errors import SettingsError, require

T = TypeVar("T")

Progress = Callable[[int, int], None]
"""Told how much of the work is done, and how much there is."""

_LEAST_CHUNK, _MOST_CHUNKS = 250, 48
_MOST_THREADS = 4
_CONNECT_SECONDS = 10


def silent(done: int, total: int) -> None:
    """The `Progress` that tells no one."""


@dataclass(frozen=True)
class Workers:
    jobs: int = -1
    """The number of processes, or -1 for one a core."""
    scheduler: str | None = None
    """A Dask scheduler's address, to use its workers instead."""

    def map(self, function: Callable[[Any, Any], T], shared: object, tasks: Iterable[Any]) -> Iterator[T]:
        """`function(shared, task)` for each task, in order. Tasks are drawn only as they are needed."""
        if self.scheduler:
            return _on_dask(self.scheduler, function, shared, tasks)
        tasks = iter(tasks)
        first = list(islice(tasks, 2))
        if len(first) < 2 or self.jobs == 1:  # not worth starting processes for
            return (function(shared, task) for task in chain(first, tasks))
        return _on_processes(self.jobs, function, shared, chain(first, tasks))

    def map_chunks(
        self, function: Callable[[Any, Ints], list[T]], shared: object, items: Ints, progress: Progress | None = None
    ) -> Iterator[T]:
        """Join the lists from `function(shared, chunk)` over chunks of the items. Progress counts items."""
        chunks = np.array_split(items, min(_MOST_CHUNKS, len(items) // _LEAST_CHUNK + 1))
        done = 0
        for results, chunk in zip(self.map(function, shared, chunks), chunks, strict=True):
            if progress:
                progress(done := done + len(chunk), len(items))
            yield from results


def _on_processes(jobs: int, function: Callable[[Any, Any], T], shared: object, tasks: Iterable[Any]) -> Iterator[T]:
    """The processes end with the work, so that their memory is free for what follows."""
    from joblib import effective_n_jobs
    from joblib.externals.loky import ProcessPoolExecutor

    count = effective_n_jobs(jobs)
    pool = ProcessPoolExecutor(count, env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"})
    try:
        yield from _in_order(lambda task: pool.submit(_in_worker, function, shared, task), tasks, 2 * count)
    finally:
        pool.shutdown(kill_workers=True)


def _in_worker(function: Callable[[Any, Any], T], shared: object, task: object) -> T:
    gc.set_threshold(100_000)  # otherwise a tenth of the time goes on searching the word caches for cycles
    return function(shared, task)


def on_threads(function: Callable[[Any], T], tasks: Iterable[Any]) -> Iterator[T]:
    """For array work that releases the GIL. Only a few results are held at a time."""
    count = min(_MOST_THREADS, os.cpu_count() or 1)
    with ThreadPoolExecutor(count) as threads:
        yield from _in_order(lambda task: threads.submit(function, task), tasks, count)


def _in_order(submit: Callable[[Any], Any], tasks: Iterable[Any], ahead: int) -> Iterator[Any]:
    running: deque[Any] = deque()
    for task in tasks:
        running.append(submit(task))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def _on_dask(address: str, function: Callable[[Any, Any], T], shared: object, tasks: Iterable[Any]) -> Iterator[T]:
    """Tasks carry their own data, so the workers need no shared disk, and a lost one's work is done again."""
    distributed = require("distributed", "dask", "A Dask cluster")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise SettingsError(f"No Dask scheduler answers at {address}. Check the address, and that it runs.") from None
    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # unlike scattered data, it outlives a worker
        try:
            client.wait_for_workers(1, _CONNECT_SECONDS * 6)
            kept = client.submit(pickle.loads, pickle.dumps(shared), pure=False)
            ahead = 2 * sum(client.nthreads().values())
            yield from _in_order(
                lambda task: client.submit(_call, function, kept, pickle.dumps(task), pure=False), tasks, ahead
            )
        except (TimeoutError, distributed.KilledWorker, distributed.CancelledError) as error:
            raise SettingsError(
                f"The Dask cluster at {address} could not do the work ({error}). Check its workers."
            ) from None


def _call(function: Callable[[Any, Any], T], shared: object, task: bytes) -> T:
    """A task travels as bytes, since Dask would otherwise search every item of it for futures."""
    return function(shared, pickle.loads(task))
