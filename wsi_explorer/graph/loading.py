"""Opening a graph from whatever the user has."""

import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from wsi_explorer import container
from wsi_explorer.errors import FileError
from wsi_explorer.files import DATA, StrPath, plain_name
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.graph.wsi_file import read_wsi

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

GraphSource: TypeAlias = "WordGraph | StrPath | nx.Graph[Any] | pd.DataFrame | None"


@cache
def built_in() -> WordGraph:
    return read_wsi(DATA / "english-nouns.wsi.gz")


def load(source: GraphSource = None, *, encoding: str = "utf-8") -> WordGraph:
    """Open a graph: the built-in one, a `.wsi` file, an edge list, a networkx graph or a frame of edges.

    `encoding` is for an edge list that is neither UTF-8 nor marked as UTF-16.
    """
    if source is None:
        return built_in()
    if isinstance(source, WordGraph):
        return source
    if isinstance(source, str | os.PathLike):
        return _from_file(Path(source).expanduser(), encoding)

    import networkx as nx
    import pandas as pd

    from wsi_explorer.graph.exchange import from_frame, from_networkx

    if isinstance(source, nx.Graph):
        return from_networkx(source)
    if isinstance(source, pd.DataFrame):
        return from_frame(source)
    raise FileError(f"A {type(source).__name__} is not a graph. Give a path, a networkx graph or a DataFrame.")


def _from_file(path: Path, encoding: str) -> WordGraph:
    if plain_name(path).suffix.lower() == ".wsi" or container.is_container(path):
        return read_wsi(path)

    from wsi_explorer.graph.edge_list import read_edge_list

    return read_edge_list(path, encoding)
