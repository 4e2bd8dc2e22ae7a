"""Saving and opening `.wsi` graphs. Their sentences lie in a file beside them, which need not be shared."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from wsi_explorer import container
from wsi_explorer.container import Writable
from wsi_explorer.errors import FileError
from wsi_explorer.files import plain_name, writing
from wsi_explorer.graph.contexts import Contexts
from wsi_explorer.graph.vocabulary import Vocabulary
from wsi_explorer.graph.word_graph import WordGraph

_DETAILS = ("name", "grand_total", "fingerprint", "directed", "counted", "language", "relation", "focus")
_MATRIX = ("indptr", "indices", "given", "totals")
_WORDS = ("text", "starts", "search_order")
_INDEX = ("indptr", "words", "source", "source_names", "holders_indptr", "holders")
_QUICKLY_CHECKED = 20_000_000
_TEXT = ("text", "text_starts")


def sentences_path(path: Path) -> Path:
    return path.with_name(plain_name(path).with_suffix(".sentences").name)


def write_wsi(graph: WordGraph, path: Path) -> None:
    details = {name: getattr(graph, name) for name in (*_DETAILS, "notes", "extremes")}
    matrix = {name: getattr(graph, name) for name in _MATRIX}
    if graph.counts is not None:
        details["counts"] = "given" if graph.counts is graph.given else "counts"
        matrix[details["counts"]] = graph.counts
    details["context_unit"] = graph.contexts.unit if graph.contexts else ""
    index, text = (
        {name: array for name in names if (array := getattr(graph.contexts, name, None)) is not None}
        for names in (_INDEX, _TEXT)
    )
    write_arrays(path, details, graph.words, matrix, index, text)


def write_arrays(
    path: Path, details: dict[str, Any], words: Vocabulary, matrix: Writable, index: Writable, text: Writable
) -> None:
    """Neither file replaces an earlier one until both are complete."""
    arrays = {**matrix, **{f"words.{name}": getattr(words, name) for name in _WORDS}}
    arrays |= {f"contexts.{name}": array for name, array in index.items()}
    with ExitStack() as drafts:
        container.write_to(drafts.enter_context(writing(path)), details, arrays)
        if text:
            stream = drafts.enter_context(writing(sentences_path(path)))
            container.write_to(stream, {"graph": _stamp(details["fingerprint"], index)}, text)


def _stamp(fingerprint: str, index: Writable) -> list[object]:
    """What ties a file of sentences to its graph."""
    return [fingerprint, container.checksum(index["indptr"]), container.checksum(index["source"])]


def read_wsi(path: Path, checked_up_to: float = _QUICKLY_CHECKED) -> WordGraph:
    """A graph with no more arcs and occurrences than `checked_up_to` is checked for damage throughout."""
    meta, arrays = container.read(path)
    try:
        stored: dict[str, Any] = {name: meta[name] for name in _DETAILS} | {name: arrays[name] for name in _MATRIX}
        index = {name: arrays[f"contexts.{name}"] for name in _INDEX if f"contexts.{name}" in arrays}
        parts: dict[str, Any] = index and index | _sentences(path, _stamp(meta["fingerprint"], index))
        graph = WordGraph(
            **stored,
            words=Vocabulary(*(arrays[f"words.{name}"] for name in _WORDS)),
            counts=arrays[meta["counts"]] if "counts" in meta else None,
            contexts=Contexts(**parts, unit=meta["context_unit"]) if parts else None,
            notes=tuple(meta["notes"]),
            extremes={name: (low, high) for name, (low, high) in meta["extremes"].items()},
        )
        size = len(graph.indices) + (len(graph.contexts.words) if graph.contexts else 0)
        if size <= checked_up_to and not _is_sound(graph):
            raise ValueError
    except (KeyError, TypeError, ValueError, AttributeError, IndexError):
        raise FileError(f"{path.name} does not hold a whole graph. Copy or build it again.") from None
    return graph


def _is_sound(graph: WordGraph) -> bool:
    """Kernels do not check their indices, so a stray one could bring the server down."""

    def divides(starts: Any, rows: int, whole: Any) -> bool:
        return (
            starts.shape == (rows + 1,)
            and (starts[0], starts[-1]) == (0, len(whole))
            and within(np.diff(starts), 2**62)
        )

    def within(values: Any, end: float, kinds: str = "iu") -> bool:
        return (
            values.ndim == 1
            and values.dtype.kind in kinds
            and bool(0 <= values.min(initial=0) <= values.max(initial=0) < end)
        )

    n, words, contexts = len(graph), graph.words, graph.contexts
    weights = [each for each in (graph.given, graph.counts) if each is not None]
    sound = (
        all(isinstance(text, str) for text in (graph.name, graph.fingerprint, graph.language or "", *graph.notes))
        and divides(graph.indptr, n, graph.indices) and within(graph.indices, n)
        and all(each.shape == graph.indices.shape and within(each, np.inf, "iuf") for each in weights)
        and graph.totals.shape == (n,) and within(graph.totals, np.inf, "f") and 0 < graph.grand_total < np.inf
        and divides(words.starts, n, words.text) and words.search_order.shape == (n,) and within(words.search_order, n)
        and bool(words.text.tobytes().decode()) and not (words.text[words.starts[:-1]] >> 6 == 2).any()
        and (graph.focus is None or words.find(graph.focus) is not None)
    )  # fmt: skip
    if not sound or contexts is None:
        return sound
    return (
        divides(contexts.indptr, len(contexts), contexts.words) and within(contexts.words, n)
        and within(contexts.source, len(container.unpack_lines(contexts.source_names)))
        and (contexts.holders is None or divides(contexts.holders_indptr, n, contexts.holders))
        and (contexts.holders is None or within(contexts.holders, len(contexts)))
        and (contexts.text is None or divides(contexts.text_starts, len(contexts), contexts.text))
    )  # fmt: skip


def _sentences(path: Path, stamp: list[object]) -> dict[str, Any]:
    if not sentences_path(path).is_file():
        return {}
    meta, arrays = container.read(sentences_path(path))
    return {name: arrays[name] for name in _TEXT} if meta["graph"] == stamp else {}
