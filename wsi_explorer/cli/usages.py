"""The commands for a word's usages."""

from pathlib import Path
from typing import Any

import click

from wsi_explorer.api import usages as api
from wsi_explorer.cli.plumbing import (
    PATH,
    Reading,
    check_output,
    chosen_format,
    emit,
    export,
    format_option,
    given,
    output_option,
    progress_bar,
    reading_options,
    say,
    setting_options,
)
from wsi_explorer.errors import SettingsError
from wsi_explorer.evaluation.tasks import RANDOM_CLUSTERS, TASKS
from wsi_explorer.export import groups
from wsi_explorer.export import scores as report
from wsi_explorer.graph.wsi_file import write_wsi
from wsi_explorer.usages.settings import UsageSettings


@click.command()
@click.argument("inputs", metavar="INPUT...", type=PATH, nargs=-1, required=True)
@click.option("--word", help="The word, if the input is a corpus or has several.")
@reading_options
@format_option
@output_option
@click.option("--save-graph", type=PATH, help="Also write one word's stand-ins, or nearby words, as a .wsi graph.")
@setting_options(UsageSettings)
def usages(
    inputs: tuple[Path, ...],
    word: str | None,
    reading: Reading,
    form: str | None,
    output: Path | None,
    save_graph: Path | None,
    **settings: Any,
) -> None:
    """Group the occurrences of words by sense: from a concordance, a task's files, or any corpus with --word."""
    check_output(output, *inputs)
    form = chosen_format(form, output)
    UsageSettings.of(**given(settings))
    concordances = api.read_usages(inputs, word, **reading)
    if save_graph and (len(concordances) > 1 or save_graph.suffix != ".wsi"):
        raise SettingsError("--save-graph needs a name that ends in .wsi, and one word. Choose it with --word.")
    results: list[api.Groups] = []
    with progress_bar("usages") as progress:
        total, done = sum(map(len, concordances)), 0
        for each in concordances:
            results.append(api.cluster_usages(each, progress=lambda n, _: progress(done + n, total), **given(settings)))
            progress(done := done + len(each), total)
    for result in results:
        advice = result.advice if len(results) == 1 else ""
        say(*(f"{result.word}: {note}" for note in (*result.concordance.notes, *result.notices, advice) if note))
    export(results, form, output)
    if form == "text" and not output and (tagged := [each for each in results if each.concordance.has_gold]):
        scores = api.score(tagged, groups.gold_of([each.concordance for each in tagged]))
        emit(["\n", report.as_text(scores)], None)
    if save_graph:
        write_wsi(results[0].graph(), save_graph)


@click.command()
@click.argument("key", type=PATH)
@click.option("--gold", type=PATH, required=True, help="The gold key, or a file of usages with their senses.")
@click.option(
    "--task", type=click.Choice(TASKS), default=TASKS[0], show_default=True, help="Whose conventions to follow."
)
@click.option("--mapping", type=PATH, help="A key, or a folder of mapping*.key files, for supervised recall.")
@click.option(
    "--random",
    type=click.IntRange(1, 10**6),
    multiple=True,
    default=RANDOM_CLUSTERS,
    show_default=True,
    help="The number of clusters in a random baseline. It may be repeated.",
)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def score(key: Path, gold: Path, task: str, mapping: Path | None, random: tuple[int, ...], form: str) -> None:
    """Score a key against gold senses, beside baselines."""
    scores = api.score(key, gold, task, mapping=mapping, random=random)
    say(*scores.notices)
    emit([report.as_json(scores) if form == "json" else report.as_text(scores)], None)
