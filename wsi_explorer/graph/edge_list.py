"""Reading an edge list: `word1 word2 [weight]`, with or without a title and a header."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wsi_explorer.errors import FileError
from wsi_explorer.files import plain_name
from wsi_explorer.graph.rows import Rows, graph_from_rows
from wsi_explorer.graph.table import Table, filled, is_number, read_table
from wsi_explorer.graph.word_graph import WordGraph

_END = re.compile(r"(word|w|term|node|vertex|lemma|noun|token|item)[ _]?[12ab]|source|target|from|to|src|dst")
_LOOSE_END = re.compile(r"word|term|node|vertex|lemma|neighbou?r|collocate|u|v")
_COUNT = re.compile(r"(.*[ _])?(counts?|freq(uency)?|co-?occurrences?|cooc|n)")
_WEIGHT = re.compile(r"(.*[ _])?(weight|score|sim(ilarity)?|value|strength|llr|pmi|logdice|dice)")
_HEADER_WITHIN = 30


class Roles(NamedTuple):
    """The columns that hold each part of an edge."""

    source: int
    target: int
    weight: int | None
    counted: bool


def roles(header: list[str]) -> Roles:
    """Find the columns by their names, or else take the first two and the third."""
    names = [name.casefold() for name in header]
    named = [i for i, name in enumerate(names) if name and not name.startswith("unnamed: ")]
    ends = [i for i in named if _END.fullmatch(names[i]) or _LOOSE_END.fullmatch(names[i])]
    weights = [i for i in named if _COUNT.fullmatch(names[i]) or _WEIGHT.fullmatch(names[i])]
    rest = [i for i in named if i not in weights and names[i] not in ("id", "type", "label")]
    ends = ends[:2] if len(ends) >= 2 else rest[:2] if len(rest) >= 2 else [0, 1]
    source, target = sorted(ends, key=lambda i: names[i] in ("target", "to", "dst"))
    weight = next((i for i in (*weights, *rest) if i not in ends), None)
    return Roles(source, target, weight, weight is not None and bool(_COUNT.fullmatch(names[weight])))


def read_edge_list(path: Path, encoding: str = "utf-8") -> WordGraph:
    table = read_table(path, encoding)
    if len(table.columns) < 2:
        raise FileError(
            f"{path.name} is not an edge list. Each line needs two words and, if you like, a weight, "
            "separated by tabs or commas."
        )
    start, has_header = _first_row(table)
    notes = [f"Line {line} was read as a title." for line in table.lines[:start]]
    if has_header:
        notes.append(f"Line {table.lines[start]} was read as the header.")
    header = table.row(start) if has_header else []
    body = table.below(start + has_header)
    source, target, weight, counted = roles(header) if header else _unnamed_roles(body)
    if header and len(header) == 2 and any(each.fullmatch(header[1].casefold()) for each in (_COUNT, _WEIGHT)):
        raise FileError(f"{path.name} has one word and its “{header[1]}” on each line. An edge needs two words.")
    _refuse_stray_cells(body, header, weight)

    words, (first, second) = body.words(source, target)
    blank = np.array([not word for word in words], np.bool_)
    if (missing := blank[first] | blank[second]).any():
        raise body.error(int(missing.argmax()), "an edge needs two words. Complete or remove this row.")
    weights = None
    if weight is not None:
        weights = body.numbers(weight, whole=counted)
        if (bad := np.isnan(weights)).any():
            cell = body.row(int(bad.argmax()))[weight]
            problem = f"the weight “{cell}” is not a number" if cell else "the weight is missing"
            raise body.error(int(bad.argmax()), f"{problem}. Correct or remove this row.")
    rows = Rows(words, first, second, weights, lambda row: f"{path.name}, line {body.lines[row]}")
    return graph_from_rows(rows, name=plain_name(path).name, counted=counted, notes=notes)


def _first_row(table: Table) -> tuple[int, bool]:
    """The first row below any title, and whether it is a header."""
    rows = [table.row(row) for row in range(min(len(table), _HEADER_WITHIN))]
    widths = [0 if " ".join(row).startswith("# ") and table.delimiter == " " else sum(map(bool, row)) for row in rows]
    usual = max(2, min(3, sorted(widths)[len(widths) // 2]))
    start = next((row for row, width in enumerate(widths) if width >= usual), 0)
    if any(width > 1 and _recurs(table, row) for row, width in enumerate(widths[:start])):
        start = 0  # not a title but an incomplete edge, which gets its own message
    cells = [cell.casefold().lstrip("# ") for cell in rows[start]]
    named = sum(bool(_END.fullmatch(cell) or _LOOSE_END.fullmatch(cell)) for cell in cells) >= 2
    has_number = any(map(is_number, cells[2:]))
    if usual == 2 or has_number:
        named |= len(cells) == 2 and bool(_COUNT.fullmatch(cells[1]) or _WEIGHT.fullmatch(cells[1]))
        return start, named and not has_number and not _recurs(table, start, all)
    titled = any(_COUNT.fullmatch(cell) or _WEIGHT.fullmatch(cell) for cell in cells)
    return start, named or titled or (len(table) > start + 1 and not _recurs(table, start))


def _recurs(table: Table, row: int, how: Callable[[Iterable[bool]], bool] = any) -> bool:
    """Whether a row's first two cells are words of the rows below it."""
    cells = [column[row].as_py() for column in table.columns[:2]]
    return how(bool(cell) and any(c[row + 1 :].index(cell).as_py() >= 0 for c in table.columns[:2]) for cell in cells)


def _unnamed_roles(body: Table) -> Roles:
    weighted = len(body.columns) > 2 and bool(filled(body.columns[2]).any())
    return Roles(0, 1, 2 if weighted else None, False)


def _refuse_stray_cells(body: Table, header: list[str], weight: int | None) -> None:
    """A delimiter inside a word or a number shifts the cells after it."""
    if body.delimiter not in ",; |":
        return
    known = max((i + 1 for i, name in enumerate(header) if name), default=2 if weight is None else 3)
    for column in body.columns[known:]:
        if filled(column).any():
            mark = "a space" if body.delimiter == " " else f"“{body.delimiter}”"
            raise body.error(
                int(filled(column).argmax()),
                f"this row has too many cells. If a word or a weight holds {mark}, put it in quotation marks "
                "or separate the columns with tabs.",
            )
