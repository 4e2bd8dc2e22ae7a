"""What the screen has for senses of words and for groups of usages alike, as plain data for the browser."""

from wsi_explorer.app.controls import controls
from wsi_explorer.app.view import Data, citation_data
from wsi_explorer.drawing.colours import PALETTE
from wsi_explorer.drawing.scene import Scene
from wsi_explorer.drawing.subjects import Result

_CARDS_WITH_EXAMPLES = 15


def common_data(result: Result, scene: Scene) -> Data:
    return {
        "word": result.word,
        "remarks": [remark for remark in (result.advice, *result.notices) if remark],
        "controls": controls(result),
        "picture": scene.everything(),
        "words": scene.subject.items,
        "memberships": scene.subject.memberships,
        "senses": [_card(result, number, colour) for number, colour in enumerate(scene.colours)],
    }


def _card(result: Result, number: int, colour: int) -> Data:
    sense = result.senses[number]
    examples = (1 if sense.evidence.unit == "list" else 2) * (number < _CARDS_WITH_EXAMPLES)
    return {
        "label": sense.label,
        **paint_data(colour),
        "words": sense.words,
        "share": sense.evidence.share,
        "kind": sense.evidence.kind,
        "evidence": sense.evidence.origin,
        "examples": list(map(citation_data, result.examples(number, examples))),
    }


def paint_data(colour: int) -> Data:
    return dict(zip(("colour", "ink"), PALETTE[colour], strict=True))
