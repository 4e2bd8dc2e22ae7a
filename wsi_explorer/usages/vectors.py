"""Which English words keep the same company: counts from Wikipedia, reduced to 64 numbers a word."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from wsi_explorer import container
from wsi_explorer.arrays import Floats, unit_rows
from wsi_explorer.files import DATA

VECTORS_FILE = DATA / "english-company.bin.gz"


class Company(NamedTuple):
    vectors: Floats
    """Of unit length, or 0 for an unknown word."""
    frequency: Floats
    """Each word's share of all co-occurrences."""


@cache
def _table() -> tuple[dict[str, int], Company]:
    _, arrays = container.read(VECTORS_FILE)
    rows = {word: row for row, word in enumerate(container.unpack_lines(arrays["words"]))}
    vectors = unit_rows(np.pad(arrays["vectors"], ((0, 1), (0, 0))).astype(np.float32))
    return rows, Company(vectors, np.append(arrays["frequency"], 0))


def company(terms: Sequence[str], language: str) -> Company:
    rows, table = _table()
    found = [rows.get(term.lower(), -1) if language == "en" else -1 for term in terms]
    return Company(table.vectors[found], table.frequency[found])
