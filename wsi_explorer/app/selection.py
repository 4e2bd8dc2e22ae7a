"""The part of the picture to bring forward, and the contexts behind it."""

from collections.abc import Sequence

import numpy as np

from wsi_explorer.app.view import Data, citation_data
from wsi_explorer.drawing.scene import Scene
from wsi_explorer.drawing.subjects import Result, drawn_usages
from wsi_explorer.errors import plural
from wsi_explorer.graph.vocabulary import bare
from wsi_explorer.induction.examples import Citation, contexts_with
from wsi_explorer.induction.result import Induction
from wsi_explorer.network import submatrix

_SHOWN = 30


def selection_data(
    result: Result, scene: Scene, word: str | None = None, sense: int | None = None, other: str | None = None
) -> Data | None:
    """For a sense, a vertex, or with `other` an edge; None if that is not on screen."""
    items = list(scene.subject.items)
    if sense is not None and 0 <= sense < len(result.senses):
        title = f"Best examples of “{result.senses[sense].label}”"
        return {"sense": sense, "picture": scene.of_sense(sense), **_contexts(title, result.examples(sense, _SHOWN))}
    if word not in items or other not in (None, *items):
        return None
    ends = [items.index(each) for each in (word, other) if each is not None]
    picture = scene.around_word(ends[0]) if other is None else scene.of_edge(ends)
    chosen = {"word": word, "other": other, "vertex": ends[0], "picture": picture}
    if isinstance(result, Induction):
        return chosen | {"detail": _detail(result, ends), **_behind(result, [items[end] for end in ends])}
    usages = drawn_usages(result)[ends].tolist()
    return chosen | {"detail": "", **_contexts("In full", list(map(result.citation, usages)))}


def _contexts(title: str, citations: Sequence[Citation]) -> Data:
    return {"title": title, "contexts": list(map(citation_data, citations))}


def _behind(result: Induction, words: list[str]) -> Data:
    if result.graph.contexts is None:
        return _contexts("", [])
    pair = words if words[1:] else [result.word, *words]
    count, citations = contexts_with(result.graph, result.word, pair, _SHOWN)
    unit = "noun list" if result.graph.contexts.unit == "list" else result.graph.contexts.unit
    first = f" (the first {_SHOWN})" * (count > _SHOWN)
    return _contexts(f"{plural(count, unit)} with {' and '.join(map(bare, pair))}{first}", citations)


def _detail(result: Induction, ends: list[int]) -> str:
    matrix = result.network.undirected
    row = matrix[ends[:1]].toarray()[0]
    if ends[1:]:
        return f"weight {row[ends[1]]:.4g}"
    k, triangles = np.count_nonzero(row), submatrix(matrix, row > 0).nnz // 2
    pairs = int(k * (k - 1) // 2)
    closed = f"; {triangles:,} of {plural(pairs, 'possible triangle')} ({triangles / pairs:.2f})" if pairs else ""
    return f"{plural(int(k), 'edge')} here{closed}"
