"""Opening a graph from whatever the user has."""

import os
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from wsi_explorer.errors import FileError, SettingsError
from wsi_explorer.files import DATA, StrPath
from wsi_explorer.graph.formats import format_of
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.graph.wsi_file import read_wsi

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

GraphSource: TypeAlias = "WordGraph | StrPath | nx.Graph[Any] | pd.DataFrame | None"

_IF_TEXT = "If the file is running text, make a graph from it with `build`."


@cache
def built_in() -> WordGraph:
    return read_wsi(DATA / "english-nouns.wsi.gz", checked_up_to=0)


def load(
    source: GraphSource = None, *, language: str | None = None, encoding: str = "utf-8", fingerprint: str | None = None
) -> WordGraph:
    """Open a graph: the built-in one, a file in any graph format, a networkx graph or a frame of edges.

    `language` is a code such as "de", for labels from that language's wordnet. `encoding` is for a text file
    that is neither UTF-8 nor marked as UTF-16. With `fingerprint`, a graph that has another is refused.
    """
    graph = _graph(source, encoding)
    check_fingerprint(graph.name, graph.fingerprint, fingerprint)
    return replace(graph, language=language_code(language)) if language else graph


def check_fingerprint(name: str, found: str, wanted: str | None) -> None:
    if wanted not in (None, found):
        raise FileError(
            f"{name} differs from the input that these settings were copied from (fingerprint {found}, not {wanted}), "
            "so the senses may differ. Leave the fingerprint out to go on."
        )


def language_code(language: str) -> str:
    """The "pt" of "pt-BR"."""
    code = re.split("[-_]", language.strip().lower())[0]
    if not re.fullmatch("[a-z]{2,3}", code):
        raise SettingsError(f"“{language}” is not a language's code. Give one such as en, de or fr.")
    return code


def _graph(source: GraphSource, encoding: str) -> WordGraph:
    if source is None:
        return built_in()
    if isinstance(source, WordGraph):
        return source
    if isinstance(source, str | os.PathLike):
        return replace(read_graph(path := Path(source).expanduser(), encoding), path=path.resolve())

    import networkx as nx
    import pandas as pd

    from wsi_explorer.graph.exchange import from_frame, from_networkx

    if isinstance(source, nx.Graph):
        return from_networkx(source)
    if isinstance(source, pd.DataFrame):
        return from_frame(source)
    raise FileError(f"A {type(source).__name__} is not a graph. Give a path, a networkx graph or a DataFrame.")


def graph_file(path: Path) -> Path:
    """The path itself; or for a folder of Leipzig files, its list of words."""
    return next(iter(sorted(path.glob("*-words.txt*"))), path) if path.is_dir() else path


def read_graph(path: Path, encoding: str, form: str | None = None, **vector_options: Any) -> WordGraph:
    """Each reader is imported only when it is needed, so that opening a `.wsi` file loads nothing else."""
    path = graph_file(path)
    match form or format_of(path):
        case "wsi":
            return read_wsi(path)
        case "leipzig":
            from wsi_explorer.graph.leipzig import read_leipzig

            return read_leipzig(path, encoding)
        case "vectors":
            from wsi_explorer.graph.vectors import read_vectors

            return read_vectors(path, encoding, **vector_options)
        case "clusters":
            from wsi_explorer.graph.cluster_lists import read_cluster_graph

            return read_cluster_graph(path, encoding)
        case "graphml" | "gexf" | "node-link" as form:
            from wsi_explorer.graph.exchange import read_with_networkx

            return read_with_networkx(path, encoding, form)
        case "edges" | "text" | "table" as form:
            from wsi_explorer.graph.edge_list import read_edge_list

            try:
                return read_edge_list(path, encoding)
            except FileError as error:
                raise FileError(f"{error} {_IF_TEXT}" if form != "edges" else error) from None
        case form:
            raise FileError(f"{path.name} is a corpus ({form}), not a graph. Make a graph from it with `build`.")
