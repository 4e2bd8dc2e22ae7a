"""Everything that is drawn for a result, as columns of plain values."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wsi_explorer.arrays import Bools, Floats, Ints, ranks
from wsi_explorer.drawing.colours import PALETTE, UNASSIGNED, first_colours
from wsi_explorer.drawing.lettering import half_sizes, least_zooms, shortened
from wsi_explorer.drawing.packing import pack
from wsi_explorer.drawing.subjects import Subject
from wsi_explorer.network import arcs, edges

Columns = dict[str, Any]
Layer = dict[str, Columns]

MAX_EDGES = 700
MAX_HULLS = 40
LIFT = 10.0
"""How many pixels above its position the middle of each label lies, to clear the word's dot."""
_NAME_SIZE = 14.0
_ANGLES = np.linspace(0, 2 * np.pi, 40, endpoint=False)
_COMPASS = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


@dataclass(frozen=True, eq=False)
class Scene:
    subject: Subject
    colours: Sequence[int]
    positions: Floats
    """Of the words, then of the names of the senses in `named`."""
    boxes: Floats
    """Their labels' half-sizes, in pixels."""
    font_sizes: Floats
    home: Ints
    """The sense that each word is drawn in, or -1."""
    named: Ints
    size: float
    """The units that a label's pixel was given room for."""

    @classmethod
    def of(cls, subject: Subject, colours: Sequence[int] | None = None) -> "Scene":
        n, home = len(subject.texts), homes(subject.members, len(subject.texts))
        housed = np.unique(home[home >= 0])
        disc = np.where(home >= 0, np.searchsorted(housed, home), -1)

        standing = np.argsort(np.argsort(-subject.importance, kind="stable"))
        font_sizes = np.where(home < 0, 11.0, np.round(12 + 5 * np.exp(-standing / 10)))
        boxes = half_sizes(list(map(shortened, subject.texts)), font_sizes)
        named = np.arange(min(len(subject.names), MAX_HULLS))
        name_boxes = half_sizes([_name(subject, s) for s in named.tolist()], np.full(len(named), _NAME_SIZE), bold=True)

        headed = named[np.isin(named, housed)]
        middles = np.array([subject.bearings[home == sense].mean(axis=0) for sense in headed]).reshape(-1, 2)
        room = np.vstack([boxes + np.array([1, 4]), name_boxes[headed] + 3])
        discs = np.append(disc, np.searchsorted(housed, headed))
        placed, size = pack(np.vstack([subject.bearings, middles]), room, discs)
        names = np.array([placed[subject.members[sense]].mean(axis=0) for sense in named.tolist()]).reshape(-1, 2)
        placed[:, 1] -= (LIFT - 3) * size  # what was packed is the label and the dot below it
        names[headed] = placed[n:]
        return cls(
            subject,
            first_colours(len(subject.members)) if colours is None else colours,
            np.vstack([placed[:n], names]),
            np.vstack([boxes, name_boxes]),
            np.append(font_sizes, np.full(len(named), _NAME_SIZE)),
            home,
            named,
            size,
        )

    def showing(self, subject: Subject, colours: Sequence[int], vertices: Ints | None = None) -> "Scene":
        """Other senses on the same positions. `vertices` says which of this scene's words the subject has."""
        at = np.arange(len(self.home)) if vertices is None else vertices
        boxes, sizes = self.boxes[at], self.font_sizes[at]
        return Scene(
            subject, colours, self.positions[at], boxes, sizes, homes(subject.members, len(at)), at[:0], self.size
        )

    def everything(self) -> Layer:
        """The whole picture. Of a dense network's edges, each word's strongest are drawn."""
        source, target, weight = arcs(self.subject.matrix)
        strongest = np.lexsort((-weight, source))
        standing = np.empty(len(source), np.int64)
        standing[strongest] = ranks(source)
        standing = np.minimum(standing, standing[np.lexsort((source, target))])
        once = np.flatnonzero(source < target)
        drawn = once[np.lexsort((-weight[once], standing[once]))[:MAX_EDGES]]
        source, target = source[drawn], target[drawn]
        within = (self.home[source] == self.home[target]) & (self.home[source] >= 0)
        lines = self.lines(source, target, weight[drawn], np.where(within, self.home[source], -1), 0.2)
        return self._layer(
            np.ones(len(self.home), np.bool_), np.arange(min(len(self.subject.members), MAX_HULLS)), lines
        )

    def around_word(self, vertex: int) -> Layer:
        """A word's edges, and the edges that close its triangles."""
        matrix = self.subject.matrix
        shown = matrix[[vertex]].toarray()[0] > 0
        shown[vertex] = True
        return self._part(shown, np.empty(0, np.int64), vertex)

    def of_edge(self, ends: Sequence[int]) -> Layer:
        return self._part(np.isin(np.arange(len(self.home)), ends), np.empty(0, np.int64), ends[0])

    def of_sense(self, sense: int) -> Layer:
        shown = np.isin(np.arange(len(self.home)), self.subject.members[sense])
        return self._part(shown, np.array([sense]), None)

    def _part(self, shown: Bools, senses: Ints, centre: int | None) -> Layer:
        source, target, weight = edges(self.subject.matrix)
        own = (source == centre) | (target == centre)
        drawn = np.flatnonzero(shown[source] & shown[target])
        drawn = drawn[np.lexsort((weight[drawn], own[drawn]))[-3 * MAX_EDGES :]]
        sense = senses[0] if centre is None else self.home[centre]
        lines = self.lines(source[drawn], target[drawn], weight[drawn], np.full(len(drawn), sense), 0.3)
        lines["colour"] = np.where(own[drawn], "#1F2937", lines["colour"])
        lines["alpha"] = np.where(own[drawn], 0.55, lines["alpha"])
        return self._layer(shown, senses, lines, centre)

    def _layer(self, shown: Bools, senses: Ints, lines: Columns, first: int | None = None) -> Layer:
        words = np.flatnonzero(shown)
        return {
            "hulls": self.hulls(senses, first is None and not shown.all()),
            "edges": lines,
            "dots": self._dots(words),
            "labels": self._labels(words, senses[senses < len(self.named)], first),
        }

    def paint(self, senses: Ints, ink: bool = False) -> Any:
        paints = [PALETTE[colour][ink] for colour in self.colours]
        return np.array([*paints, UNASSIGNED[ink]])[senses]

    def hulls(self, senses: Ints, whole: bool) -> Columns:
        """A rounded convex outline of the words that lie in each sense; of all its words if none does."""
        outlines, filled = [], []
        senses = senses[np.array([len(self.subject.members[sense]) > 0 for sense in senses.tolist()], np.bool_)]
        for sense in senses.tolist():
            inside = np.flatnonzero(self.home == sense)
            filled.append(len(inside) > 0)
            inside = inside if len(inside) and not whole else self.subject.members[sense]
            inside = np.append(inside, len(self.home) + sense) if sense < len(self.named) else inside
            reach = self.boxes[inside] * self.size
            farthest = np.argmax(self.positions[inside] @ _COMPASS + reach @ np.abs(_COMPASS), axis=0)
            corners = self.positions[inside][farthest] + np.sign(_COMPASS.T + 1e-9) * (reach[farthest] - 5 * self.size)
            outlines.append(corners + self.size * (15 * _COMPASS.T + (0, LIFT - 3)))
        return {
            "xs": [outline[:, 0] for outline in outlines],
            "ys": [outline[:, 1] for outline in outlines],
            "colour": self.paint(senses),
            "alpha": np.where(filled, 0.1, 0.0),
            "sense": senses,
        }

    def lines(self, source: Ints, target: Ints, weight: Floats, sense: Ints, alpha: float) -> Columns:
        strength = np.searchsorted(np.sort(weight), weight) / max(1, len(weight))
        (x0, y0), (x1, y1) = self.positions[source].T, self.positions[target].T
        return {
            "x0": x0, "y0": y0, "x1": x1, "y1": y1, "source": source, "target": target,
            "width": 0.6 + 1.4 * strength**3,
            "colour": self.paint(sense),
            "alpha": np.full(len(weight), alpha),
        }  # fmt: skip

    def _dots(self, words: Ints) -> Columns:
        """A word's dot has a slice for each of its first six senses."""
        slices = [
            (vertex, sense, 2 * np.pi * i / len(senses), 2 * np.pi * (i + 1) / len(senses))
            for vertex in words.tolist()
            for senses in [self.subject.memberships[vertex][:6] or [-1]]
            for i, sense in enumerate(senses)
        ]
        vertex, sense, start, end = np.array(slices).reshape(-1, 4).T
        vertex, sense = vertex.astype(np.int64), sense.astype(np.int64)
        return {
            "x": self.positions[vertex, 0],
            "y": self.positions[vertex, 1],
            "start": start + np.pi / 2,
            "end": end + np.pi / 2,
            "radius": np.where(end - start < 6, 5.5, np.where(sense < 0, 2.2, 3.0)),
            "colour": self.paint(sense),
            "vertex": vertex,
        }

    def _labels(self, words: Ints, senses: Ints, first: int | None) -> Columns:
        """Names matter most, then words by their tie to the target, then the names of senses with no place."""
        words = words[np.array([bool(self.subject.texts[word]) for word in words.tolist()], np.bool_)]
        order = np.lexsort((-self.subject.importance[words], self.home[words] < 0, words != first))
        words = words[order]
        items = np.append(len(self.home) + senses, words)
        is_name = np.arange(len(items)) < len(senses)
        sense = np.append(senses, self.home[words])
        homeless = is_name & ~np.isin(sense, self.home) & (len(senses) > 1)
        return {
            "x": self.positions[items, 0],
            "y": self.positions[items, 1],
            "text": [_name(self.subject, s) for s in senses]
            + [shortened(self.subject.texts[w]) for w in words.tolist()],
            "size": self.font_sizes[items],
            "style": np.where(is_name, "bold", np.where(sense < 0, "italic", "normal")),
            "colour": np.where(is_name | (sense < 0), self.paint(sense, ink=True), "#1F2937"),
            "half_width": self.boxes[items, 0],
            "least_zoom": least_zooms(self.positions[items], self.boxes[items], np.argsort(homeless, kind="stable")),
            "vertex": np.where(is_name, -1, items),
            "sense": sense,
        }


def homes(members: Sequence[Ints], size: int) -> Ints:
    """A word in several senses lies in the smallest, so that as many as possible have a place."""
    home = np.full(size, -1)
    for sense in sorted(range(len(members)), key=lambda s: (s < MAX_HULLS, -len(members[s]), -s)):
        home[members[sense]] = sense
    return home


def _name(subject: Subject, sense: int) -> str:
    return shortened(f"{sense + 1}  {subject.names[sense]}")
