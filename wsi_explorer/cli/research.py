"""The commands for checking senses before publishing them."""

from pathlib import Path
from typing import Any

import click

from wsi_explorer.api import research
from wsi_explorer.api.words import induce
from wsi_explorer.cli.plumbing import (
    PATH,
    Reading,
    check_output,
    emit,
    emit_frame,
    given,
    graph_option,
    open_graph,
    output_option,
    progress_bar,
    reading_options,
    say,
    setting_options,
)
from wsi_explorer.errors import SettingsError
from wsi_explorer.evaluation.checking import CheckSettings
from wsi_explorer.export.canvas import PICTURES
from wsi_explorer.induction.settings import Settings
from wsi_explorer.options import options

_format_option = click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text", help="For standard output."
)
_report_option = click.option(
    "-o", "--output", type=PATH, help="Write a report: .html, .txt or .json; or its figures: .pdf, .svg or .png."
)
_clusters_option = click.option("--clusters", type=PATH, help="A file of clusters or gold senses.")


def _report(found: research.Saveable, form: str, output: Path | None) -> None:
    if output:
        found.save(output)
    else:
        emit([found.content("txt" if form == "text" else form).decode()], None)


@click.command()
@click.argument("word")
@graph_option
@reading_options
@click.option(
    "--with",
    "changes",
    metavar="SETTING=VALUE",
    multiple=True,
    help="What differs on the second side. It may be repeated.",
)
@click.option("--with-graph", type=PATH, help="The second side's graph.")
@_clusters_option
@click.option("--all-algorithms", is_flag=True, help="Instead, print a table of every algorithm's agreement.")
@_format_option
@_report_option
@setting_options(Settings)
def compare(
    word: str,
    graph: Path | None,
    reading: Reading,
    changes: tuple[str, ...],
    with_graph: Path | None,
    clusters: Path | None,
    all_algorithms: bool,
    form: str,
    output: Path | None,
    **settings: Any,
) -> None:
    """Compare a word's senses under two settings, in two graphs, or with imported clusters."""
    if sum(map(bool, (changes or with_graph, clusters, all_algorithms))) != 1 or not all(
        "=" in each for each in changes
    ):
        raise SettingsError(
            "Give one comparison: --with algorithm=mcl or --with-graph FILE; --clusters FILE; or --all-algorithms."
        )
    check_output(output, clusters, with_graph)
    first = induce(open_graph(graph, reading, output), word, **given(settings))
    if all_algorithms:
        with progress_bar("algorithms") as progress:
            frame = research.compare_algorithms(first, progress).reset_index()
        return emit_frame(frame, output)
    changed = {
        name.lstrip("-").replace("-", "_"): value for name, _, value in (each.partition("=") for each in changes)
    }
    other = (
        Settings.of(**given(settings)).changed(**{"threshold": None} if "measure" in changed else {}).changed(**changed)
    )
    second = clusters or induce(open_graph(with_graph, {}) if with_graph else first.graph, word, **other.to_dict())
    return _report(research.compare(first, second), form, output)


@click.command()
@click.argument("word")
@graph_option
@reading_options
@_clusters_option
@_format_option
@_report_option
@setting_options(CheckSettings)
@setting_options(Settings)
def check(
    word: str,
    graph: Path | None,
    reading: Reading,
    clusters: Path | None,
    form: str,
    output: Path | None,
    **settings: Any,
) -> None:
    """Say how stable each of a word's senses is, and whether it beats chance."""
    check_output(output, clusters)
    own = given({name: settings.pop(name) for name in options(CheckSettings)})
    result = induce(open_graph(graph, reading, output), word, **given(settings))
    say(*result.notices)
    with progress_bar("runs") as progress:
        found = research.check(result, clusters, progress=progress, **own)
    _report(found, form, output)


@click.command()
@click.argument("word")
@graph_option
@reading_options
@output_option
@setting_options(Settings)
def sweep(word: str, graph: Path | None, reading: Reading, output: Path | None, **settings: Any) -> None:
    """Print a word's senses, coverage and largest component by threshold, or draw them to .svg, .pdf or .png."""
    result = induce(open_graph(graph, reading, output), word, **given(settings))
    if output and output.suffix.lower()[1:] in PICTURES:
        return research.chart(result, "sweep").save(output)
    frame = research.sweep(result).reset_index()
    return emit_frame(frame, output)
