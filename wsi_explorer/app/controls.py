"""The controls, as plain data for the browser. Each is made from its setting's declaration."""

from typing import Any

import numpy as np

from wsi_explorer.app.uploads import READING_OPTIONS
from wsi_explorer.association import LLR_LEVELS, MEASURES
from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.corpus.settings import BuildSettings
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.result import SCOPES, Induction
from wsi_explorer.induction.settings import Settings
from wsi_explorer.induction.thresholds import threshold_stops
from wsi_explorer.options import AUTO, Option, options
from wsi_explorer.teaching.lessons import TAUGHT
from wsi_explorer.usages.grouping import Grouping
from wsi_explorer.usages.settings import METHODS, USABLE_ALGORITHMS, UsageSettings

Control = dict[str, Any]

MAIN = ("measure", "threshold", "algorithm", "neighbours")
_MENU_LENGTH = 5
_SLIDER_ENDS = {"neighbours": (5, 500), "min_size": (1, 10), "nearest": (2, 100)}


def controls(result: Induction | Grouping) -> dict[str, list[Control]]:
    """The controls that apply: those always in view, and those under "More"."""
    return _word_controls(result) if isinstance(result, Induction) else _usage_controls(result.settings)


def _own(parameters: Any) -> list[Control]:
    declared = options(parameters.__class__).values()
    return [_control(option, getattr(parameters, option.name)) for option in declared if not option.private]


def _usage_controls(settings: UsageSettings) -> dict[str, list[Control]]:
    general = {control["name"]: control for control in _own(settings)}
    method = general.pop("method") | _menu(None, METHODS, settings.method, _MENU_LENGTH)
    algorithm, own, tuning = general.pop("algorithm"), _own(settings.parameters), []
    if chosen := settings.chosen_algorithm:
        menu = algorithm | _menu(None, USABLE_ALGORITHMS, chosen, _MENU_LENGTH) | {"value": chosen}
        tuning = [menu, *_own(settings.algorithm_parameters())]
    most = general.pop("max_clusters") | {"kind": "number", "help": "Auto is 8, or no limit for a published method."}
    return {"main": [method, *own[:2], most], "more": [*own[2:], *tuning, *general.values()]}


def lesson_controls(settings: Settings, graph: WordGraph, of_word: bool, has_target: bool) -> dict[str, list[Control]]:
    general = {control["name"]: control for control in _own(settings)}
    taught = {name: ALGORITHMS[name] for name in dict.fromkeys((*TAUGHT, settings.algorithm))}
    general["algorithm"] |= _menu(graph, taught, settings.algorithm, len(taught))
    general["measure"] |= _menu(graph, MEASURES, settings.measure, len(MEASURES))
    wanted = {"algorithm": True, "seed": taught[settings.algorithm].random, "neighbours": of_word}
    wanted |= {"measure": graph.counted and not of_word, "keep_target": has_target}
    own = _own(settings.parameters)[: settings.algorithm != "chinese-whispers"]
    return {"main": [*(general[name] for name, shown in wanted.items() if shown), *own], "more": []}


def _word_controls(result: Induction) -> dict[str, list[Control]]:
    settings = result.settings
    algorithm = ALGORITHMS[settings.algorithm]
    applies = {"second_neighbours": settings.order == 2, "seed": algorithm.random}
    applies["nearest"] = "snn" in (settings.measure, settings.neighbours_by)
    general = {control["name"]: control for control in _own(settings) if applies.get(control["name"], True)}
    general["measure"] |= _menu(result.graph, MEASURES, settings.measure, len(MEASURES))
    general["algorithm"] |= _menu(result.graph, ALGORITHMS, settings.algorithm, _MENU_LENGTH)
    general["threshold"] |= _threshold(result)
    general["neighbours_by"] |= _keep_neighbours(settings)
    general["scope"]["choices"] = [{"value": scope, "text": text.capitalize()} for scope, text in SCOPES.items()]
    general["order"] |= {"kind": "menu", "choices": [{"value": n, "text": str(n)} for n in (1, 2)]}

    own = _own(settings.parameters)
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
        {"kind": "slider", "low": low, "high": high, "step": step}
        if high <= 10_000 and value is not None
        else {"kind": "number"}
    )


def _menu(graph: WordGraph | None, catalogue: dict[str, Any], chosen: str | None, length: int) -> Control:
    choices = []
    for place, (name, entry) in enumerate(catalogue.items()):
        reason = entry.unavailable(graph) if graph or catalogue is METHODS else ""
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
