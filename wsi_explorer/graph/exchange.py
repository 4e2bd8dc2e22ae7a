"""Graphs from networkx objects and pandas frames."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from wsi_explorer.arrays import Floats
from wsi_explorer.errors import FileError
from wsi_explorer.graph.edge_list import roles
from wsi_explorer.graph.rows import Rows, graph_from_rows
from wsi_explorer.graph.word_graph import WordGraph

if TYPE_CHECKING:
    import networkx as nx


def from_networkx(graph: "nx.Graph[Any]") -> WordGraph:
    """Vertices are named by `str`. An edge with no `weight` weighs 1."""
    words = _words(graph)
    if len(set(words)) < len(words):
        clash = Counter(words).most_common(1)[0][0]
        raise FileError(f"Two vertices of the networkx graph are both spelled “{clash}”. Rename one.")
    index = {node: i for i, node in enumerate(graph)}
    edges = list(graph.edges(data="weight", default=1))
    rows = Rows(
        words,
        np.array([index[edge[0]] for edge in edges], np.int64),
        np.array([index[edge[1]] for edge in edges], np.int64),
        _numbers(pd.Series([edge[2] for edge in edges], dtype=object)),
        lambda row: f"The edge {edges[row][0]!r}–{edges[row][1]!r}",
    )
    name = str(graph.name or "networkx graph")
    return graph_from_rows(rows, name=name, directed=graph.is_directed(), keep_unjoined=True)


def from_frame(frame: pd.DataFrame) -> WordGraph:
    """Columns are found as in an edge list."""
    if frame.shape[1] < 2:
        raise FileError("A frame of edges needs two columns of words and, if you like, one of weights.")
    source, target, weight, counted = roles([str(name) for name in frame.columns])
    ends = frame.iloc[:, [source, target]]
    if (missing := ends.isna().any(axis=1).to_numpy()).any():
        raise FileError(
            f"Row {frame.index[int(missing.argmax())]} of the frame lacks a word. If it is one like “null” or “NA”, "
            "read the file with keep_default_na=False, or give its path to wsi.load."
        )
    codes, words = pd.factorize(ends.to_numpy(object).ravel())
    rows = Rows(
        _words(words),
        codes[::2],
        codes[1::2],
        None if weight is None else _numbers(frame.iloc[:, weight]),
        lambda row: f"Row {frame.index[row]} of the frame",
    )
    return graph_from_rows(rows, name="data frame", counted=counted)


def _words(names: Iterable[object]) -> list[str]:
    return [unicodedata.normalize("NFC", str(name)) for name in names]


def _numbers(cells: "pd.Series[Any]") -> Floats:
    return pd.to_numeric(cells, errors="coerce").to_numpy(float, na_value=np.nan)
