"""Reading the running text of plain, WikiExtractor and TEI files."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from wsi_explorer.errors import FileError
from wsi_explorer.files import StrPath, plain_name, reading, text_blocks

MAX_LINE = 50_000_000

_DOC_START = re.compile(r'<doc\b[^>]*?\btitle="(.*)"\s*>')
_WIKI_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
_XML_START = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*<(\?xml|!DOCTYPE|TEI|teiCorpus)")
_TEI_BLOCKS = {"p", "head", "item", "lg", "ab", "cell", "speaker", "stage", "div", "sp", "note", "trailer"}
_TEI_BREAKS = {"l", "lb", "pb", "cb", "w", "s"}
_TEI_NOT_TEXT = {"teiHeader", "fw", "del", "figDesc", "facsimile", "standOff"}
_TEI_SUPERSEDED = {"sic", "orig", "abbr"}  # inside <choice>, by the corrected form


class CorpusFile(NamedTuple):
    path: Path
    name: str
    """Relative to the input that holds it, so that a graph never records a home path."""


class Paragraph(NamedTuple):
    source: str
    text: str


def corpus_files(inputs: Iterable[StrPath]) -> list[CorpusFile]:
    """The files given, and those in the folders given, less hidden ones and built graphs."""
    found = {}
    for given in map(Path, inputs):
        if not given.exists():
            raise FileError(f"There is no file or folder at {given}. Check the name.")
        root = given.resolve()
        for path in sorted(root.rglob("*")) if root.is_dir() else [root]:
            name = path.relative_to(root.parent).with_name(plain_name(path).name)
            unwanted = name.suffix == ".wsi" or any(part.startswith(".") for part in name.parts[1:])
            if path.is_file() and (path == root or not unwanted):
                found[path] = CorpusFile(path, name.as_posix())
    if not found:
        raise FileError("The input holds no files. Give text files, or a folder of them.")
    return list(found.values())


def paragraphs(file: CorpusFile, encoding: str = "utf-8") -> Iterator[Paragraph]:
    """A file's paragraphs in NFC, each with the name of its document. The content shows the format."""
    with reading(file.path) as stream:
        is_xml = _XML_START.match(stream.read(512).replace(b"\0", b""))
    found = _tei(file) if is_xml else _text(file, encoding)
    return (Paragraph(source, unicodedata.normalize("NFC", text)) for source, text in found)


def _lines(path: Path, encoding: str) -> Iterator[str]:
    rest = ""
    for block in text_blocks(path, encoding):
        *whole, rest = (rest + block).splitlines(keepends=True) or [""]
        if len(rest) > MAX_LINE:
            raise FileError(f"{path.name} has a line of over {MAX_LINE:,} characters. Break it into lines.")
        yield from map(str.strip, whole)
    yield rest.strip()


def _text(file: CorpusFile, encoding: str) -> Iterator[Paragraph]:
    lines = _lines(file.path, encoding)
    first = next(filter(None, lines), "")
    read = _wikiextractor if _DOC_START.match(first) else _plain
    return read(file.name, chain([first], lines))


def _wikiextractor(source: str, lines: Iterable[str]) -> Iterator[Paragraph]:
    for line in lines:
        if start := _DOC_START.match(line):
            source = html.unescape(start[1])
        elif line != source and (text := html.unescape(_WIKI_MARKUP.sub(" ", line)).strip()):
            yield Paragraph(source, text)


def _plain(source: str, lines: Iterable[str]) -> Iterator[Paragraph]:
    """Join hard-wrapped lines, but not lines that each hold a sentence or a paragraph."""
    for filled, run in groupby(lines, bool):
        pending: list[str] = []
        for line in run if filled else ():
            pending.append(line)
            if line.endswith(("!", "?")) or (line.endswith(".") and not line.endswith(("Mr.", "Mrs.", "St."))):
                yield Paragraph(source, " ".join(pending))
                pending.clear()
        if pending:
            yield Paragraph(source, " ".join(pending))


def _tei(file: CorpusFile) -> Iterator[Paragraph]:
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True)
    try:
        with reading(file.path) as stream:
            root = etree.fromstring(stream.read(), parser)
    except etree.XMLSyntaxError as error:
        raise FileError(f"{file.name} is not well-formed XML: {error.msg}. Mend it or leave it out.") from None
    if not _tag(root).startswith(("TEI", "teiCorpus")):
        raise FileError(f"{file.name} is XML but not TEI: it starts with <{_tag(root)}>. Save it as plain text.")
    for document in root.iter("{*}TEI", "TEI.2"):
        title = document.findtext(".//{*}titleStmt/{*}title", "").split(" : ")[0]
        source = " ".join(title.split()) or file.name
        for text in "".join(_tei_text(document)).split("\0"):
            if text.strip():
                yield Paragraph(source, text)


def _tag(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _tei_text(element: etree._Element, parent: str = "") -> Iterator[str]:
    """An element's text, with NUL (which XML cannot hold) between paragraphs."""
    tag = _tag(element)
    if tag not in _TEI_NOT_TEXT and not (tag in _TEI_SUPERSEDED and parent == "choice"):
        joined = element.get("break") == "no"
        gap = "\0" if tag in _TEI_BLOCKS else " " if tag in _TEI_BREAKS and not joined else ""
        yield gap + (element.text or "")
        for child in element:
            yield from _tei_text(child, tag)
        yield gap
    yield element.tail or ""
