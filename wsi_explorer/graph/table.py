"""Reading a table of text cells, as people and spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from wsi_explorer.arrays import Bools, Floats, Ints
from wsi_explorer.errors import FileError
from wsi_explorer.files import text_blocks

_SAMPLE = 500
_DELIMITERS = "\t;,| "
_QUOTED = re.compile(r'"((?:[^"]|"")+)"')
_GROUPED = {mark: re.compile(rf"[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ",."}
_SPACING = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")


class Column(NamedTuple):
    """Row i holds `values[codes[i]]`. Work on a column is done once for each distinct value."""

    values: list[str]
    codes: Ints

    def cell(self, row: int) -> str:
        return self.values[self.codes[row]]

    @property
    def filled(self) -> Bools:
        return np.array(list(map(bool, self.values)), np.bool_)[self.codes]


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[Column]
    lines: Ints
    """Each row's line in the file."""
    delimiter: str

    def __len__(self) -> int:
        return len(self.lines)

    def row(self, row: int) -> list[str]:
        return [column.cell(row) for column in self.columns]

    def take(self, rows: slice | Bools) -> "Table":
        columns = [Column(values, codes[rows]) for values, codes in self.columns]
        return Table(self.name, columns, self.lines[rows], self.delimiter)

    def error(self, row: int, problem: str) -> FileError:
        return FileError(f"{self.name}, line {self.lines[row]}: {problem}")

    def numbers(self, column: Column, whole: bool = False) -> Floats:
        """A column's numbers, NaN where a cell holds none. `whole` says that they are counts."""
        used = np.bincount(column.codes, minlength=len(column.values)) > 0
        texts = [text if use else "" for text, use in zip(column.values, used, strict=True)]
        thousands = self._thousands_mark(column, texts, whole)
        return np.array([number(text, thousands) for text in texts], float)[column.codes]

    def _thousands_mark(self, column: Column, texts: list[str], whole: bool) -> str:
        marked = {mark: [text for text in texts if mark in text] for mark in ",."}
        for mark, other in (",.", ".,"):
            if marked[mark] and all(_GROUPED[mark].fullmatch(text.split(other)[0]) for text in marked[mark]):
                if whole or marked[other] or any(text.count(mark) > 1 for text in marked[mark]):
                    return mark
                if mark == "," or self.delimiter == ";":
                    example = marked[mark][0]
                    raise self.error(
                        int(np.argmax(column.codes == texts.index(example))),
                        f"“{example}” could be a whole number or a decimal. Head the column “count” if it is "
                        "a whole number, or else save the file with tabs and decimal points.",
                    )
        return ""


def number(text: str, thousands: str = "") -> float:
    """The number in a cell, with a decimal point or comma, or NaN."""
    if thousands:
        text = text.replace(thousands, "")
    try:
        return float(_SPACING.sub("", text).replace(",", ".").replace("_", " "))
    except ValueError:
        return np.nan


def clean(cell: str) -> str:
    """A cell in NFC, without the spaces and invisible marks that editors leave around it."""
    return unicodedata.normalize("NFC", " ".join(cell.replace("\ufeff", "").replace("\u200b", "").split()))


def read_table(path: Path, encoding: str = "utf-8") -> Table:
    """Every row that holds anything. Titles and headers are left for the caller to judge."""
    text = "".join(text_blocks(path, encoding)).rstrip("\x1a")
    sample = [line for line in text[:1_000_000].splitlines()[:_SAMPLE] if line.strip()]
    if not sample:
        raise FileError(f"{path.name} is empty.")
    delimiter = _delimiter(sample)
    # Tab-separated files hold bare quotation marks as words, so their cells are unquoted afterwards.
    quoting = csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL
    width = max(line.count(delimiter) for line in sample) + 2
    try:
        frame = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=r"\s+" if delimiter == " " else delimiter,
            names=range(width),
            index_col=False,
            dtype="category",
            quoting=quoting,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=delimiter != "\t",
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        raise _parser_error(path.name, str(error)) from None
    table = Table(
        path.name, [_column(frame[name], quoting) for name in frame], np.arange(len(frame)) + 1, delimiter
    )
    _refuse_line_breaks(table, frame)
    filled = [column.filled for column in table.columns]
    columns = [column for column, cells in zip(table.columns, filled, strict=True) if cells.any()]
    return Table(path.name, columns, table.lines, delimiter).take(np.any(filled, axis=0))


def _delimiter(sample: list[str]) -> str:
    """The first delimiter that most lines hold. A title or a comment holds any."""
    body = [line for line in sample if not line.startswith("# ")] or sample
    held = Counter({mark: sum(mark in line.strip(" ") for line in body) for mark in _DELIMITERS})
    return next((mark for mark in _DELIMITERS if 2 * held[mark] >= len(body)), held.most_common()[0][0])


def _column(cells: "pd.Series[str]", quoting: int) -> Column:
    values = [clean(value) for value in cells.cat.categories.tolist()]
    if quoting == csv.QUOTE_NONE:
        values = [m[1].replace('""', '"').strip() if (m := _QUOTED.fullmatch(v)) else v for v in values]
    return Column(values, cells.cat.codes.to_numpy(np.int64))


def _refuse_line_breaks(table: Table, frame: pd.DataFrame) -> None:
    """A stray quotation mark swallows the rows up to the next one."""
    for name in frame:
        for code, value in enumerate(frame[name].cat.categories.tolist()):
            if "\n" in value.strip() and table.delimiter in value:
                row = int(np.argmax(frame[name].cat.codes == code))
                raise table.error(
                    row, 'a quotation mark (") opens a cell that runs over several lines. Remove it.'
                )


def _parser_error(name: str, message: str) -> FileError:
    if found := re.search(r"in line (\d+)", message):
        return FileError(
            f"{name}, line {found[1]}: this row has more cells than the others. Mend or remove it."
        )
    if found := re.search(r"starting at row (\d+)", message):
        return FileError(
            f'{name}, line {int(found[1]) + 1}: a quotation mark (") is never closed. Remove it.'
        )
    return FileError(f"{name} is not a table of text. Save it as CSV or TSV.")
