"""Graphs from networkx, the formats that it reads, and pandas frames."""

import io
import json
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from lxml import etree

from wsi_explorer.arrays import Floats
from wsi_explorer.errors import FileError
from wsi_explorer.files import plain_name, whole_text
from wsi_explorer.graph.edge_list import roles
from wsi_explorer.graph.rows import Rows, graph_from_rows
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.graph.xml import read_xml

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


def read_with_networkx(path: Path, encoding: str, form: str) -> WordGraph:
    """GraphML, GEXF or node-link JSON. Vertices are named by their labels, if each has its own."""
    import networkx as nx

    try:
        if form == "node-link":
            data = json.loads(whole_text(path, encoding))
            graph = nx.node_link_graph(data, edges="links" if "links" in data else "edges")
        else:  # through our own parser first, which is the one that deals with entities
            xml = io.BytesIO(etree.tostring(read_xml(path)))
            graph = nx.read_graphml(xml) if form == "graphml" else nx.read_gexf(xml)
    except (nx.NetworkXException, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise FileError(f"{path.name} is not valid {form} ({error}). Export it again.") from None
    for key in ("label", "name"):
        labels = nx.get_node_attributes(graph, key)
        if len(set(map(str, labels.values()))) == len(graph):
            graph = nx.relabel_nodes(graph, {node: str(label) for node, label in labels.items()})
            break
    for _, _, data in graph.edges(data=True):
        data.setdefault("weight", data.get("Weight", data.get("value", 1)))
    graph.name = plain_name(path).name
    return from_networkx(graph)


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
