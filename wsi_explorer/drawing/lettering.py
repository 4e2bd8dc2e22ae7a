"""The room that labels need, and the zoom at which each has it."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wsi_explorer.arrays import Floats, Ints, kernel

FONT = "Helvetica, Arial, Liberation Sans, sans-serif"
MAX_LENGTH = 32
_PADDING = 3.0
_EMS = dict.fromkeys("ijl'|", 0.24) | dict.fromkeys("ftI .,:;!/", 0.29) | dict.fromkeys("r-()", 0.34)
_EMS |= dict.fromkeys("mM", 0.84) | dict.fromkeys("W@%", 1.0) | {"w": 0.73}


def shortened(text: str) -> str:
    return text if len(text) <= MAX_LENGTH else text[: MAX_LENGTH - 1] + "…"


@lru_cache(maxsize=20_000)
def _ems(text: str) -> float:
    """A text's width in Helvetica, erring on the wide side."""

    def other(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF" or letter == "…":
            return 1.05
        return (0.56 if letter.isascii() else 0.68) + 0.2 * letter.isupper()

    return sum(_EMS.get(letter) or other(letter) for letter in text)


def half_sizes(texts: Sequence[str], font_sizes: Floats, bold: bool = False) -> Floats:
    """Half the width and half the height of each label, in pixels."""
    widths = np.array([_ems(text) for text in texts]) * font_sizes * (1.1 if bold else 1)
    return np.column_stack([widths / 2 + _PADDING, 0.56 * font_sizes])


def least_zooms(positions: Floats, boxes: Floats, order: Ints) -> Floats:
    """The fewest pixels to a unit at which each label is clear of every visible label before it in `order`.

    A renderer shows the labels whose figure is at most its own scale, and no two of them overlap.
    """
    zooms = np.zeros(len(order))
    zooms[order] = _least_zooms(positions[order], boxes[order])
    return zooms


@kernel
def _least_zooms(at: Floats, boxes: Floats) -> Floats:
    zooms = np.zeros(len(at))
    for a in range(len(at)):
        for b in range(a):
            clear = min(
                (boxes[a, 0] + boxes[b, 0]) / (abs(at[a, 0] - at[b, 0]) + 1e-3),
                (boxes[a, 1] + boxes[b, 1]) / (abs(at[a, 1] - at[b, 1]) + 1e-3),
            )
            if clear > zooms[b]:  # otherwise b only appears once the two have parted
                zooms[a] = max(zooms[a], clear)
    return zooms
