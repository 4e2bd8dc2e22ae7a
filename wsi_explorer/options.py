"""Declaring a setting once, for the widgets, the command line, Python keywords and the URL."""

import dataclasses
import difflib
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import Any, TypeVar, get_args, get_type_hints

from wsi_explorer.errors import SettingsError, either

T = TypeVar("T")

AUTO = "auto"
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Option:
    name: str
    kind: type
    default: Any
    """None means "choose for this graph"."""
    label: str
    help: str
    low: float = -math.inf
    high: float = math.inf
    step: float | None = None
    choices: Collection[str] = ()
    private: bool = False
    """Whether it can name a path, which a visitor to the app must not."""

    def parse(self, value: object) -> Any:
        """Check a value, which may be text as typed."""
        if self.default is None and (value is None or value == AUTO):
            return None
        if self.kind is bool:
            if (truth := _TRUTH.get(str(value).lower())) is None:
                raise SettingsError(f"{self.name} must be true or false, not “{value}”.")
            return truth
        return self._text(str(value)) if self.kind is str else self._number(value)

    def _text(self, text: str) -> str:
        if not self.choices:
            return text
        spelled = text.strip().lower().replace("_", "-").replace(" ", "-")
        for choice in self.choices:
            if choice.replace("_", "-") == spelled:
                return choice
        raise SettingsError(f"“{text}” is not a known {self.name}. {advice(spelled, self.choices)}")

    def _number(self, value: object) -> float:
        try:
            number = float(value) if isinstance(value, str | Real) and not isinstance(value, bool) else math.nan
        except (ValueError, OverflowError):
            number = math.nan
        if not (self.low <= number <= self.high and math.isfinite(number)) or (self.kind is int and number % 1):
            span = f"of {self.low:g} or more" if self.high == math.inf else f"from {self.low:g} to {self.high:.10g}"
            kind = "a whole number" if self.kind is int else "a number"
            raise SettingsError(f"{self.name} must be {kind} {span}, not “{value}”.")
        return int(number) if self.kind is int else number


def advice(mistake: str, choices: Collection[str]) -> str:
    near = difflib.get_close_matches(mistake, list(choices), 1)
    return f"Did you mean {near[0]}?" if near else f"Choose from {either(choices)}."


def option(
    default: T,
    label: str,
    help: str,
    low: float = -math.inf,
    high: float = math.inf,
    *,
    step: float | None = None,
    choices: Collection[str] = (),
    private: bool = False,
) -> T:
    """A field of a frozen dataclass of settings. `help` is one sentence for the user."""
    details = {"label": label, "help": help, "low": low, "high": high, "step": step, "choices": choices}
    return dataclasses.field(default=default, metadata=details | {"private": private})


@cache
def options(settings: type) -> dict[str, Option]:
    """The options that a dataclass declares."""
    hints = get_type_hints(settings)
    return {
        field.name: Option(
            field.name, (*get_args(hints[field.name]), hints[field.name])[0], field.default, **field.metadata
        )
        for field in dataclasses.fields(settings)
        if field.metadata
    }


def options_by_name(owners: Mapping[str, type]) -> dict[str, dict[str, Option]]:
    """Several dataclasses' options: by the option's name, then by its owner's."""
    found: dict[str, dict[str, Option]] = {}
    for owner, settings in owners.items():
        for name, declared in options(settings).items():
            found.setdefault(name, {})[owner] = declared
    return found


def parse(settings: type, values: Mapping[str, object]) -> dict[str, Any]:
    """Check values against a dataclass's options."""
    known = options(settings)
    for name in values:
        if name not in known:
            raise SettingsError(f"“{name}” is not a setting. {advice(name, known)}")
    return {name: known[name].parse(value) for name, value in values.items()}


def values_of(settings: Any) -> dict[str, Any]:
    return {field.name: getattr(settings, field.name) for field in dataclasses.fields(settings) if field.metadata}
