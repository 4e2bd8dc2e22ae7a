"""An entry as JSON's plain values, and back."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wsi_explorer import files
from wsi_explorer.entries.entry import PARTS_OF_SPEECH, Entry, EntrySense
from wsi_explorer.entries.snapshots import subject_of_entry
from wsi_explorer.errors import FileError
from wsi_explorer.induction.examples import Citation

VERSION = 1
MARK = "wsi_explorer_entry"
_ORIGIN = ("word", "settings", "graph", "version", "vertices", "edges", "bearings")
_PLAIN = ("id", "label", "definition", "note", "share", "evidence", "wordnet", "similarity")


def to_record(entry: Entry) -> dict[str, Any]:
    """Without the origin, which is large and never changes."""

    def sense_record(sense: EntrySense) -> dict[str, Any]:
        lists = {"words": sense.words, "examples": list(map(vars, sense.examples))}
        marks = {"edits": sorted(sense.edits), "placed": sorted(sense.placed)}
        return {name: getattr(sense, name) for name in _PLAIN} | lists | marks

    return {
        MARK: VERSION,
        **{name: getattr(entry, name) for name in ("lemma", "pos", "language", "note", "last_id")},
        **{name: list(map(sense_record, getattr(entry, name))) for name in ("senses", "discarded")},
        "seen": sorted(entry.seen),
    }


def from_record(record: Mapping[str, Any], revision: int = 0) -> Entry:
    def example(text: str, source: str, keyword: list[int] | None, cues: list[list[int]]) -> Citation:
        spans = [(int(start), int(end)) for start, end in [keyword or (0, 0), *cues]]
        return Citation(_string(text), _string(source), spans[0] if keyword else None, tuple(spans[1:]))

    def sense(each: Mapping[str, Any]) -> EntrySense:
        texts: dict[str, Any] = {name: _string(each[name]) for name in ("label", "definition", "note", "evidence")}
        numbers = {name: None if each[name] is None else float(each[name]) for name in ("share", "similarity")}
        marks = {name: frozenset(map(_string, each[name])) for name in ("edits", "placed")}
        words, examples = tuple(map(_string, each["words"])), tuple(example(**cited) for cited in each["examples"])
        wordnet = each["wordnet"] and _string(each["wordnet"])
        texts.update(numbers | marks)
        return EntrySense(int(each["id"]), words=words, examples=examples, wordnet=wordnet, **texts)

    if record[MARK] > VERSION:
        raise FileError(f"The entry “{record.get('lemma')}” was saved by a newer WSI Explorer. Upgrade to open it.")
    return Entry(
        _string(record["lemma"]),
        PARTS_OF_SPEECH[PARTS_OF_SPEECH.index(record["pos"])],
        tuple(map(sense, record["senses"])),
        tuple(map(sense, record["discarded"])),
        _string(record["note"]),
        _string(record["language"]),
        frozenset(map(_string, record["seen"])),
        int(record["last_id"]),
        {name: record[name] for name in _ORIGIN if name in record},
        revision,
    )


def _string(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value


def is_export(path: Path) -> bool:
    start = next(files.byte_blocks(path), b"").replace(b"\0", b"")
    return f'"{MARK}"'.encode() in start and start.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")[:1] in (b"{", b"[")


def read_entries(path: Path) -> list[Entry]:
    """From a JSON export: one object, a list of them, or one a line."""
    if not is_export(path):
        raise FileError(f"{path.name} is not a JSON export from WSI Explorer.")
    text = files.whole_text(path).strip()
    try:
        lines = text.split("\n") if text.partition("\n")[0].rstrip().endswith("}") else [text]
        records = [each for line in filter(str.strip, lines) for each in _listed(json.loads(line))]
        entries = list(map(from_record, records))
        for entry in entries:
            subject_of_entry(entry)
    except (ValueError, KeyError, TypeError, IndexError, AttributeError, RecursionError, OverflowError):
        raise FileError(f"{path.name} is cut off or damaged. Export it again.") from None
    return entries


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
