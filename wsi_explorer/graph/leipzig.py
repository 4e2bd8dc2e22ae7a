"""Reading the Leipzig Corpora Collection's co-occurrences."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from wsi_explorer import files
from wsi_explorer.arrays import Floats, Ints
from wsi_explorer.errors import FileError
from wsi_explorer.graph.formats import LEIPZIG
from wsi_explorer.graph.rows import Rows, graph_from_rows
from wsi_explorer.graph.table import Table, read_table
from wsi_explorer.graph.word_graph import WordGraph


def read_leipzig(path: Path, encoding: str) -> WordGraph:
    """From either `*-words.txt` or `*-co_s.txt`; the other lies beside it. The weights are the file's significance."""
    found = LEIPZIG.fullmatch(files.plain_name(path).name)
    if not found:
        raise FileError(f"{path.name} is not named like a Leipzig file: NAME-words.txt or NAME-co_s.txt.")
    name, kinds = found[1], ("words", "co_n" if found[2] == "co_n" else "co_s", "sentences")
    words_file, pairs_file, sentences_file = (_beside(path, f"{name}-{kind}.txt") for kind in kinds)
    if not words_file or not pairs_file:
        raise FileError(
            f"A Leipzig graph needs both {name}-words.txt and {name}-{kinds[1]}.txt. Give the two together."
        )
    vocabulary, pairs = read_table(words_file, encoding), read_table(pairs_file, encoding)
    ids, frequency = (_numbers(vocabulary, column, 3) for column in (0, -1))
    spellings, (spelling,) = vocabulary.words(1)
    order = np.argsort(ids)

    def spelled(column: int) -> Ints:
        wanted = _numbers(pairs, column, 4)
        at = order[np.searchsorted(ids, wanted, sorter=order).clip(max=len(ids) - 1)]
        if (unknown := ids[at] != wanted).any():
            raise pairs.error(int(unknown.argmax()), f"this id is not in {words_file.name}. Is that file cut off?")
        return np.asarray(spelling[at], np.int64)

    rows = Rows(
        spellings, spelled(0), spelled(1), _numbers(pairs, 3, 4), lambda row: f"{pairs.name}, line {pairs.lines[row]}"
    )
    graph = graph_from_rows(rows, name=name, directed=kinds[1] == "co_n")
    sentences = (
        sum(1 for line in files.lines(sentences_file, encoding) if line.strip())
        if sentences_file
        else _stated_size(name)
    )
    if not sentences or graph.directed:
        return replace(graph, counts=None)
    counted = graph_from_rows(
        rows._replace(weights=_numbers(pairs, 2, 4) * (rows.weights != 0)), name=name, directed=False
    )
    totals = dict(zip(spellings, np.bincount(spelling, frequency).tolist(), strict=True))
    return replace(
        graph,
        counts=counted.given,
        totals=np.array([totals[word] for word in graph.words]),
        grand_total=float(sentences),
    )


def _beside(path: Path, name: str) -> Path | None:
    return next((each for suffix in ("", *files.COMPRESSED) if (each := path.with_name(name + suffix)).is_file()), None)


def _numbers(table: Table, column: int, width: int) -> Floats:
    numbers = table.numbers(column) if len(table.columns) >= width else np.full(len(table), np.nan)
    if (bad := np.isnan(numbers)).any():
        raise table.error(int(bad.argmax()), f"this row needs {width} columns, with numbers for ids and counts.")
    return numbers


def _stated_size(name: str) -> int:
    """The number of sentences that a name like deu_news_2020_100K gives."""
    found = re.search(r"_(\d+)([KM])$", name)
    return int(found[1]) * {"K": 10**3, "M": 10**6}[found[2]] if found else 0
