"""Keys: each usage's senses, in the format of the Senseval and SemEval tasks."""

import math
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from wsi_explorer import files
from wsi_explorer.errors import FileError

Labels = Mapping[str, float]
"""With their weights, in the order given. Empty for a usage with no answer."""
Answers = Mapping[str, Labels]
"""One word's usages, by id."""
Key = Mapping[str, Answers]

_WEIGHTED = re.compile(r"(.+)/(-?[\d.,]+(?:[eE][+-]?\d+)?|nan|inf)")


def read_key(path: Path, encoding: str = "utf-8") -> Key:
    key: dict[str, dict[str, Labels]] = {}
    for number, line in enumerate(files.lines(path, encoding), 1):
        if fields := line.partition("!!")[0].split():
            where = f"{path.name}, line {number}"
            if len(fields) < 2 or fields[0].startswith("<"):
                raise FileError(f"{where}: a key's line is a word, an id and any labels, with spaces between.")
            word, usage, *rest = fields
            labels = dict(_label(field, where) for field in rest)
            if key.setdefault(word, {}).setdefault(usage, labels) != labels:
                raise FileError(f"{where}: {usage} has other labels on an earlier line. Put them all on one.")
    if not key:
        raise FileError(f"{path.name} is empty. A key has a line for each usage.")
    return key


def _label(field: str, where: str) -> tuple[str, float]:
    if not (found := _WEIGHTED.fullmatch(field)):
        return field, 1.0
    try:
        weight = float(found[2].replace(",", "."))
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise FileError(f"{where}: “{found[2]}” is not a weight. Write a number of 0 or more, such as 0.75.")
    return found[1], weight


def field(text: str) -> str:
    """Text as one field of a key."""
    return re.sub(r"\s+|/|!!", "_", text.strip())


def key_lines(key: Key) -> Iterator[str]:
    for word, answers in key.items():
        for usage, labels in answers.items():
            weighted = (f"{label}/{weight:.4g}" if len(labels) > 1 else label for label, weight in labels.items())
            yield " ".join((word, usage, *weighted)) + "\n"
