"""Reading tagged text: CoNLL-U, vertical files and BNC XML."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from pathlib import Path
from typing import NamedTuple

from wsi_explorer import files
from wsi_explorer.corpus.tagsets import letter, letter_of_tag
from wsi_explorer.corpus.tokens import MAX_SENTENCE
from wsi_explorer.errors import FileError
from wsi_explorer.graph.xml import read_xml, tag

_STRUCTURE = re.compile(r"<(/?)([A-Za-z][\w-]*)(\s[^\t]*)?/?>")
_DOCUMENT_NAME = re.compile(r"""\b(?:title|id|file|url)=["']([^"']+)""")
_BREAKS = ("s", "p", "doc", "text", "head")
_SAMPLE = 5000


class Tagged(NamedTuple):
    source: str
    text: str
    lemmas: Sequence[str]
    letters: str
    """Each token's part of speech, as in `tagsets`."""
    heads: Sequence[int] = ()
    """If parsed: the index of each token's head, or -1."""
    conjuncts: Sequence[bool] = ()
    """If parsed: whether each token hangs from its head by `conj`."""


def _lines(path: Path, encoding: str) -> Iterator[str]:
    return (unicodedata.normalize("NFC", line.strip()) for line in files.lines(path, encoding))


def read_conllu(path: Path, source: str, encoding: str) -> Iterator[Tagged]:
    for filled, block in groupby(enumerate(_lines(path, encoding), 1), lambda numbered: bool(numbered[1])):
        rows, text = [], ""
        for number, line in block if filled else ():
            if comment := re.match(r"#\s*(newdoc id|text)\s*=\s*(.*)|#", line):
                source, text = (
                    comment[2] if comment[1] == key else old for key, old in (("newdoc id", source), ("text", text))
                )
            elif len(row := line.split("\t")) < 8 or not (row[6].isdecimal() or row[6] == "_"):
                raise FileError(f"{path.name}, line {number}: a CoNLL-U row has ten columns, with tabs between them.")
            elif row[0].isdecimal():  # not a range like 1-2, nor an empty node like 8.1
                rows.append(row)
        if rows:
            parsed = [] if rows[0][6] == "_" else rows
            yield Tagged(
                source,
                text or " ".join(row[1] for row in rows),
                [row[1] if row[2] == "_" else row[2] for row in rows],
                "".join(letter(row[1], row[3].strip("_") or row[4].strip("_")) for row in rows),
                [head if (head := int(row[6].replace("_", "0")) - 1) < len(rows) else -1 for row in parsed],
                [row[7].partition(":")[0] == "conj" for row in parsed],
            )


def read_bnc(path: Path, source: str, encoding: str) -> Iterator[Tagged]:
    root = read_xml(path)
    source = root.get("{http://www.w3.org/XML/1998/namespace}id", source)
    for sentence in root.iter("s"):
        if tokens := [token for token in sentence.iter("w", "c") if (token.text or "").strip()]:
            forms = [unicodedata.normalize("NFC", token.text or "") for token in tokens]
            yield Tagged(
                source,
                " ".join("".join(forms).split()),
                [
                    _bnc_lemma(token.get("hw"), form.strip(), token.get("c5", ""))
                    for token, form in zip(tokens, forms, strict=True)
                ],
                "".join(
                    letter(form.strip(), token.get("c5") or token.get("pos") or tag(token))
                    for token, form in zip(tokens, forms, strict=True)
                ),
            )


def _bnc_lemma(headword: str | None, form: str, c5: str) -> str:
    """The BNC's headwords are all lower-case, so a name keeps its own spelling."""
    return form if not headword or c5.startswith("NP0") else unicodedata.normalize("NFC", headword)


def read_vertical(path: Path, source: str, encoding: str) -> Iterator[Tagged]:
    """Sentences end at <s>, or where the corpus has none, at full stops."""
    lines = _lines(path, encoding)
    sample = list(islice(lines, _SAMPLE))
    tag_at, lemma_at = _columns([line.split("\t") for line in sample if line and not _STRUCTURE.fullmatch(line)])
    marks_sentences = any(re.match(r"<s[ >]", line) for line in sample)
    rows: list[tuple[str, list[str]]] = []
    gap = " "
    for line in chain(sample, lines, [""]):
        structure = _STRUCTURE.fullmatch(line)
        if line and not structure:
            rows.append((gap, html.unescape(line).split("\t")))
        gap = "" if structure and structure[2] == "g" else " "
        full_stop = not marks_sentences and rows and rows[-1][1][0] in (".", "!", "?")
        if rows and (not line or full_stop or len(rows) >= MAX_SENTENCE or (structure and structure[2] in _BREAKS)):
            yield _vertical_sentence(source, rows, tag_at, lemma_at)
            rows = []
        if structure and structure[2] in ("doc", "text") and (name := _DOCUMENT_NAME.search(line)):
            source = html.unescape(name[1])


def _vertical_sentence(source: str, rows: list[tuple[str, list[str]]], tag_at: int | None, lemma_at: int) -> Tagged:
    lemmas, letters = [], []
    for _, cells in rows:
        lemma = cells[lemma_at] if lemma_at < len(cells) else "-"
        # Sketch Engine adds the part of speech to the lemma, and TreeTagger has a word for having none.
        lemmas.append(cells[0] if lemma in ("-", "_", "<unknown>") else re.sub(r"(?<=.)-[a-z]$", "", lemma))
        letters.append(letter(cells[0], "" if tag_at is None else "".join(cells[tag_at : tag_at + 1]) or "?"))
    return Tagged(source, "".join(gap + cells[0] for gap, cells in rows).strip(), lemmas, "".join(letters))


def _columns(rows: Iterable[list[str]]) -> tuple[int | None, int]:
    """The column that looks most like tags that we know, and the one that looks most like the words' lemmas."""
    tags, lemmas, words = Counter[int](), Counter[int](), 0
    for form, *rest in rows:
        words += form.isalpha()
        for column, cell in enumerate(rest if form.isalpha() else (), 1):
            tags[column] += letter_of_tag(cell) != "x" and cell.lower() != form.lower()
            lemmas[column] += cell[:2].lower() == form[:2].lower()
    tag_at = next((column for column, count in tags.most_common(1) if count > words / 3), None)
    return tag_at, next((column for column, count in lemmas.most_common(1) if count > words / 2), 0)
