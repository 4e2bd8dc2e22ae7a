"""The controls, as plain data for the browser. Each is made from its setting's declaration."""

from typing import Any

import numpy as np

from wsi_explorer.app.uploads import READING_OPTIONS
from wsi_explorer.association import LLR_LEVELS, MEASURES
from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.corpus.settings import BuildSettings
from wsi_explorer.induction.result import SCOPES, Induction
from wsi_explorer.induction.settings import Settings
from wsi_explorer.induction.thresholds import threshold_stops
from wsi_explorer.options import AUTO, Option, options

Control = dict[str, Any]

MAIN = ("measure", "threshold", "algorithm", "neighbours")
_MENU_LENGTH = 5
_SLIDER_ENDS = {"neighbours": (5, 500), "min_size": (1, 10), "nearest": (2, 100)}


def controls(result: Induction) -> dict[str, list[Control]]:
    """The controls that apply: those always in view, and those under "More"."""
    settings = result.settings
    algorithm = ALGORITHMS[settings.algorithm]
    applies = {"second_neighbours": settings.order == 2, "seed": algorithm.random}
    applies["nearest"] = "snn" in (settings.measure, settings.neighbours_by)
    general = {
        name: _control(option, getattr(settings, name))
        for name, option in options(Settings).items()
        if applies.get(name, True)
    }
    general["measure"] |= _menu(result, MEASURES, settings.measure, len(MEASURES))
    general["algorithm"] |= _menu(result, ALGORITHMS, settings.algorithm, _MENU_LENGTH)
    general["threshold"] |= _threshold(result)
    general["neighbours_by"] |= _keep_neighbours(settings)
    general["scope"]["choices"] = [{"value": scope, "text": text.capitalize()} for scope, text in SCOPES.items()]
    general["order"] |= {"kind": "menu", "choices": [{"value": n, "text": str(n)} for n in (1, 2)]}

    own = [
        _control(option, getattr(settings.parameters, name)) for name, option in options(algorithm.parameters).items()
    ]
    main = [general.pop(name) for name in MAIN]
    return {"main": [*main[:3], *own[:1], main[3]], "more": [*own[1:], *general.values()]}


def reading_controls() -> list[Control]:
    return [_control(option, option.default) for option in map(options(BuildSettings).__getitem__, READING_OPTIONS)]


def _control(option: Option, value: object) -> Control:
    control: Control = {
        "name": option.name,
        "label": option.label,
        "help": option.help,
        "value": AUTO if value is None else value,
    }
    if option.kind is bool:
        return control | {"kind": "switch", "on": True, "off": False}
    if option.choices:
        choices = [{"value": choice, "text": choice.replace("_", " ").capitalize()} for choice in option.choices]
        return control | {"kind": "menu", "choices": [{"value": AUTO, "text": "Auto"}] * (value is None) + choices}
    if option.kind is str:
        return control | {"kind": "text"}
    low, high = _SLIDER_ENDS.get(option.name, (option.low, option.high))
    step = option.step or (1 if option.kind is int else 0.01)
    return control | (
        {"kind": "slider", "low": low, "high": high, "step": step} if high <= 10_000 else {"kind": "number"}
    )


def _menu(result: Induction, catalogue: dict[str, Any], chosen: str | None, length: int) -> Control:
    choices = []
    for place, (name, entry) in enumerate(catalogue.items()):
        reason = entry.unavailable(result.graph)
        text = f"{entry.title} ({reason})" if reason else entry.title
        choices.append({"value": name, "text": text, "disabled": bool(reason), "more": place >= length})
    return {"choices": choices, "help": catalogue[chosen or ""].summary}


def _threshold(result: Induction) -> Control:
    weights, threshold = result.unfiltered.matrix.data, result.network.threshold
    stops = threshold_stops(weights, threshold)
    levels = LLR_LEVELS if result.settings.measure == "llr" else {}
    marks = {level: text for level, text in levels.items() if level <= stops[-1]}
    for level in marks:  # so that the slider can land on each
        stops[1 + np.argmin(np.abs(stops[1:] - level) + 1e9 * np.isin(stops[1:], list(marks)))] = level
    stops = np.unique(stops)
    kept = np.mean(weights >= threshold) if len(weights) else 1
    return {
        "kind": "threshold",
        "stops": stops.tolist(),
        "bars": np.bincount(np.searchsorted(stops, weights, "right") - 1, minlength=len(stops)),
        "marks": [{"value": level, "text": f"{level}: {text}"} for level, text in marks.items() if level in stops],
        "help": f"Lighter edges are dropped; {kept:.0%} stay." + (" Ticks mark significance." if marks else ""),
    }


def _keep_neighbours(settings: Settings) -> Control:
    help = "Change the edge weight without changing the words."
    if settings.neighbours_by:
        help = f"The words stay those chosen by {MEASURES[settings.neighbours_by].title}."
    return {"kind": "switch", "value": bool(settings.neighbours_by), "on": settings.measure, "off": None, "help": help}
