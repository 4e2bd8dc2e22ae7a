"""The commands for a lexicographer's word list and entries."""

from pathlib import Path
from typing import Any

import click

from wsi_explorer.api import entries as api
from wsi_explorer.cli.plumbing import (
    PATH,
    Reading,
    chosen_format,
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
    setting_options,
)
from wsi_explorer.entries.candidates import listed_words
from wsi_explorer.entries.project import DEFAULT, Project
from wsi_explorer.errors import EditError, either
from wsi_explorer.files import whole_text
from wsi_explorer.induction.settings import Settings


@click.command()
@click.argument("words", metavar="[WORD...]", nargs=-1)
@click.option("--project", default=DEFAULT, show_default=True, help="The project's name in the app.")
@format_option
@output_option
def entries(words: tuple[str, ...], project: str, form: str | None, output: Path | None) -> None:
    """Export the entries that were drafted in the app: some words', or all."""
    form, saved = chosen_format(form, output), Project(project)
    found = [entry for entry in saved.entries() if not words or entry.lemma in words]
    missing = set(words) - {entry.lemma for entry in found}
    if missing or not found:
        which = f"entry for {either(sorted(missing))}" if missing else "entries"
        raise EditError(f"The project “{project}” has no {which}. Start one in the app's Entry view.")
    export(found, form, output)


@click.command()
@graph_option
@reading_options
@click.option("--words", type=PATH, help="A file with a word on each line. [default: the commonest]")
@click.option("--commonest", type=click.IntRange(1), default=api.COMMONEST, show_default=True, help="How many to try.")
@output_option
@jobs_option
@setting_options(Settings)
def candidates(
    graph: Path | None,
    reading: Reading,
    words: Path | None,
    commonest: int,
    output: Path | None,
    jobs: int | None,
    **settings: Any,
) -> None:
    """List well-supported senses that WordNet lacks, the best first."""
    loaded = open_graph(graph, reading, output)
    listed = listed_words(whole_text(words)) if words else commonest
    with progress_bar("words") as progress:
        frame = api.candidates(loaded, listed, jobs=jobs or -1, progress=progress, **given(settings))
    emit_frame(frame, output)
