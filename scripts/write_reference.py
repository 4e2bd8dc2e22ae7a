"""Write docs/reference.md from the catalogues, the commands and the public functions."""

import inspect
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import click

import wsi_explorer as wsi
from wsi_explorer.association import MEASURES
from wsi_explorer.cli import main
from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.cohesion import COEFFICIENTS
from wsi_explorer.corpus.settings import BuildSettings
from wsi_explorer.evaluation.checking import CheckSettings
from wsi_explorer.evaluation.evaluating import Protocol
from wsi_explorer.induction.settings import algorithm_options
from wsi_explorer.options import Option, options
from wsi_explorer.usages.settings import METHODS, UsageSettings, usage_options

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
GROUPS = {
    "Senses": wsi.Settings,
    "Usages": UsageSettings,
    "Building": BuildSettings,
    "Evaluating": Protocol,
    "Checking": CheckSettings,
}
COMMON = ("graph", "encoding", "language", "fingerprint", "output", "jobs")
CLASSES = (wsi.Result, wsi.Groups, wsi.WordGraph, wsi.Entry, wsi.Project, wsi.Check, wsi.Comparison)
INSIDE = {"from_matrix", "edges_from", "edges_among", "memberships", "columns", "words_held", "word_graph", "content"}
INSIDE |= {"scenes", "names", "including", "set_candidates", "items", "citation", "language", "graph", "word"}
PUBLIC_FIELDS = {"word", "settings", "senses", "unassigned", "notices", "concordance", "name", "fingerprint", "notes"}
PUBLIC_FIELDS |= {"lemma", "pos", "discarded", "note", "origin", "folder", "p", "first", "second", "language"}


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [list(header), *([cell.replace("|", "\\|") for cell in row] for row in rows)]
    lines.insert(1, ["---"] * len(lines[0]))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def default(option: Option) -> str:
    return "auto" if option.default is None else str(option.default).lower()


def allowed(option: Option) -> str:
    if option.choices:
        return "see below" if isinstance(option.choices, Mapping) else ", ".join(option.choices)
    if option.kind in (int, float):
        return f"from {option.low:g}" + f" to {option.high:.10g}" * (option.high < float("inf"))
    return "true, false" if option.kind is bool else "text"


def catalogue(entries: Mapping[str, Any]) -> str:
    def own(entry: Any) -> str:
        declared = options(entry.parameters).values() if hasattr(entry, "parameters") else ()
        return "".join(f"<br>`{o.name}` ({default(o)}; {allowed(o)}): {o.help}" for o in declared)

    return table(
        ("Name", "What it does", "Source"), ((f"`{n}`", e.summary + own(e), e.citation) for n, e in entries.items())
    )


def flag(option: click.Parameter) -> str:
    choices = f" ({', '.join(option.type.choices)})" if isinstance(option.type, click.Choice) else ""
    return f"`{', '.join(option.opts)}`{choices} {getattr(option, 'help', '') or ''}".strip()


def commands() -> Iterator[tuple[str, str]]:
    settings = {name for group in GROUPS.values() for name in options(group)} | {*algorithm_options(), *usage_options()}
    for name, command in {"": main, **main.commands}.items():
        names = {each.name for each in command.params}
        arguments = [
            each.make_metavar(click.Context(command)) for each in command.params if isinstance(each, click.Argument)
        ]
        flags = [
            each for each in command.params if isinstance(each, click.Option) and each.name not in {*settings, *COMMON}
        ]
        groups = [title for title, group in GROUPS.items() if names >= set(options(group))]
        some = [f"`--{each}`" for each in options(wsi.Settings) if each in names and not groups]
        taken = [f"Settings: {', '.join(groups or some)}."] * bool(groups or some)
        yield (
            f"`{' '.join(('wsi-explorer', name, *arguments)).strip()}`",
            "<br>".join([command.help or "", *map(flag, flags), *taken]),
        )


def described(name: str, member: Any) -> tuple[str, str]:
    function = getattr(member, "func", getattr(member, "fget", member))
    text = " ".join((inspect.getdoc(function) or "").partition(">>>")[0].split())
    if function is not member:
        return f"`{name}`", text
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(member).parameters.values()
        if each.name != "self"
    ]
    return f"`{name}{inspect.Signature(parameters)}`", text


def members(owner: type) -> Iterator[tuple[str, str]]:
    for name, member in inspect.getmembers_static(owner):
        is_code = inspect.isfunction(member) or hasattr(member, "func") or isinstance(member, property)
        if is_code and not name.startswith("_") and (name not in INSIDE or (owner, name) == (wsi.Groups, "graph")):
            yield described(name, member)


def page() -> str:
    common = [flag(each) for each in main.commands["inventory"].params if each.name in COMMON]
    parts = ["# Reference", "`scripts/write_reference.py` writes this page from the code.", "## Commands"]
    parts += [
        table(("Command", "What it does"), commands()),
        "Where they apply:\n\n" + "\n".join(f"- {each}" for each in common),
    ]
    parts += ["## Settings", "`min_size` in Python and in the address is `--min-size` on the command line."]
    for title, group in GROUPS.items():
        rows = ((f"`{o.name}`", default(o), allowed(o), o.help) for o in options(group).values())
        parts += [f"### {title}", table(("Setting", "Default", "Values", "Meaning"), rows)]
    catalogues = {
        "Edge weights": MEASURES,
        "Algorithms": ALGORITHMS,
        "Methods for usages": METHODS,
        "Coefficients": COEFFICIENTS,
    }
    for title, entries in catalogues.items():
        parts += [f"## {title}", catalogue(entries)]
    functions = (described(name, each) for name in wsi.__all__ if inspect.isfunction(each := getattr(wsi, name)))
    parts += ["## Python", "After `import wsi_explorer as wsi`. Every error that a user can cause is a `wsi.WsiError`."]
    parts += [table(("Function", "What it does"), functions)]
    for owner in CLASSES:
        fields = ", ".join(f"`{name}`" for name in owner.__dataclass_fields__ if name in PUBLIC_FIELDS)
        parts += [f"### `{owner.__name__}`", f"Fields: {fields}.", table(("Member", "What it gives"), members(owner))]
    fields = ", ".join(f"`{name}`" for name in wsi.Sense.__dataclass_fields__)
    return "\n\n".join([*parts, f"A `Sense` has {fields}."]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
