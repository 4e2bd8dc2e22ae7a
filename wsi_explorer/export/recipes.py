"""The Python, or the command, that gives a result again."""

import shlex
from typing import Any

from wsi_explorer.drawing.subjects import Result
from wsi_explorer.files import file_name
from wsi_explorer.graph.loading import built_in
from wsi_explorer.induction.result import Induction


def _settings(result: Result) -> dict[str, Any]:
    if isinstance(result, Induction):
        chosen = {name: getattr(result.settings, name) for name in ("measure", "threshold", "algorithm")}
        return chosen | {
            name: value
            for name, value in result.settings.differences().items()
            if name != "labels" or value != result.settings.changed(labels=None).chosen_for(result.graph).labels
        }
    return {"method": result.settings.method} | result.settings.differences()


def needed_file(result: Result, paths: bool) -> str:
    """The name of the file that the user must save beside the recipe, if it cannot name one where it lies."""
    if isinstance(result, Induction) and (result.graph is built_in() or (paths and result.graph.path)):
        return ""
    name, suffix = (result.graph.name, ".wsi") if isinstance(result, Induction) else (result.word, ".usages.jsonl")
    return file_name(name.removesuffix(".wsi"), suffix)


def _source(result: Result, paths: bool) -> tuple[str | None, dict[str, str]]:
    """The file, and the options to read it with. Its folder is named only if `paths` allows."""
    source = result.graph if isinstance(result, Induction) else result.concordance
    file = needed_file(result, paths) or getattr(source, "path", None)
    language = {"language": source.language} if file and source.language else {}
    return str(file) if file else None, language | {"fingerprint": source.fingerprint}


def as_python(result: Result, paths: bool = True) -> str:
    file, reading = _source(result, paths)

    def call(function: str, *arguments: str, **keywords: Any) -> str:
        return f"wsi.{function}({', '.join([*arguments, *(f'{name}={value!r}' for name, value in keywords.items())])})"

    if isinstance(result, Induction):
        lines = [f"graph = {call('load', *[repr(file)] * bool(file), **reading)}"]
        lines.append(f"result = {call('induce', 'graph', repr(result.word), **_settings(result))}")
    else:
        lines = [f"result = {call('cluster_usages', repr(file), repr(result.word), **reading, **_settings(result))}"]
    return "\n".join(("import wsi_explorer as wsi", "", *lines, "print(result)", ""))


def as_command(result: Result, paths: bool = True) -> str:
    file, reading = _source(result, paths)
    values = ({"graph": file} if isinstance(result, Induction) else {"word": result.word}) | reading | _settings(result)
    flags = [
        f"--{'no-' * (value is False)}{name.replace('_', '-')}"
        + ("" if isinstance(value, bool) else f"={shlex.quote(str(value))}")
        for name, value in values.items()
        if value is not None
    ]
    command, last = ("senses", result.word) if isinstance(result, Induction) else ("usages", file or "")
    return " ".join(("wsi-explorer", command, *flags, *["--"] * last.startswith("-"), shlex.quote(last)))
