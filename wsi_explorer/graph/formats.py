"""Telling a file's format from its first lines, whatever its name."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from wsi_explorer import container, files

GRAPHS = ("wsi", "edges", "leipzig", "graphml", "gexf", "node-link", "vectors", "clusters")
CORPORA = (
    "text",
    "wikiextractor",
    "tei",
    "jsonl",
    "table",
    "conllu",
    "vertical",
    "bnc",
    "senseval",
    "semeval",
    "usages",
)

COLUMNS = {
    "text": r"(full[ _]?)?text|sentences?|context|content|body|usage|example|citation|concordance",
    "left": r"left([ _]?context)?|before",
    "keyword": r"kwic|key[ _]?word|node|hit|match|query item",
    "right": r"right([ _]?context)?|after",
    "span": r"indexes_target_token|offsets?|span|position",
    "word": r"lemma|word|target|headword",
    "id": r"identifier|id|instance",
    "source": r"source|reference|ref|doc(ument)?|title|file(name)?|url",
    "gold": r"gold|sense([ _]?id)?|gold[ _]sense",
}
"""The headings that a table of text may give each of its columns."""

LEIPZIG = re.compile(r"(.*)-(words|co_s|co_n)\.txt")
_ROOTS = {"TEI": "tei", "TEI.2": "tei", "teiCorpus": "tei", "bncDoc": "bnc", "graphml": "graphml", "gexf": "gexf"}
_NUMBER = re.compile(r"-?[\d.,]*\d(e[+-]?\d+)?")
_SAMPLE = 100_000
_DELIMITERS = "\t;,| "


def find_column(header: Sequence[str], role: str) -> int | None:
    names = [cell.strip().strip('"').casefold() for cell in header]
    return next((i for i, name in enumerate(names) if re.fullmatch(COLUMNS[role], name)), None)


def find_delimiter(text: str, prose: bool = False) -> str:
    """The first delimiter that most lines hold. Sentences hold any, so in `prose` a header decides if it can."""
    sample = [line.strip(" ") for line in text[:1_000_000].splitlines()[:500] if line.strip() and line[:2] != "# "]
    if prose and (mark := _prose_header_delimiter(sample)):
        return mark
    held = Counter({mark: sum(mark in line for line in sample) for mark in _DELIMITERS})
    return next((mark for mark in _DELIMITERS if 2 * held[mark] >= len(sample)), held.most_common()[0][0])


def _prose_header_delimiter(lines: Sequence[str]) -> str:
    """An edge such as "body, soul" is no header: it has a weight, or there is no running text below it."""
    for at, line in enumerate(lines[:30]):
        for mark in ",;\t|":
            header = line.split(mark)
            roles = {role for role in ("text", "left", "keyword", "right") if find_column(header, role) is not None}
            if max(map(len, header)) >= 50 or (len(header) == 1 and at) or any(map(_NUMBER.fullmatch, header)):
                continue
            if mark in ",;" and f"{mark} " in line and (at or line.endswith(".")):  # as in "style, content, tone"
                continue
            cells = [cell for below in lines[at + 1 : at + 50] for cell in below.split(mark)]
            is_prose = len(header) == 1 or any(
                len(cell.split()) > 3 or len(cell) > 40 or "。" in cell for cell in cells
            )
            if roles >= {"left", "keyword", "right"} or ("text" in roles and (is_prose or (not at and not cells[4:]))):
                return mark
    return ""


def format_of(path: Path) -> str:
    """One of `GRAPHS` or `CORPORA`. A file that fits none is plain text."""
    name = files.plain_name(path)
    start = next(files.byte_blocks(path), b"")[:_SAMPLE]
    if start.startswith(container.MAGIC) or name.suffix.lower() == ".wsi":
        return "wsi"
    if LEIPZIG.fullmatch(name.name):
        return "leipzig"
    if name.suffix.lower() == ".xlsx":
        text = "\n".join("\t".join(" ".join(c.split()) for c in row) for row in files.sheet_rows(path, 500))
    else:  # only to look at: the reader decodes strictly
        text = start.decode(
            "utf-16" if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig", "replace"
        )
    lines = [line.strip() for line in text.splitlines()[: -1 if len(start) == _SAMPLE else None] if line.strip()] or [
        text
    ]
    return _marked_up(text, lines) or _tabular(text, lines[:1000], name.suffix.lower())


def _marked_up(text: str, lines: list[str]) -> str:
    if re.match(r'\s*\{"usage": \{', text):
        return "usages"
    if re.match(r'\s*\[\s*\{\s*"', text) or median(line.startswith('{"') for line in lines[:9]) > lines[0].startswith(
        "{"
    ):
        return "jsonl"
    if re.match(r'\s*\{\s*"', text):
        return (
            "node-link" if re.search(r'"(nodes|links|edges)"\s*:\s*\[', text) and not _is_record(lines[0]) else "jsonl"
        )
    root = re.match(r"(?:\s*<[?!].*?>|\s*\]>)*\s*<(?:\w+:)?([\w.-]+)", text, re.DOTALL)
    if not root:
        return ""
    if "<lexelt" in text:
        return "senseval"
    if root[1] in _ROOTS or re.fullmatch(r".+\.[nv]\.(test|train)", root[1]):
        return _ROOTS.get(root[1], "semeval")
    if not lines[0].endswith(">"):  # a table or a text whose first word is a tag
        return ""
    tokens = [line for line in lines if not line.startswith("<")]
    if tokens and median("\t" in line or " " not in line for line in tokens):
        return "vertical"
    return "wikiextractor" if root[1] == "doc" else "tei"


def _is_record(line: str) -> bool:
    try:
        return find_column(list(json.loads(line)), "text") is not None
    except (ValueError, TypeError):
        return False


def _tabular(text: str, lines: list[str], suffix: str) -> str:
    def mostly(pattern: str) -> bool:
        body = [line for line in lines if not line.startswith("# ")]
        return 2 * sum(bool(re.fullmatch(pattern, line)) for line in body) >= max(1, len(body))

    if mostly(r"\d+([-.]\d+)?(\t[^\t]+){8,9}") and mostly(r"(?:[^\t]+\t){6}(\d+|_)\t.*"):
        return "conllu"
    if suffix in (".vert", ".vrt", ".vertical"):
        return "vertical"
    if mostly(r"\S+( +-?[\d.]+([eE][+-]?\d+)?){4,}"):
        return "vectors"
    mark = find_delimiter(text, prose=True)
    rows = [[cell.strip().strip('"') for cell in line.split(mark)] for line in lines]
    if any(cluster_columns(row) for row in rows[:5]) or mostly(r"[^\t]+\t\d+\t\S[^\t]*:[\d.]+[ ,][^\t]*(\t.*)?"):
        return "clusters"
    if mark == "\t" and all(map(is_watset_line, rows)):
        return "clusters"
    if _prose_header_delimiter(lines):
        return "table"
    weighted = _weighted(rows)
    longest = median(max(len(cell.split()) for cell in row[: 3 if weighted else None]) for row in rows)
    if mark == "\t" and longest > 4:
        return "table"
    if mark == "\t" and not weighted and sum(row[0] in (".", ",", "!", "?") for row in rows) > len(rows) / 25:
        return "vertical"
    if mark == " " and median(map(len, rows)) > 4:
        return "text"
    if weighted and longest <= 4:
        return "edges"
    ends_like_prose = median(line.endswith((".", "!", "?", "。")) for line in lines)
    if (
        longest <= 4
        and not ends_like_prose
        and (1 < median(map(len, rows)) <= 3 or suffix in (".csv", ".tsv", ".xlsx"))
    ):
        return "edges"
    return "table" if suffix in (".csv", ".xlsx") else "text"


def _weighted(rows: list[list[str]]) -> bool:
    return 2 * sum(len(row) > 2 and bool(_NUMBER.fullmatch(row[2])) for row in rows) >= len(rows)


def cluster_columns(header: Sequence[str]) -> tuple[int, int] | None:
    """Where a header has the word and its cluster, if it has both."""
    names = [cell.casefold() for cell in header]
    word, cluster = (
        [i for i, name in enumerate(names) if name in known]
        for known in (("word", "lemma", "term", "node"), ("cluster", "class", "group", "cid", "sense"))
    )
    return (word[0], cluster[0]) if word and cluster and find_column(header, "text") is None else None


def is_watset_line(row: Sequence[str]) -> bool:
    """An id, a size and that many words. Watset's own files may count a compound as two."""
    return (
        len(row) == 3
        and row[0].isdecimal()
        and row[1] in (str(row[2].count(mark) + 1) for mark in (", ", " "))
        and not row[2].isdecimal()
    )
