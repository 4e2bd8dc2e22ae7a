"""The errors that a user can cause. Each message names the cause and what to do."""

from collections.abc import Collection, Sequence
from importlib import import_module
from typing import Any


class WsiError(Exception):
    """The base of every error that WSI Explorer raises on purpose."""


class FileError(WsiError):
    """A file cannot be read or written as asked."""


class SettingsError(WsiError, ValueError):
    """A setting is unknown, out of range, or does not apply."""


class EditError(WsiError, ValueError):
    """An entry cannot be edited as asked."""


class ConflictError(EditError):
    """An entry was saved elsewhere since it was read."""


class MissingExtraError(WsiError):
    """An optional library is not installed."""


class UnknownWordError(WsiError, LookupError):
    """A word is not in the graph."""

    def __init__(self, word: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(word, suggestions)
        self.word = word
        self.suggestions = tuple(suggestions)

    def __str__(self) -> str:
        advice = f"Did you mean {either(self.suggestions)}?" if self.suggestions else "Try another word."
        return f"“{self.word}” is not in this graph. {advice}"


def either(choices: Collection[str]) -> str:
    """Join choices for a message: "a, b or c"."""
    *most, last = choices
    return f"{', '.join(most)} or {last}" if most else last


def plural(number: int, noun: str) -> str:
    """Count something for a message: "1 row", "1,200 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def require(module: str, extra: str, purpose: str) -> Any:
    """Import a module from an optional extra, or say how to install it."""
    try:
        return import_module(module)
    except ImportError:
        raise MissingExtraError(
            f'{purpose} needs the {extra} extra. In the folder of WSI Explorer, run: pip install ".[{extra}]"'
        ) from None
