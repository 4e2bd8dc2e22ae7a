"""Two sets of senses on one set of positions, in matching colours."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, Ints, groups
from wsi_explorer.drawing.colours import PALETTE
from wsi_explorer.drawing.packing import HEIGHT, WIDTH
from wsi_explorer.drawing.scene import Scene, homes
from wsi_explorer.drawing.subjects import Subject
from wsi_explorer.evaluation.agreement import Comparison, Side
from wsi_explorer.graph.vocabulary import bare


def matched_colours(comparison: Comparison, first: list[int]) -> list[int]:
    """The second side's colours: its counterpart's for a matched sense, and the least used for any other."""
    colours = {second: first[sense] for sense, second in comparison.matches}
    uses = np.bincount(np.array(first, np.int64), minlength=len(PALETTE))
    for sense in range(len(comparison.second.senses)):
        if sense not in colours:
            colours[sense] = int(uses.argmin())
            uses[colours[sense]] += 1
    return [colours[sense] for sense in sorted(colours)]


def with_senses(subject: Subject, side: Side) -> Subject:
    """A subject's vertices under another side's senses."""
    return replace(subject, members=side.members(subject.items), names=list(side.senses))


def paired_scenes(
    comparison: Comparison, first: Subject, second: Subject | None, colours: list[int]
) -> tuple[Scene, Scene]:
    """`second` is None for imported clusters, which are drawn over the first side's edges."""
    drawn = set(first.items)
    is_words = all(first.texts)
    added = [item for item in comparison.second.items if item not in drawn] if is_words else []
    items, n = [*first.items, *added], len(first.items)
    index, own = {item: i for i, item in enumerate(items)}, comparison.second.items if is_words else ()

    bearings = np.vstack([first.bearings, np.zeros((len(added), 2))])
    importance = np.append(_standing(first.importance), np.zeros(len(added)))
    if second and own:
        at = np.array([index[item] for item in own], np.int64)
        importance[at] = np.maximum(importance[at], _standing(second.importance))
        bearings[at[at >= n]] = second.bearings[at >= n]
    indptr = np.pad(first.matrix.indptr, (0, len(added)), "edge")
    matrix = csr_array((first.matrix.data, first.matrix.indices, indptr), shape=(len(items),) * 2)
    both = Subject(items, [*first.texts, *map(bare, added)], matrix, importance, bearings, [], [])
    layout = _layout(both, *(homes(side.members(items), len(items)) for side in (comparison.first, comparison.second)))

    def scene(side: Side, edges: csr_array | None, paints: list[int]) -> Scene:
        at = np.array([index[item] for item in side.items if item in index], np.int64)
        texts, shown = [both.texts[i] for i in at.tolist()], [items[i] for i in at.tolist()]
        part = Subject(
            shown, texts, matrix[at][:, at] if edges is None else edges, importance[at], bearings[at], [], []
        )
        return layout.showing(with_senses(part, side), paints, at)

    other = second.matrix if second and is_words else None
    return scene(comparison.first, None, colours), scene(comparison.second, other, matched_colours(comparison, colours))


def _layout(both: Subject, first: Ints, second: Ints) -> Scene:
    """Words that share a sense on both sides lie together, and such groups lie by the rest of their first sense."""
    first = first.copy()
    for words in groups(second):
        placed = first[words][first[words] >= 0]
        first[words[first[words] < 0]] = np.bincount(placed).argmax() if len(placed) else first.max() + 1
    coarse = Scene.of(replace(both, members=groups(first)))
    cells = groups(np.where(first < 0, -1, first * (second.max(initial=0) + 2) + second + 1))
    middle = np.array([WIDTH, HEIGHT]) / 2
    return Scene.of(replace(both, members=cells, bearings=(coarse.positions - middle) / (0.75 * middle)))


def _standing(importance: Floats) -> Floats:
    """Weights differ in scale between graphs, and ranks do not."""
    return np.asarray(1 / (1 + np.argsort(np.argsort(-importance, kind="stable"))))
