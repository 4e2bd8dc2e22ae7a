"""The Learn view. The browser holds its whole state, so that any step has a link."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from wsi_explorer.app.controls import lesson_controls
from wsi_explorer.app.state import Screen, public
from wsi_explorer.app.view import Data, View
from wsi_explorer.app.visit import Visit
from wsi_explorer.drawing.blackboard import spread_out, step_layer
from wsi_explorer.drawing.colours import sense_colours
from wsi_explorer.drawing.scene import Scene
from wsi_explorer.drawing.subjects import subject_of
from wsi_explorer.errors import SettingsError, plural
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.inducing import induce
from wsi_explorer.induction.result import Induction
from wsi_explorer.induction.settings import Settings
from wsi_explorer.memory import Memory
from wsi_explorer.network import Network
from wsi_explorer.teaching import degenerate, workings
from wsi_explorer.teaching.lessons import LESSONS, SENTENCES
from wsi_explorer.teaching.walks import Edit, Walk, edited, graph_of_sentences, walk, with_edits

MENU = [
    {"name": name, "title": each.title, "point": each.point, "exercise": each.exercise}
    for name, each in LESSONS.items()
] + [
    {
        "name": "sentences",
        "title": "From sentences to a graph",
        "point": "Words that share a sentence are joined. Each sentence that they share adds 1 to the edge.",
        "exercise": "Type sentences of your own, all with one word that has two senses.",
    },
    {
        "name": "word",
        "title": "The current word",
        "point": "The same steps on real data: the word in the box above, with the settings from Explore.",
        "exercise": "Take fewer neighbours, to follow single words.",
    },
    {
        "name": "scores",
        "title": "Why the scores mislead",
        "point": "V-measure rewards many small clusters, and paired F one large one, though neither says a thing.",
        "exercise": "Click usages to move them, until the attempt wins on both.",
    },
]
_MOST_EDITS = 200


class Board(NamedTuple):
    walk: Walk
    scene: Scene
    colours: list[list[int]]
    """For each step."""
    settings: Settings
    counts: WordGraph
    """The graph whose counts and weights are picked and edited."""
    target: str | None = None


class Learn(View):
    name = "learn"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._boards = Memory(2)

    def asks_show(self, state: Data) -> None:
        screen = self.visit.shown
        try:
            lesson, step, text = (
                str(state["lesson"]),
                int(state.get("step", 0)),
                str(state.get("text", SENTENCES))[:5000],
            )
            values, pick = public(dict(state.get("values", {}))), [str(word) for word in state.get("pick", ())][:2]
            edits = [(str(a), str(b), weight) for a, b, weight in state.get("edits", ())][:_MOST_EDITS]
            attempt = [
                int(each) for each, _ in zip(state.get("attempt", degenerate.ATTEMPT), degenerate.GOLD, strict=True)
            ]
            next(each for each in MENU if each["name"] == lesson)
        except (KeyError, TypeError, ValueError, OverflowError, StopIteration):
            raise SettingsError("This link is not to a step of a lesson. Choose a lesson on the left.") from None

        def work(_: object) -> Data:
            if lesson == "scores":
                return {
                    "lesson": lesson,
                    "gold": degenerate.GOLD,
                    "scored": [each._asdict() for each in degenerate.answers(attempt)],
                }
            key = json.dumps([lesson, values, edits, text, screen.request.query])
            board = self._boards.recall(key, lambda: _board(lesson, values, edits, text, screen))
            return _step_data(board, lesson, step) | {"working": _working(board, pick), "text": text}

        self.start(work, self.answer)


def _board(lesson: str, values: Data, edits: Sequence[Edit], text: str, screen: Screen) -> Board:
    if lesson == "word":
        return _on_word(values, edits, screen)
    building: Sequence[Any] = ()
    if lesson == "sentences":
        base, building, target = graph_of_sentences(text)
        defaults: Data = {"algorithm": "maxmax", "measure": "frequency"}
    else:
        base, target, defaults = (
            LESSONS[lesson].graph,
            LESSONS[lesson].target,
            {"measure": "given", **LESSONS[lesson].settings},
        )
    graph = with_edits(base, edits)
    settings = Settings.of(min_size=1, threshold=0, **defaults).changed(**values)
    network, layout = Network.whole(settings.weights(graph)), Network.whole(Settings(measure="given").weights(base))
    return _coloured(
        walk(network, settings, target, () if edits else building), spread_out(network, layout), settings, graph, target
    )


def _on_word(values: Data, edits: Sequence[Edit], screen: Screen) -> Board:
    if not isinstance(screen.result, Induction):
        raise SettingsError("This lesson needs a graph. Choose one at the top.")
    settings = screen.result.settings.changed(**values)
    result = induce(screen.result.graph, screen.result.word, settings)
    network, graph = result.network, result.graph
    if len(network) < 2:
        raise SettingsError(result.advice)
    scene = Scene.of(replace(subject_of(result), names=[]))
    if edits:
        graph = replace(edited(network.words, network.matrix, edits, graph), counts=None)
        network = Network.whole(Settings(measure="given").weights(graph))
    if network.words != result.network.words or len(network) <= 30:
        scene = spread_out(network, result.network)
    return _coloured(walk(network, settings), scene, settings, graph)


def _coloured(steps: Walk, scene: Scene, settings: Settings, graph: WordGraph, target: str | None = None) -> Board:
    """From the last step back, so that a cluster has all along the colour that it ends with."""
    colours: list[list[int]] = []
    later: list[tuple[list[int], int]] = []
    for step in reversed(steps.steps):
        members = [cluster.tolist() for cluster in step.clusters]
        colours.insert(0, sense_colours(members, later))
        later = list(zip(members, colours[0], strict=True)) or later
    return Board(steps, scene, colours, settings, graph, target)


def _step_data(board: Board, lesson: str, step: int) -> Data:
    network, steps, gone = board.walk.network, board.walk.steps, board.walk.gone
    step = min(max(0, step), len(steps) - 1)
    return {
        "lesson": lesson,
        "step": step,
        "steps": [each.text for each in steps],
        "picture": step_layer(board.scene, network, steps[step], board.colours[step]),
        "words": network.words,
        "faded": board.target if gone is not None and step >= gone else None,
        "controls": lesson_controls(board.settings, board.counts, lesson == "word", board.target is not None),
    }


def _working(board: Board, pick: list[str]) -> Data | None:
    network = board.walk.network
    if not pick or not set(pick) <= set(network.words):
        return None
    vertex, *other = map(network.words.index, pick)
    if not other:
        pairs = [[network.words[i], network.words[j]] for i, j in workings.triangles(network, vertex)]
        summary = f"k = {plural(int(network.degrees[vertex]), 'neighbour')}, and {plural(len(pairs), 'triangle')}"
        rows = _formulas(workings.coefficient_workings(network, vertex))
        return {"words": pick, "summary": summary, "triangles": pairs, "rows": rows, "directed": network.directed}
    table = workings.pair_table(board.counts, *pick)
    is_count = board.counts.counted and board.counts.counts is not None and network.target is None
    weight = table.o11[0] if table and is_count else network.undirected[[vertex]].toarray()[0, other[0]]
    return {
        "words": pick,
        "weight": float(f"{weight:.6g}"),
        "unit": "Count" if is_count else "Weight",
        "cells": table and [list(map(workings.number, each)) for each in workings.cells(table)],
        "rows": _formulas(workings.measure_workings(table)) if table else [],
    }


def _formulas(found: Sequence[workings.Working]) -> list[Data]:
    """MathML, which a browser draws with no script or font from elsewhere. No word of the user's is in it."""
    from latex2mathml.converter import convert

    return [
        {
            "title": each.title,
            "summary": each.summary,
            "math": [
                convert(part, display="block") for part in (each.formula, each.numbers and f"= {each.numbers}") if part
            ],
            "value": workings.number(each.value),
        }
        for each in found
    ]
