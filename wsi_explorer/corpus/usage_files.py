"""Reading usages: Senseval-2 and SemEval-2010 XML, and tables such as a concordance export."""

import csv
import html
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from wsi_explorer import files
from wsi_explorer.errors import FileError
from wsi_explorer.graph.formats import COLUMNS, find_column, find_delimiter
from wsi_explorer.graph.xml import read_xml, tag

_HEADER_WITHIN = 30
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
_SENSEVAL = re.compile(r"<lexelt\b[^>]*?item=[\"']([^\"']*)|<instance\b([^>]*)>(.*?)</instance>", re.DOTALL)
# The BNC's own entities, which the Senseval-2 files use but never define.
_BNC_ENTITIES = {"bquo": '"', "equo": '"', "ft": "'", "ins": '"', "formula": " ", "rehy": "-", "shilling": "/-"}

csv.field_size_limit(files.MAX_LINE)


class Usage(NamedTuple):
    """One occurrence of a word, with the text on either side."""

    left: str
    keyword: str
    """Empty until the word has been found in the text, all of which is then in `right`."""
    right: str
    word: str = ""
    """The lemma, as the file gives it: `bank.n`."""
    id: str = ""
    source: str = ""
    gold: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return (self.left + self.keyword + self.right).strip()


def tidy(text: str) -> str:
    """NFC, with each run of white space as one space."""
    return unicodedata.normalize("NFC", re.sub(r"\s+", " ", text))


def read_senseval(path: Path, encoding: str) -> Iterator[Usage]:
    """These files are not well-formed XML, so their few tags are matched as text."""
    declared = re.search(rb"<\?xml[^>]*encoding=[\"']([\w-]+)", next(files.byte_blocks(path))[:200])
    text = files.whole_text(path, declared[1].decode() if declared else encoding)
    if "</corpus>" not in text[-1000:]:
        raise FileError(f"{path.name} is cut off: it does not end with </corpus>. Get a fresh copy.")
    word = ""
    for item, attributes, body in _SENSEVAL.findall(text):
        word = item or word
        if not item:
            name, source = (_attribute(attributes, key) for key in ("id", "docsrc"))
            context = re.search(r"<context>(.*?)(?:<head\b[^>]*>(.*?)</head>(.*?))?</context>", body, re.DOTALL)
            if not context:
                raise FileError(f"{path.name}: the instance {name} has no <context>. Mend or remove it.")
            left, keyword, right = map(_senseval_text, context.groups(""))
            gold = tuple(_attribute(answer, "senseid") for answer in re.findall(r"<answer\b([^>]*)>", body))
            yield Usage(*((left, keyword, right) if keyword else ("", "", left)), word, name, source or name, gold)


def _attribute(attributes: str, name: str) -> str:
    found = re.search(rf"""\b{name}\s*=\s*(["'])(.*?)\1""", attributes)
    return html.unescape(found[2]) if found else ""


def _senseval_text(markup: str) -> str:
    text = re.sub(r"&(\w+);", lambda found: _BNC_ENTITIES.get(found[1], found[0]), _MARKUP.sub("", markup))
    return tidy(re.sub(r"&\w+;", " ", html.unescape(text)))


def read_semeval(path: Path, encoding: str) -> Iterator[Usage]:
    """The word is not marked, so its sentence starts `right`, where the search for it begins."""
    for instance in read_xml(path):
        name, before = tag(instance), instance.text or ""
        rest = "".join(f" {''.join(part.itertext())} {part.tail or ''}" for part in instance)
        left, right = (before, rest) if rest else ("", before)
        yield Usage(tidy(left), "", tidy(right), name.rpartition(".")[0], name, name)


def read_usage_table(path: Path, encoding: str) -> Iterator[Usage]:
    rows = _rows(path, encoding)
    for _, header in islice(rows, _HEADER_WITHIN):
        places = {role: find_column(header, role) for role in COLUMNS}
        if places["text"] is not None or None not in (places["left"], places["keyword"], places["right"]):
            break
    else:
        rows = _rows(path, encoding)
        first = list(islice(rows, _HEADER_WITHIN))
        places, rows = _unnamed_places([cells for _, cells in first]), chain(first, rows)
    for line, cells in rows:
        named = {role: cells[at] if at is not None and at < len(cells) else "" for role, at in places.items()}
        usage = _usage(named, f"{path.name}, line {line}")
        if usage.text:
            yield usage


def _rows(path: Path, encoding: str) -> Iterator[tuple[int, Sequence[str]]]:
    if files.plain_name(path).suffix.lower() == ".xlsx":
        return ((line, cells) for line, cells in enumerate(files.sheet_rows(path), 1) if any(cells))
    delimiter = find_delimiter(next(files.text_blocks(path, encoding), ""), prose=True)
    return _delimited_rows(files.lines(path, encoding), delimiter, path.name)


def _delimited_rows(lines: Iterable[str], delimiter: str, name: str) -> Iterator[tuple[int, Sequence[str]]]:
    reader = csv.reader(lines, delimiter=delimiter, quoting=csv.QUOTE_NONE if delimiter == "\t" else 0, strict=True)
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield reader.line_num, list(map(files.unquoted, cells)) if delimiter == "\t" else cells
    except csv.Error:
        raise FileError(
            f'{name}, line {reader.line_num}: a quotation mark (") is out of place. Mend this row.'
        ) from None


def _unnamed_places(rows: list[Sequence[str]]) -> dict[str, int | None]:
    """With no header: a one-word column between two long ones is the keyword, or else the longest is the text."""
    width = max(map(len, rows), default=1)
    words = [sum(len(row[i].split()) for row in rows if i < len(row)) / max(1, len(rows)) for i in range(width)]
    places: dict[str, int | None] = dict.fromkeys(COLUMNS)
    for i in range(1, width - 1):
        if 0 < words[i] < 2 <= min(words[i - 1], words[i + 1]):
            return places | {"left": i - 1, "keyword": i, "right": i + 1, "source": 0 if i > 1 else None}
    return places | {"text": words.index(max(words))}


def _usage(cells: dict[str, str], where: str) -> Usage:
    left, keyword, right = "", "", cells["text"]
    if cells["keyword"].strip() and not right:
        left, keyword, right = f"{cells['left'].rstrip()} ", cells["keyword"].strip(), f" {cells['right'].lstrip()}"
    elif cells["span"].strip():
        span = re.fullmatch(r"\s*(\d+)[:-](\d+)\s*", cells["span"])
        if not span or not int(span[1]) < int(span[2]) <= len(right):
            raise FileError(f"{where}: “{cells['span']}” is not a start and an end within the text, like 95:100.")
        left, keyword, right = right[: int(span[1])], right[int(span[1]) : int(span[2])], right[int(span[2]) :]
    word = cells["word"].strip() or (cells["keyword"].strip() if cells["text"] else "")
    name, gold = cells["id"].strip(), cells["gold"].strip()
    left, right = (tidy(re.sub(r"</?[sp]>", " ", side)) for side in (left, right))
    return Usage(left, tidy(keyword), right, word, name, cells["source"].strip() or name, (gold,) if gold else ())


def read_usage_lines(path: Path, encoding: str) -> Iterator[Usage]:
    """The app's own form: `{"usage": {...}}` on each line, with the fields of `Usage`."""
    for number, line in enumerate(files.lines(path, encoding), 1):
        try:
            if line.strip():
                *texts, gold = Usage(**json.loads(line)["usage"])
                yield Usage(*map(tidy, texts), tuple(map(tidy, gold)))  # type: ignore[arg-type, call-arg]
        except (ValueError, TypeError, KeyError, RecursionError):
            raise FileError(f"{path.name}, line {number}: this is not a whole usage. Save the file again.") from None


USAGE_READERS = {
    "usages": read_usage_lines,
    "senseval": read_senseval,
    "semeval": read_semeval,
    "table": read_usage_table,
}
