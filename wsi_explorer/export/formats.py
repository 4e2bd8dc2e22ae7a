"""The catalogue of formats that senses and entries are exported in."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from wsi_explorer.entries.entry import Entry
from wsi_explorer.entries.records import to_record
from wsi_explorer.errors import FileError, SettingsError, either
from wsi_explorer.evaluation.keys import key_lines
from wsi_explorer.export import dictionaries, gephi, groups, senses, spreadsheets
from wsi_explorer.export.pictures import draw_networks, network_picture
from wsi_explorer.export.reports import Report, Section
from wsi_explorer.export.sheets import Sheet
from wsi_explorer.files import plain_name
from wsi_explorer.graph.vocabulary import bare
from wsi_explorer.induction.result import Induction
from wsi_explorer.usages.grouping import Grouping


@dataclass(frozen=True)
class Format:
    suffix: str
    title: str
    purpose: str
    write: Callable[[Sequence[Sheet]], bytes]
    needs_usages: bool = False


def record(sheet: Sheet) -> dict[str, Any]:
    """An entry's record and origin, with what only a result knows."""
    whole = to_record(sheet.entry) | dict(sheet.entry.origin) | {"unassigned": sheet.unassigned}
    if isinstance(sheet.item, Entry):
        return whole
    own = senses.as_dict(sheet.item) if isinstance(sheet.item, Induction) else groups.as_dict(sheet.item)
    return (
        whole | own | {"senses": [first | second for first, second in zip(own["senses"], whole["senses"], strict=True)]}
    )


def _json_lines(sheets: Sequence[Sheet]) -> bytes:
    return "".join(json.dumps(record(sheet), ensure_ascii=False) + "\n" for sheet in sheets).encode()


def _json(sheets: Sequence[Sheet]) -> bytes:
    lines = _json_lines(sheets)
    return lines if len(sheets) == 1 else b"[" + lines.rstrip().replace(b"\n", b",\n") + b"]\n"


def _sections(sheet: Sheet) -> Iterator[Section]:
    yield Section(sheet.title, drawing=partial(draw_networks, [("", sheet.scene)]))
    for number, sense in enumerate(sheet.entry.senses, 1):
        edits = f"edited: {', '.join(sorted(sense.edits))}" if sense.edits else ""
        facts = " · ".join(filter(None, (sense.evidence, sense.wordnet and f"WordNet: {sense.wordnet}", edits)))
        paragraphs = [text for text in (sense.definition, ", ".join(map(bare, sense.words)), facts) if text]
        yield Section(f"{number}. {sense.label}", paragraphs, sense.examples, minor=True)
    if sheet.unassigned:
        yield Section("Unassigned", [", ".join(map(bare, sheet.unassigned))], minor=True)
    yield Section("Made with", [sheet.provenance], minor=True)


def _html(sheets: Sequence[Sheet]) -> bytes:
    sections = [section for sheet in sheets for section in _sections(sheet)]
    if len(sheets) > 1:
        return Report("Word senses", sections).as_html()
    table = spreadsheets.usage_rows(sheets) or list(spreadsheets.vertex_rows(sheets))
    every = Section("In full", table=[row[1:] for row in table])
    return Report(sheets[0].title, [replace(sections[0], heading=""), *sections[1:], every]).as_html()


def _text(sheets: Sequence[Sheet]) -> bytes:
    def one(sheet: Sheet) -> str:
        if isinstance(sheet.item, Entry):
            parts = (
                replace(s, paragraphs=[*s.paragraphs, *(f"e.g. {c}" for c in s.citations)]) for s in _sections(sheet)
            )
            return Report(sheet.title, list(parts)).as_text()
        return senses.as_text(sheet.item) if isinstance(sheet.item, Induction) else groups.as_text(sheet.item)

    return "\n".join(map(one, sheets)).encode()


def _key(sheets: Sequence[Sheet]) -> bytes:
    return "".join(key_lines(groups.key_of(s.item for s in sheets if isinstance(s.item, Grouping)))).encode()


def _table(delimiter: str) -> Callable[[Sequence[Sheet]], bytes]:
    """Groups of usages give a row a usage, and anything else a row a sense."""
    return lambda sheets: spreadsheets.as_delimited(
        spreadsheets.usage_rows(sheets) or spreadsheets.sense_rows(sheets), delimiter
    )


FORMATS = {
    "xlsx": Format(".xlsx", "Excel", "Spreadsheets", spreadsheets.workbook),
    "csv": Format(".csv", "CSV", "Spreadsheets", _table(",")),
    "tsv": Format(".tsv", "TSV", "Spreadsheets", _table("\t")),
    "dmlex": Format(".xml", "DMLex XML", "Dictionary systems", dictionaries.dmlex),
    "nvh": Format(".nvh", "NVH", "Dictionary systems", dictionaries.nvh),
    "svg": Format(".svg", "SVG", "Papers", partial(network_picture, form="svg")),
    "pdf": Format(".pdf", "PDF", "Papers", partial(network_picture, form="pdf")),
    "png": Format(".png", "PNG", "Papers", partial(network_picture, form="png")),
    "tex": Format(".tex", "LaTeX table", "Papers", spreadsheets.latex),
    "html": Format(".html", "Web page", "Reading", _html),
    "text": Format(".txt", "Text", "Reading", _text),
    "graphml": Format(".graphml", "GraphML", "Gephi", gephi.graphml),
    "gexf": Format(".gexf", "GEXF", "Gephi", gephi.gexf),
    "json": Format(".json", "JSON", "Data", _json),
    "jsonl": Format(".jsonl", "JSON Lines", "Data", _json_lines),
    "inventory": Format(".tsv", "Inventory", "Data", spreadsheets.inventory),
    "key": Format(".key", "Key", "Data", _key, needs_usages=True),
}


def format_for(path: Path) -> str:
    suffix = plain_name(path).suffix.lower()
    for name, form in FORMATS.items():
        if form.suffix == suffix:
            return name
    suffixes = list(dict.fromkeys(form.suffix for form in FORMATS.values()))
    raise FileError(f"The name {path.name} does not say which format to write. End it in {either(suffixes)}.")


def exported(sheets: Sequence[Sheet], form: str) -> bytes:
    if form not in FORMATS:
        raise SettingsError(f"“{form}” is not a known format. Choose from {either(FORMATS)}.")
    if not sheets:
        raise SettingsError("There is nothing to export. Start an entry first.")
    if FORMATS[form].needs_usages and not all(isinstance(sheet.item, Grouping) for sheet in sheets):
        raise SettingsError("Only groups of usages can be written as a key. Choose another format.")
    return FORMATS[form].write(sheets)
