"""The commands. Results go to standard output, and messages to standard error."""

import signal
import sys
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from wsi_explorer.api import building, graphs, vocabularies
from wsi_explorer.api.graphs import WHOLE_GRAPH_DEFAULTS, WHOLE_GRAPH_SETTINGS, cluster_words
from wsi_explorer.api.vocabularies import inventory_rows
from wsi_explorer.api.words import induce
from wsi_explorer.cli.plumbing import (
    PATH,
    Group,
    Reading,
    chosen_format,
    emit,
    emit_frame,
    export,
    format_option,
    given,
    graph_option,
    jobs_option,
    open_graph,
    output_option,
    progress_bar,
    reading_options,
    say,
    scheduler_option,
    setting_options,
    table_lines,
)
from wsi_explorer.corpus.settings import BuildSettings
from wsi_explorer.errors import UnknownWordError
from wsi_explorer.evaluation.evaluating import Protocol
from wsi_explorer.export import evaluation as report
from wsi_explorer.export.tables import INVENTORY_COLUMNS, cluster_lines
from wsi_explorer.files import whole_text
from wsi_explorer.graph.contexts import Example
from wsi_explorer.induction.ego import find_target
from wsi_explorer.induction.settings import Settings
from wsi_explorer.parallel import Workers
from wsi_explorer.version import __version__


@click.group(
    cls=Group,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@graph_option
@reading_options
@click.option("--word", help="The word to open on.")
@click.option("--port", type=click.IntRange(0, 65535), default=5006, help="The port to try first. [default: 5006]")
@click.option("--address", default="127.0.0.1", help="Where to listen. [default: 127.0.0.1, this computer only]")
@click.option("--shared", is_flag=True, help="Give each visitor their own entries. Any other --address implies it.")
@click.option("--no-browser", is_flag=True, help="Print the app's address without opening it.")
@click.version_option(__version__, prog_name="WSI Explorer")
@click.pass_context
def main(
    ctx: click.Context,
    graph: Path | None,
    reading: Reading,
    word: str | None,
    port: int,
    address: str,
    shared: bool,
    no_browser: bool,
) -> None:
    """Find the senses of a word in a graph of its neighbours. With no command, open the app."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that a half-written file is removed
    if ctx.invoked_subcommand:
        for name in (parameter.name or "" for parameter in ctx.command.params):
            if ctx.get_parameter_source(name) is ParameterSource.COMMANDLINE:
                raise click.UsageError(f"Put options such as --{name.replace('_', '-')} after the command.")
        return
    loaded = open_graph(graph, reading)
    if word is not None:
        find_target(loaded, word)

    from wsi_explorer.app.server import serve

    serve(loaded, word, address, port, shared, not no_browser, say)


@main.command()
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@graph_option
@reading_options
@format_option
@output_option
@setting_options(Settings)
def senses(
    words: tuple[str, ...], graph: Path | None, reading: Reading, form: str | None, output: Path | None, **settings: Any
) -> None:
    """Print the senses of some words."""
    form = chosen_format(form, output)
    loaded = open_graph(graph, reading, output)
    results = []
    for word in words:
        try:
            results.append(result := induce(loaded, word, **given(settings)))
        except UnknownWordError as error:
            say(f"Error: {error}")
            continue
        others = result.other_spellings and f"The graph also has {', '.join(result.other_spellings)}."
        say(*(f"{result.word}: {message}" for message in (others, *result.notices, result.advice) if message))
    if results:
        export(results, form, output)
    if len(results) < len(words):
        raise SystemExit(1)


@main.command()
@click.argument("graph", type=PATH)
@reading_options
@output_option
@setting_options(Settings, ("algorithm", "seed", *WHOLE_GRAPH_SETTINGS), **WHOLE_GRAPH_DEFAULTS)
def cluster(graph: Path, reading: Reading, output: Path | None, **settings: Any) -> None:
    """Cluster a whole graph. Each line is a cluster's id, size and words."""
    clusters, notices = cluster_words(open_graph(graph, reading, output), **given(settings))
    say(*notices)
    emit(cluster_lines(clusters), output)


@main.command()
@click.argument("graph", type=PATH)
@reading_options
@output_option
@setting_options(Settings, (*WHOLE_GRAPH_SETTINGS, "triplet"), **WHOLE_GRAPH_DEFAULTS)
@click.option("--percolation", is_flag=True, help="Instead, print how the graph falls apart as the cutoff rises.")
def coefficients(graph: Path, reading: Reading, output: Path | None, percolation: bool, **settings: Any) -> None:
    """Print every word's nine clustering coefficients."""
    measure = graphs.percolation if percolation else graphs.coefficients
    frame = measure(open_graph(graph, reading, output), **given(settings)).reset_index()
    emit_frame(frame, output)


@main.command()
@click.argument("inputs", metavar="INPUT...", type=PATH, nargs=-1, required=True)
@click.option("-o", "--output", type=PATH, required=True, help="The .wsi file to write.")
@click.option("--name", help="The graph's name in the app. [default: the file's]")
@jobs_option
@scheduler_option
@setting_options(BuildSettings)
def build(
    inputs: tuple[Path, ...], output: Path, name: str | None, jobs: int | None, scheduler: str | None, **settings: Any
) -> None:
    """Build a graph from text files or folders of them, or save another format's graph as .wsi."""
    if (listed := Path(settings["stop_words"] or "")).is_file():
        settings["stop_words"] = ",".join(whole_text(listed).split())
    with progress_bar("") as progress:
        graph = building.build(
            inputs, output, name=name, jobs=jobs or -1, scheduler=scheduler, progress=progress, **given(settings)
        )
    say(*graph.notes, f"Wrote {output}: {graph.summary}. Open it with: wsi-explorer --graph {output}")


@main.command()
@graph_option
@reading_options
@output_option
@jobs_option
@scheduler_option
@setting_options(Settings)
def inventory(
    graph: Path | None, reading: Reading, output: Path | None, jobs: int | None, scheduler: str | None, **settings: Any
) -> None:
    """Write the senses of every word, as a table in SenseGram's form."""
    loaded, chosen = open_graph(graph, reading, output), Settings.of(**given(settings))
    with progress_bar("words") as progress:
        emit(
            table_lines(
                INVENTORY_COLUMNS, inventory_rows(loaded, chosen, Workers(jobs or -1, scheduler), progress, say), output
            ),
            output,
        )


@main.command()
@graph_option
@reading_options
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@jobs_option
@setting_options(Protocol)
@setting_options(Settings)
def evaluate(graph: Path | None, reading: Reading, form: str, jobs: int | None, **settings: Any) -> None:
    """Score settings against WordNet, and on pseudowords."""
    loaded = open_graph(graph, reading)
    with progress_bar("words") as progress:
        result = vocabularies.evaluate(loaded, jobs=jobs or -1, progress=progress, **given(settings))
    emit([report.as_json(result) if form == "json" else report.as_text(result)], None)


@main.command()
@click.argument("word")
@click.argument("other", required=False)
@graph_option
@click.option("--limit", type=click.IntRange(1), default=20, help="The most to print. [default: 20]")
@output_option
def contexts(word: str, other: str | None, graph: Path | None, limit: int, output: Path | None) -> None:
    """Print the sentences or lists that hold a word, or two words, with their sources."""
    emit(table_lines(Example._fields, open_graph(graph, {}, output).examples(word, other, limit), output), output)
