"""Graphs from the user's own files."""

import math
import os
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from wsi_explorer.association import MEASURES, STORED_EXTREMES, WeightedGraph
from wsi_explorer.corpus.settings import BuildSettings
from wsi_explorer.errors import FileError
from wsi_explorer.files import StrPath, plain_name
from wsi_explorer.graph.formats import GRAPHS, format_of
from wsi_explorer.graph.loading import graph_file, language_code, load, read_graph
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.graph.wsi_file import read_wsi, write_wsi
from wsi_explorer.options import parse
from wsi_explorer.parallel import Progress, Workers, silent


def build(
    inputs: StrPath | Iterable[StrPath],
    output: StrPath | None = None,
    *,
    name: str | None = None,
    jobs: int = -1,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **settings: object,
) -> WordGraph:
    """Build a graph from corpus files or folders of them, and save it if `output` names a `.wsi` file.

    A file in another graph format is simply opened, and saved likewise. `pos` and `stop_words` may be lists.
    """
    paths = [Path(each).expanduser() for each in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)]
    listed = {
        key: ",".join(value) or "none" for key, value in settings.items() if isinstance(value, list | tuple | set)
    }
    chosen = BuildSettings(**parse(BuildSettings, settings | listed))
    chosen = replace(chosen, language=chosen.language and language_code(chosen.language))
    path = None if output is None else _checked(Path(output).expanduser())
    if (source := _graph_among(paths, chosen)) is not None:
        if (form := chosen.format or format_of(source)) == "wsi":
            read_wsi(source, checked_up_to=math.inf)
        graph = read_graph(source, chosen.encoding, form, max_words=chosen.max_words, progress=progress)
        graph = load(replace(graph, name=name or graph.name), language=chosen.language)
        if path:
            for measure in STORED_EXTREMES:
                if not MEASURES[measure].unavailable(graph):
                    WeightedGraph(graph, measure).extremes()
            write_wsi(graph, path)
        return graph

    from wsi_explorer.corpus.building import build_graph
    from wsi_explorer.corpus.documents import corpus_files

    files = corpus_files(paths)
    name = name or plain_name(path or paths[0].resolve()).stem
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = path or Path(folder, "graph.wsi")
        build_graph(files, path, name, chosen, Workers(jobs, scheduler), progress or silent)
        return read_wsi(path)


def _checked(output: Path) -> Path:
    if plain_name(output).suffix.lower() != ".wsi":
        raise FileError(f"A built graph's name ends in .wsi, and {output.name} does not. Try {output.stem}.wsi.")
    if not output.parent.is_dir():
        raise FileError(f"{output} cannot be written: there is no folder {output.parent}.")
    return output


def _graph_among(paths: Sequence[Path], settings: BuildSettings) -> Path | None:
    """The input, if it is a graph: one file, or one that comes with companions, as Leipzig's and ours do."""
    if settings.format is not None:
        return paths[0] if settings.format in GRAPHS and paths else None
    if settings.relation or settings.target:
        return None
    for path in map(graph_file, paths[:4]):
        with suppress(FileError):  # reported when the file is read
            form = format_of(path)
            if (form in ("leipzig", "wsi") and not path.name.endswith(".sentences")) or (
                form in GRAPHS and len(paths) == 1
            ):
                return path
    return None


def read_clusters(path: StrPath, *, encoding: str = "utf-8") -> dict[str, list[str]]:
    """Each cluster's words, by its name: from Watset's lines, an inventory, or columns of word and cluster."""
    from wsi_explorer.graph import cluster_lists

    return cluster_lists.read_clusters(path, encoding=encoding)
