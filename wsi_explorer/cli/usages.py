"""The commands for a word's usages."""

import json
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import click

from wsi_explorer.api import usages as api
from wsi_explorer.cli.plumbing import (
    PATH,
    Reading,
    check_output,
    emit,
    given,
    output_option,
    progress_bar,
    reading_options,
    say,
    setting_options,
    table_lines,
)
from wsi_explorer.errors import FileError, SettingsError, either
from wsi_explorer.evaluation.keys import key_lines
from wsi_explorer.evaluation.tasks import RANDOM_CLUSTERS, TASKS
from wsi_explorer.export import groups
from wsi_explorer.export import scores as report
from wsi_explorer.files import plain_name
from wsi_explorer.graph.wsi_file import write_wsi
from wsi_explorer.usages.grouping import Grouping
from wsi_explorer.usages.settings import UsageSettings

_SUFFIXES = {".key": "key", ".txt": "text", ".json": "json", ".jsonl": "json", ".tsv": "tsv", ".csv": "tsv"}


@click.command()
@click.argument("inputs", metavar="INPUT...", type=PATH, nargs=-1, required=True)
@click.option("--word", help="The word, if the input is a corpus or has several.")
@reading_options
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "key", "json", "tsv"]),
    help="[default: as -o's extension says, or text]",
)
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
    if output and not form and not (form := _SUFFIXES.get(plain_name(output).suffix.lower())):
        raise FileError(f"The name {output.name} does not say which format to write. End it in {either(_SUFFIXES)}.")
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
    emit(_pieces(results, form or "text", output), output)
    if save_graph:
        write_wsi(results[0].graph(), save_graph)


def _pieces(results: Sequence[Grouping], form: str, output: Path | None) -> Iterable[str]:
    if form == "key":
        return key_lines(groups.key_of(results))
    if form == "tsv":
        return table_lines(groups.USAGE_COLUMNS, chain(*map(groups.usage_rows, results)), output)
    if form == "json":
        return (json.dumps(groups.as_dict(result), ensure_ascii=False) + "\n" for result in results)
    texts = list(map(groups.as_text, results))
    if tagged := [result for result in results if result.concordance.has_gold]:
        texts.append(report.as_text(api.score(tagged, groups.gold_of([result.concordance for result in tagged]))))
    return ["\n".join(texts)]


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
