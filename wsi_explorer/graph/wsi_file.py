"""Saving and opening `.wsi` graphs."""

from pathlib import Path
from typing import Any

from wsi_explorer import container
from wsi_explorer.errors import FileError
from wsi_explorer.graph.contexts import Contexts
from wsi_explorer.graph.vocabulary import Vocabulary
from wsi_explorer.graph.word_graph import WordGraph

_DETAILS = ("name", "grand_total", "fingerprint", "directed", "counted", "language")
_MATRIX = ("indptr", "indices", "given", "totals")
_WORDS = ("text", "starts", "search_order")
_CONTEXTS = ("indptr", "words", "source", "source_names")


def write_wsi(graph: WordGraph, path: Path) -> None:
    meta = {name: getattr(graph, name) for name in (*_DETAILS, "notes", "extremes")}
    arrays = {name: getattr(graph, name) for name in _MATRIX}
    arrays |= {f"words.{name}": getattr(graph.words, name) for name in _WORDS}
    if graph.counts is not None:
        meta["counts"] = "given" if graph.counts is graph.given else "counts"
        arrays[meta["counts"]] = graph.counts
    if graph.contexts is not None:
        meta["context_unit"] = graph.contexts.unit
        arrays |= {f"contexts.{name}": getattr(graph.contexts, name) for name in _CONTEXTS}
    container.write(path, meta, arrays)


def read_wsi(path: Path) -> WordGraph:
    meta, arrays = container.read(path)
    try:
        contexts = None
        if "context_unit" in meta:
            parts = {name: arrays[f"contexts.{name}"] for name in _CONTEXTS}
            contexts = Contexts(**parts, unit=meta["context_unit"])
        stored: dict[str, Any] = {name: meta[name] for name in _DETAILS} | {name: arrays[name] for name in _MATRIX}
        return WordGraph(
            **stored,
            words=Vocabulary(*(arrays[f"words.{name}"] for name in _WORDS)),
            counts=arrays[meta["counts"]] if "counts" in meta else None,
            contexts=contexts,
            notes=tuple(meta["notes"]),
            extremes={name: (low, high) for name, (low, high) in meta["extremes"].items()},
        )
    except KeyError:
        raise FileError(f"{path.name} does not hold a whole graph. Copy or build it again.") from None
