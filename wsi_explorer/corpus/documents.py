"""Finding a corpus's files, and reading each in its own format."""

import html
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from wsi_explorer import files
from wsi_explorer.corpus.tagged_files import Tagged, read_bnc, read_conllu, read_vertical
from wsi_explorer.corpus.usage_files import USAGE_READERS, Usage
from wsi_explorer.errors import FileError
from wsi_explorer.graph.formats import find_column, format_of
from wsi_explorer.graph.xml import Element, read_xml, tag

_DOC_START = re.compile(r'<doc\b(?:[^>]*?\btitle="(.*)")?[^"]*>')
_WIKI_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
_TEI_BLOCKS = {"p", "head", "item", "lg", "ab", "cell", "speaker", "stage", "div", "sp", "note", "trailer"}
_TEI_BREAKS = {"l", "lb", "pb", "cb", "w", "s"}
_TEI_NOT_TEXT = {"teiHeader", "fw", "del", "figDesc", "facsimile", "standOff"}
_TEI_SUPERSEDED = {"sic", "orig", "abbr"}  # inside <choice>, by the corrected form
_NOT_CORPUS = (".wsi", ".sentences")
_LONGEST_PARAGRAPH = 2000


class CorpusFile(NamedTuple):
    path: Path
    name: str
    """Relative to the input that holds it, so that a graph never records a home path."""


class Paragraph(NamedTuple):
    source: str
    text: str


Passage = Paragraph | Usage | Tagged


def corpus_files(inputs: Iterable[files.StrPath]) -> list[CorpusFile]:
    """The files given, and those in the folders given, by name. Hidden files and built graphs are left out."""
    found = {}
    for given in map(Path, inputs):
        if not given.exists():
            raise FileError(f"There is no file or folder at {given}. Check the name.")
        root = given.resolve()
        for path in root.rglob("*") if root.is_dir() else [root]:
            name = path.relative_to(root.parent).with_name(files.plain_name(path).name)
            hidden = any(part.startswith(".") or part in ("Thumbs.db", "desktop.ini") for part in name.parts[1:])
            if path.is_file() and (path == root or not (hidden or name.suffix in _NOT_CORPUS)):
                found[path] = CorpusFile(path, name.as_posix())
    if not found:
        raise FileError("The input holds no files. Give text files, or a folder of them.")
    return sorted(found.values(), key=lambda file: (file.name, file.path))


def passages(file: CorpusFile, encoding: str = "utf-8", form: str | None = None) -> Iterator[Passage]:
    """A file's text in NFC, each piece with the name of its document."""
    if form is None:
        form = format_of(file.path)
        is_named_a_table = files.plain_name(file.path).suffix.lower() in (".csv", ".tsv", ".xlsx", ".vec")
        if form in ("edges", "vectors", "clusters") and not is_named_a_table:  # a document full of figures
            form = "text"
    if form in USAGE_READERS:
        return (u if u.source else u._replace(source=file.name) for u in USAGE_READERS[form](file.path, encoding))
    if form in _TAGGED_READERS:
        return _TAGGED_READERS[form](file.path, file.name, encoding)
    if form not in _READERS:
        raise FileError(f"{file.name} looks like a graph ({form}), not text. Leave it out, or give the format as text.")
    return (Paragraph(source, unicodedata.normalize("NFC", text)) for source, text in _READERS[form](file, encoding))


def _wikiextractor(file: CorpusFile, encoding: str) -> Iterator[Paragraph]:
    source = file.name
    for line in map(str.strip, files.lines(file.path, encoding)):
        if start := _DOC_START.match(line):
            source = html.unescape(start[1] or file.name)
        elif line != source and (text := html.unescape(_WIKI_MARKUP.sub(" ", line)).strip()):
            yield Paragraph(source, text)


def _plain(file: CorpusFile, encoding: str) -> Iterator[Paragraph]:
    """Join hard-wrapped lines, but not lines that each hold a sentence or a paragraph."""
    for filled, run in groupby(map(str.strip, files.lines(file.path, encoding)), bool):
        pending: list[str] = []
        for line in run if filled else ():
            pending.append(line)
            ends = line.endswith((".", "!", "?", "。")) and not line.endswith(("Mr.", "Mrs.", "St."))
            if ends or len(pending) > _LONGEST_PARAGRAPH:
                yield Paragraph(file.name, " ".join(pending))
                pending.clear()
        if pending:
            yield Paragraph(file.name, " ".join(pending))


def _json_lines(file: CorpusFile, encoding: str) -> Iterator[Paragraph]:
    """An object on each line, or one list of them."""
    is_list = next(files.text_blocks(file.path, encoding), "").lstrip().startswith("[")
    for number, line in enumerate(
        [files.whole_text(file.path, encoding)] if is_list else files.lines(file.path, encoding), 1
    ):
        try:
            records = json.loads(line) if is_list else [json.loads(line)] if line.strip() else []
            paragraphs = [paragraph for record in records for paragraph in _record_text(record, file.name)]
        except (ValueError, TypeError, AttributeError, RecursionError):
            where = file.name if is_list else f"{file.name}, line {number}"
            raise FileError(f'{where}: each record must be a JSON object with a "text" in it.') from None
        yield from paragraphs


def _record_text(record: dict[str, Any], name: str) -> list[Paragraph]:
    keys, values = list(record), list(record.values())
    places = [find_column(keys, role) for role in ("text", "source", "id")]
    text = values[places[0]] or ""  # type: ignore[index]
    source = record.get("title") or next((values[at] for at in places[1:] if at is not None), name)
    return [
        Paragraph(str(source), each) for each in text.encode(errors="replace").decode().splitlines() if each != source
    ]


def _tei(file: CorpusFile, encoding: str) -> Iterator[Paragraph]:
    root = read_xml(file.path)
    if not tag(root).startswith(("TEI", "teiCorpus")):
        raise FileError(f"{file.name} is markup, but not of a known kind: it starts <{tag(root)}>. Save it as text.")
    for document in root.iter("{*}TEI", "TEI.2"):
        title = document.findtext(".//{*}titleStmt/{*}title", "").split(" : ")[0]
        source = " ".join(title.split()) or file.name
        for text in "".join(_tei_text(document)).split("\0"):
            if text.strip():
                yield Paragraph(source, text)


def _tei_text(element: Element, parent: str = "") -> Iterator[str]:
    """An element's text, with NUL (which XML cannot hold) between paragraphs."""
    name = tag(element)
    if name not in _TEI_NOT_TEXT and not (name in _TEI_SUPERSEDED and parent == "choice"):
        joined = element.get("break") == "no"
        gap = "\0" if name in _TEI_BLOCKS else " " if name in _TEI_BREAKS and not joined else ""
        yield gap + (element.text or "")
        for child in element:
            yield from _tei_text(child, name)
        yield gap
    yield element.tail or ""


_READERS = {"text": _plain, "wikiextractor": _wikiextractor, "jsonl": _json_lines, "tei": _tei}
_TAGGED_READERS = {"conllu": read_conllu, "vertical": read_vertical, "bnc": read_bnc}
