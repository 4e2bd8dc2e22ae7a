"""Rebuild the compact WordNet noun taxonomy that ships in the package.

    python scripts/build_wordnet.py NLTK_DATA

NLTK_DATA is a folder that holds `corpora/wordnet` (WordNet 3.0) and `corpora/wordnet_ic`.
"""

import math
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from wsi_explorer import container
from wsi_explorer.arrays import offsets
from wsi_explorer.wordnet.taxonomy import TAXONOMY_FILE


def records(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):  # the licence
            yield line.split("|")[0].split()


def ancestors(synset: int, parents: list[list[int]]) -> dict[int, int]:
    distances, level = {synset: 0}, [synset]
    while level:
        distance = distances[level[0]] + 1
        level = list(dict.fromkeys(p for child in level for p in parents[child] if p not in distances))
        distances |= dict.fromkeys(level, distance)
    return distances


def ragged(name: str, rows: list[list[int]]) -> dict[str, np.ndarray]:
    return {
        f"{name}_indptr": offsets([len(row) for row in rows]).astype(np.int32),
        name: np.array([value for row in rows for value in row], np.int32),
    }


def main(nltk_data: str) -> None:
    corpora = Path(nltk_data) / "corpora"
    synsets = list(records(corpora / "wordnet/data.noun"))
    number = {int(fields[0]): synset for synset, fields in enumerate(synsets)}
    lemmas, parents, instance = [], [], []
    for fields in synsets:
        end = 4 + 2 * int(fields[3], 16)
        lemmas.append("\t".join(fields[4:end:2]).replace("_", " "))
        links = list(zip(fields[end + 1 :: 4], fields[end + 2 :: 4], strict=True))
        parents.append([number[int(offset)] for kind, offset in links if kind in ("@", "@i")])
        instance.append(any(kind == "@i" for kind, _ in links))

    index = list(records(corpora / "wordnet/index.noun"))
    senses = [[number[int(offset)] for offset in fields[-int(fields[2]) :]] for fields in index]
    counts = {
        int(fields[0][:-1]): float(fields[1])
        for fields in records(corpora / "wordnet_ic/ic-bnc-resnik-add1.dat")
        if fields[0].endswith("n")
    }
    total = max(counts.values())
    closure = [ancestors(synset, parents) for synset in range(len(synsets))]
    irregular = ("\t".join(fields).replace("_", " ") for fields in records(corpora / "wordnet/noun.exc"))
    container.write(
        TAXONOMY_FILE,
        {"source": "WordNet 3.0 nouns, with information content from ic-bnc-resnik-add1"},
        {
            "offsets": np.array(list(number), np.int32),
            "lemmas": container.pack_lines(lemmas),
            "instance": np.array(instance),
            "information": np.array([math.log(total / counts[offset]) for offset in number]),
            "keys": container.pack_lines(fields[0].replace("_", " ") for fields in index),
            "irregular": container.pack_lines(irregular),
            **ragged("senses", senses),
            **ragged("ancestors", [list(distances) for distances in closure]),
            "distances": np.array([d for distances in closure for d in distances.values()], np.uint8),
        },
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
