"""Reading clusters: Watset's lines, a sense inventory, or columns of word and cluster."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer import container
from wsi_explorer.arrays import offsets, shared_rows
from wsi_explorer.errors import FileError, plural
from wsi_explorer.files import StrPath, plain_name
from wsi_explorer.graph.contexts import Contexts
from wsi_explorer.graph.formats import cluster_columns, is_watset_line
from wsi_explorer.graph.table import read_table
from wsi_explorer.graph.word_graph import WordGraph

MAX_PAIRS = 100_000_000
_WEIGHTED = re.compile(r"\s*(.+?):[\d.e+-]+(?:,|\s|$)")
_GUARD = re.compile(r"^'(?=[=+@-])")  # what our own tables put before a formula's first sign


def read_clusters(path: StrPath, *, encoding: str = "utf-8") -> dict[str, list[str]]:
    """Each cluster's words, by its name. A word may be in several. An inventory's senses are named `word#cid`."""
    table = read_table(Path(path), encoding)
    rows = [[_GUARD.sub("", cell) for cell in table.row(row)] for row in range(len(table))]
    start, places = next(
        ((i + 1, found) for i, row in enumerate(rows[:5]) if (found := cluster_columns(row))), (0, None)
    )
    start = start or next((i for i, row in enumerate(rows[:5]) if sum(map(bool, row)) > 1), 0)  # below any title
    clusters: dict[str, dict[str, None]] = {}
    for number, row in enumerate(rows[start:], start):
        if len(row) > 2 and row[1].isdecimal() and (weighted := _WEIGHTED.findall(row[2])):
            name, words = f"{row[0]}#{row[1]}", [row[0], *weighted]
        elif places or len(row) == 2:
            word, name = (row[at] for at in places or (0, 1))
            words = [word]
        elif is_watset_line(row):
            name, words = row[0], row[2].split(", ")
        else:
            raise table.error(number, "a cluster needs an id, its size, and that many words with commas between them.")
        if not name or not all(words):
            raise table.error(number, "this row needs both a word and its cluster. Complete or remove it.")
        clusters.setdefault(name, {}).update(dict.fromkeys(words))
    return {name: list(words) for name, words in clusters.items()}


def read_cluster_graph(path: Path, encoding: str) -> WordGraph:
    """Join two words by the number of clusters that they share. The clusters are the graph's contexts."""
    clusters = read_clusters(path, encoding=encoding)
    if not 0 < sum(len(words) * (len(words) - 1) for words in clusters.values()) <= 2 * MAX_PAIRS:
        raise FileError(f"The clusters in {path.name} must join from 1 to {MAX_PAIRS:,} pairs of words.")
    graph = graph_of_sets(list(clusters.values()), list(clusters), "cluster", plain_name(path).name)
    return replace(
        graph, counted=False, notes=(f"Words are joined if they share one of {plural(len(clusters), 'cluster')}.",)
    )


def graph_of_sets(sets: Sequence[Sequence[str]], sources: Sequence[str], unit: str, name: str) -> WordGraph:
    """Count how many sets each two words share. Set i is context i, and has source i."""
    words = sorted({word for each in sets for word in each})
    ids = {word: vertex for vertex, word in enumerate(words)}
    rows = [sorted({ids[word] for word in each}) for each in sets]
    held = np.array([vertex for row in rows for vertex in row], np.int32)
    names = container.pack_lines(" ".join(source.split()) for source in sources)
    contexts = Contexts(offsets(list(map(len, rows))), held, np.arange(len(rows), dtype=np.int32), names, unit)
    incidence = csr_array((np.ones(len(held)), held, contexts.indptr), shape=(len(rows), len(words)))
    shared = shared_rows(incidence)
    return WordGraph.from_matrix(words, shared, name=name, counted=True, contexts=contexts)
