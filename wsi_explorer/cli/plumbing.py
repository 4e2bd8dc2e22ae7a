"""What the commands share: options made from settings, output, progress and errors."""

import codecs
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import click

from wsi_explorer.api.entries import save
from wsi_explorer.drawing.subjects import Result
from wsi_explorer.entries.entry import Entry
from wsi_explorer.errors import FileError, WsiError
from wsi_explorer.export.formats import FORMATS, exported, format_for
from wsi_explorer.export.sheets import Sheet
from wsi_explorer.export.tables import delimited
from wsi_explorer.files import plain_name, writing
from wsi_explorer.graph.loading import load
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.settings import algorithm_options
from wsi_explorer.options import AUTO, Option, options
from wsi_explorer.parallel import Progress
from wsi_explorer.usages.settings import usage_options

if TYPE_CHECKING:
    import pandas as pd

F = TypeVar("F", bound=Callable[..., Any])
Reading = dict[str, str]

PATH = click.Path(path_type=Path)
graph_option = click.option(
    "--graph", type=PATH, help="A .wsi file, an edge list or another graph file. The default is built in."
)
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
output_option = click.option("-o", "--output", type=PATH, help="Write to this file.")
format_option = click.option(
    "--format", "form", type=click.Choice(list(FORMATS)), help="[default: as -o's extension says, or text]"
)
jobs_option = click.option("--jobs", type=click.IntRange(1), help="How many processes to use. [default: one a core]")


class Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except WsiError as error:
            raise click.ClickException(str(error)) from None


def reading_options(command: F) -> F:
    """Adds the options for reading an input, and passes them on together as `reading`."""

    @click.option("--encoding", help="The file's encoding, if not UTF-8.")
    @click.option("--language", help="The language, such as de, if the file does not say.")
    @click.option("--fingerprint", help="Stop if the input's fingerprint is another.")
    @wraps(command)
    def with_reading(*arguments: Any, **others: Any) -> Any:
        reading = given({name: others.pop(name) for name in ("encoding", "language", "fingerprint")})
        return command(*arguments, reading=reading, **others)

    return cast(F, with_reading)


def _flag(declared: Option, help: str) -> Callable[[F], F]:
    """Values stay text and are None when absent: checking them is the settings' job."""
    flag = declared.name.replace("_", "-")
    if declared.kind is bool:
        return click.option(f"--{flag}/--no-{flag}", default=None, help=help)
    return click.option(f"--{flag}", metavar={str: "NAME", int: "N", float: "X"}[declared.kind], help=help)


def _explained(declared: Option) -> str:
    choices = f" One of: {', '.join(declared.choices)}." if declared.choices else ""
    return f"{declared.help}{choices} [default: {AUTO if declared.default is None else declared.default}]"


def setting_options(settings: type, names: Iterable[str] | None = None, **defaults: object) -> Callable[[F], F]:
    """An option for each of a dataclass's settings, and for each algorithm's if it has an algorithm."""
    declared = [options(settings)[name] for name in names or options(settings)]
    declared = [replace(option, default=defaults.get(option.name, option.default)) for option in declared]
    flags = [(option, _explained(option)) for option in declared]
    if any(option.name == "algorithm" for option in declared):
        owned = usage_options() if "method" in options(settings) else algorithm_options()
        for users in owned.values():
            texts = (f"{algorithm}: {_explained(option)}" for algorithm, option in users.items())
            flags.append((next(iter(users.values())), " ".join(texts)))

    def decorate(command: F) -> F:
        for option, help in reversed(flags):
            command = _flag(option, help)(command)
        return command

    return decorate


def given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def say(*messages: str) -> None:
    for message in filter(None, messages):
        click.echo(message, err=True)


def check_output(output: Path | None, *inputs: Path | None) -> None:
    if output and output.exists() and any(path and path.exists() and output.samefile(path) for path in inputs):
        raise FileError(f"{output} is the input itself. Choose another name for the output.")


def open_graph(path: Path | None, reading: Reading, output: Path | None = None) -> WordGraph:
    graph = load(path, **reading)
    check_output(output, path)
    if not graph.counted or graph.contexts is None:  # a built graph's notes were shown when it was built
        say(*graph.notes)
    return graph


def table_lines(header: Sequence[str], rows: Iterable[Sequence[object]], output: Path | None) -> Iterator[str]:
    """With commas for a `.csv` file, and otherwise with tabs."""
    return delimited(chain([header], rows), "," if output and plain_name(output).suffix.lower() == ".csv" else "\t")


def emit_frame(frame: "pd.DataFrame", output: Path | None) -> None:
    emit(table_lines(list(frame.columns), frame.itertuples(index=False, name=None), output), output)


def emit(pieces: Iterable[str], output: Path | None) -> None:
    """Write UTF-8 to standard output, or to a file whole or not at all."""
    if output is None:
        sys.stdout.buffer.writelines(piece.encode() for piece in pieces)
        sys.stdout.flush()
        return
    with writing(output) as stream:
        if output.suffix.lower() == ".csv":
            stream.write("\ufeff".encode())  # without it Excel does not read UTF-8
        for piece in pieces:
            stream.write(piece.encode())


def chosen_format(form: str | None, output: Path | None) -> str:
    """On standard output, JSON is one object a line."""
    return (form or format_for(output)) if output else {"json": "jsonl", None: "text"}.get(form, form or "")


def export(items: Iterable[Entry | Result], form: str, output: Path | None) -> None:
    if output:
        save(items, output, form)
    else:
        sys.stdout.buffer.write(exported(list(map(Sheet, items)), form).removeprefix(codecs.BOM_UTF8))
        sys.stdout.flush()


@contextmanager
def progress_bar(unit: str) -> Iterator[Progress]:
    from tqdm import tqdm

    with tqdm(
        unit=f" {unit}",
        delay=1,
        mininterval=0.1 if sys.stderr.isatty() else 5,
        bar_format=None if unit else "{l_bar}{bar}| {elapsed}",
    ) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance
