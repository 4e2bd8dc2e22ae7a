"""A graph of nearest neighbours from word vectors in word2vec's, fastText's or GloVe's text format."""

import unicodedata
from dataclasses import replace
from pathlib import Path

import numpy as np

from wsi_explorer import files
from wsi_explorer.arrays import Floats
from wsi_explorer.errors import FileError
from wsi_explorer.graph.rows import Rows, graph_from_rows
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.parallel import Progress

MAX_WORDS = 50_000
NEAREST = 100
_CELLS_AT_ONCE = 20_000_000


def read_vectors(path: Path, encoding: str, max_words: int = MAX_WORDS, progress: Progress | None = None) -> WordGraph:
    """Join each word to its 100 nearest, by cosine. Such files list the commonest words first."""
    words, vectors, notes = _vectors(path, encoding, max_words)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-30
    count = min(NEAREST, len(words) - 1)
    nearest, cosines = [], []
    for rows in np.array_split(np.arange(len(words)), len(words) ** 2 // _CELLS_AT_ONCE + 1):
        block = vectors[rows] @ vectors.T
        block[np.arange(len(rows)), rows] = -np.inf
        nearest.append(np.argpartition(block, -count, axis=1)[:, -count:].copy())
        cosines.append(np.take_along_axis(block, nearest[-1], axis=1))
        if progress:
            progress(int(rows[-1]) + 1, len(words))
    source, target = np.arange(len(words)).repeat(count), np.concatenate(nearest).ravel()
    weights = np.concatenate(cosines).ravel().astype(float).round(5)
    found = Rows(words, source[weights > 0], target[weights > 0], weights[weights > 0], lambda row: path.name)
    graph = graph_from_rows(found, name=files.plain_name(path).name, directed=False)
    return replace(graph, counts=None, notes=(f"Each word is joined to its {count} nearest, by cosine.", *notes))


def _vectors(path: Path, encoding: str, max_words: int) -> tuple[list[str], Floats, list[str]]:
    found: dict[str, Floats] = {}
    notes, size, repeats = [], 0, 0
    for number, line in enumerate(files.lines(path, encoding), 1):
        cells = line.strip(" \r\n").replace("\t", " ").split(" ")
        if cells == [""] or (not found and len(cells) == 2):  # blank, or the header
            continue
        if len(found) == max_words:
            notes.append(f"Only the first {max_words:,} words were read. To read more, build with a higher max_words.")
            break
        size = size or len(cells) - 1
        try:
            vector = np.array(cells[-size:], np.float32)
            if len(cells) <= size or not np.isfinite(vector).all():
                raise ValueError
        except ValueError:
            raise FileError(f"{path.name}, line {number}: each line needs a word and {size} numbers.") from None
        word = unicodedata.normalize("NFC", " ".join(cells[:-size]))
        repeats += word in found
        found.setdefault(word, vector)
    if len(found) < 2:
        raise FileError(f"{path.name} holds fewer than two word vectors.")
    return (
        list(found),
        np.array(list(found.values())),
        notes + [f"{repeats:,} repeated words were dropped."] * bool(repeats),
    )
