"""Tables of vertices and senses, and their delimited text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from wsi_explorer.induction.inventory import InventorySense
from wsi_explorer.induction.result import SCOPES, Induction

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

INVENTORY_COLUMNS = ("word", "cid", "cluster", "isas")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def vertex_columns(result: Induction) -> dict[str, Any]:
    """For each vertex: its senses' labels, its weight to the target, its degree and its coefficients."""
    senses = [tuple(result.senses[sense].label for sense in senses) for senses in result.memberships]
    return {"senses": senses, **result.columns}


def vertex_frame(result: Induction) -> "pd.DataFrame":
    import pandas as pd

    frame = pd.DataFrame(vertex_columns(result), index=pd.Index(result.network.words, name="word"))
    frame = frame.take((-result.network.ties).argsort(kind="stable"))
    frame.attrs["coefficients"] = SCOPES[result.settings.scope]
    return frame


def to_networkx(result: Induction) -> "nx.Graph[str]":
    import networkx as nx

    network = result.network
    graph: nx.Graph[str] = nx.DiGraph() if network.directed else nx.Graph()
    graph.graph.update(word=result.word, coefficients=SCOPES[result.settings.scope])
    columns = vertex_columns(result)
    columns["senses"] = ["; ".join(labels) for labels in columns["senses"]]  # GraphML has no lists
    plain = {name: values if name == "senses" else values.tolist() for name, values in columns.items()}
    graph.add_nodes_from((word, {name: plain[name][i] for name in plain}) for i, word in enumerate(network.words))
    arcs = network.matrix.tocoo()
    ends = ([network.words[vertex] for vertex in end] for end in (arcs.row, arcs.col))
    graph.add_weighted_edges_from(zip(*ends, arcs.data.tolist(), strict=True))
    return graph


def inventory_row(sense: InventorySense) -> tuple[str, int, str, str]:
    """A row of `INVENTORY_COLUMNS`, as SenseGram writes it."""
    cluster = ", ".join(f"{word}:{weight:.6g}" for word, weight in zip(sense.words, sense.weights, strict=True))
    return sense.word, sense.number, cluster, sense.hypernym


def cluster_lines(clusters: Iterable[Sequence[str]]) -> Iterator[str]:
    """Watset's format, which has no quoting."""
    for number, words in enumerate(clusters, 1):
        yield f"{number}\t{len(words)}\t{_cell(', '.join(words))}\n"


def delimited(rows: Iterable[Sequence[object]], delimiter: str = "\t") -> Iterator[str]:
    """Each row as a line. Text that a spreadsheet would run as a formula gets an apostrophe."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=delimiter, lineterminator="\n")
    for row in rows:
        writer.writerow(map(_cell, row))
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.9g}"
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
