"""Reading a table of text cells, as people and spreadsheets save them."""

import csv
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsi_explorer.arrays import Bools, Floats, Ints
from wsi_explorer.errors import FileError
from wsi_explorer.files import plain_name, sheet_rows, unquoted, whole_text
from wsi_explorer.graph.formats import find_delimiter

Cells = Any
"""An Arrow array of text."""

MAX_COLUMNS = 1000
_NUMBER = r"(?i)^[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?)$"
_UNTIDY = r"[^\x21-\x7e ]|^ | $|  |^\""
_SEPARATOR = "\x1f"


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[Cells]
    lines: Ints
    """Each row's line in the file."""
    delimiter: str

    def __len__(self) -> int:
        return len(self.lines)

    def row(self, row: int) -> list[str]:
        return [self.clean(column[row].as_py()) for column in self.columns]

    def below(self, row: int) -> "Table":
        return Table(self.name, [column[row:] for column in self.columns], self.lines[row:], self.delimiter)

    def error(self, row: int, problem: str) -> FileError:
        return FileError(f"{self.name}, line {self.lines[row]}: {problem}")

    def clean(self, cell: str) -> str:
        """A cell in NFC, without the spaces and invisible marks that editors leave around it."""
        cell = " ".join(cell.replace("\ufeff", "").replace("\u200b", "").split())
        return unicodedata.normalize("NFC", unquoted(cell).strip() if self.delimiter == "\t" else cell)

    def words(self, *columns: int) -> tuple[list[str], list[Ints]]:
        """The distinct cells of some columns, cleaned, and each column as indices into them."""
        encoded = pa.concat_arrays([self.columns[column] for column in columns]).dictionary_encode()
        words = encoded.dictionary.to_pylist()
        for i in np.flatnonzero(_flags(pc.match_substring_regex(encoded.dictionary, _UNTIDY))).tolist():
            words[i] = self.clean(words[i])
        return words, np.split(encoded.indices.to_numpy().astype(np.int64), len(columns))

    def numbers(self, column: int, whole: bool = False) -> Floats:
        """A column's numbers, NaN where a cell holds none. `whole` says that they are counts."""
        cells = self.columns[column]
        try:
            if not whole and self.delimiter != ";":  # where a point may group thousands
                return np.asarray(cells.cast(pa.float64()))
        except pa.ArrowInvalid:
            pass
        cells = pc.replace_substring_regex(pc.utf8_trim(cells, '"\u00a0 '), r"[\pZ'’](\d{3})", r"\1")
        if mark := self._thousands_mark(cells, whole):
            cells = pc.replace_substring(cells, mark, "")
        cells = pc.replace_substring(cells, ",", ".")
        return np.asarray(pc.if_else(pc.match_substring_regex(cells, _NUMBER), cells, "nan").cast(pa.float64()))

    def _thousands_mark(self, cells: Cells, whole: bool) -> str:
        marks = {mark: np.asarray(pc.count_substring(cells, mark)) for mark in ",."}
        for mark, other in (",.", ".,"):
            marked = marks[mark] > 0
            grouped = rf"^[1-9]\d{{0,2}}(\{mark}\d{{3}})+(\{other}\d*)?$"
            if marked.any() and _flags(pc.match_substring_regex(cells.filter(marked), grouped)).all():
                if whole or marks[other].any() or marks[mark].max() > 1:
                    return mark
                if mark == "," or self.delimiter == ";":
                    row = int(marked.argmax())
                    raise self.error(
                        row,
                        f"“{cells[row]}” could be a whole number or a decimal. Head the column “count” if it is "
                        "a whole number, or else save the file with tabs and decimal points.",
                    )
        return ""


def filled(cells: Cells) -> Bools:
    return np.asarray(pc.binary_length(cells)) > 0


def _flags(booleans: Any) -> Bools:
    return np.asarray(booleans.cast(pa.uint8())) > 0


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"(?i)[+-]?([\d.,' ’]*\d[.,]?(e[+-]?\d+)?|inf|infinity|nan)", cell))


def read_table(path: Path, encoding: str = "utf-8") -> Table:
    """Every row that holds anything. Titles and headers are left for the caller to judge."""
    if plain_name(path).suffix.lower() == ".xlsx":
        lines = (_SEPARATOR.join(row) for row in sheet_rows(path))
        return _table(path.name, pc.split_pattern(pa.array(lines, pa.large_string()), _SEPARATOR), _SEPARATOR)
    text = whole_text(path, encoding).rstrip("\x1a")
    delimiter = find_delimiter(text)
    newline = "\n" if "\n" in text else "\r"
    lines = pc.split_pattern(pa.array([text], pa.large_string()), newline).flatten()
    if delimiter == " ":
        lines = pc.utf8_trim_whitespace(
            pc.replace_substring_regex(lines, "[ \t]{2,}|\t", " ") if "  " in text else lines
        )
    if delimiter == "\t" or '"' not in text:
        return _table(path.name, pc.split_pattern(lines, delimiter), delimiter)
    rows = (_split(line, delimiter, f"{path.name}, line {number}") for number, line in enumerate(lines.to_pylist(), 1))
    return _table(path.name, pa.array(rows, pa.list_(pa.large_string())), delimiter)


def _split(line: str, delimiter: str, where: str) -> list[str]:
    """Line by line, so that a stray quotation mark cannot swallow the rows below it."""
    try:
        cells = next(csv.reader([line.rstrip("\r") + "\n"], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        cells = ["\n"]
    if cells and cells[-1].endswith("\n"):
        raise FileError(f'{where}: a quotation mark (") is never closed. Remove it, or separate the columns with tabs.')
    return cells


def _table(name: str, rows: Any, delimiter: str) -> Table:
    cells = pa.concat_arrays([pc.ascii_trim_whitespace(rows.flatten()), pa.array([""], pa.large_string())])
    starts = np.asarray(rows.offsets).astype(np.int64)
    lengths = np.diff(starts)
    has_text = filled(cells)
    kept = np.flatnonzero(np.diff(np.append(0, np.cumsum(has_text))[starts]))
    if not len(kept):
        raise FileError(f"{name} is empty.")
    if lengths.max() > MAX_COLUMNS:
        raise FileError(f"{name}, line {lengths.argmax() + 1}: a table can have up to {MAX_COLUMNS:,} columns.")
    places = (np.where(lengths[kept] > j, starts[kept] + j, len(cells) - 1) for j in range(lengths.max()))
    return Table(name, [cells.take(at) for at in places if has_text[at].any()], kept + 1, delimiter)
