"""A bounded cache that lives as long as its owner."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memory:
    def __init__(self, size: int = 6) -> None:
        self._size, self._lock = size, threading.Lock()
        self._values: dict[Hashable, Any] = {}

    def recall(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The value for a key, computed only if it is not among the last few used."""
        with self._lock:
            value: T | None = self._values.get(key)
        if value is None:
            value = compute()
        with self._lock:
            self._values.pop(key, None)
            self._values[key] = value
            if len(self._values) > self._size:
                del self._values[next(iter(self._values))]
        return value
