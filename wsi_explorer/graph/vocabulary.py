"""A graph's words, in order of spelling, and the ways to look one up."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wsi_explorer.arrays import Ints, offsets

_PART_OF_SPEECH = re.compile(r"(?<=.)(?:#([A-Za-z]{1,5}\$?)|_(NOUN|PROPN|VERB|ADJ|ADV)|\.([nvar]))$")


def split_part_of_speech(word: str) -> tuple[str, str]:
    """Split `bank#NN`, `bank_NOUN` or `bank.n` into the word and its tag, which may be empty."""
    found = _PART_OF_SPEECH.search(word)
    return (word[: found.start()], found[found.lastindex or 0]) if found else (word, "")


def bare(word: str) -> str:
    """The word without its part of speech."""
    return split_part_of_speech(word)[0]


def may_be_noun(word: str) -> bool:
    tag = split_part_of_speech(word)[1].upper()
    return not tag or tag == "PROPN" or (tag.startswith("N") and tag != "NUM")


def search_key(word: str) -> str:
    """What is left of a word when case, `_` and its part of speech are ignored."""
    return " ".join(bare(word).replace("_", " ").casefold().split())


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Ids follow spelling, so no result depends on the order of the input."""

    text: NDArray[np.uint8]
    starts: Ints
    stored_order: Ints | None = None

    @classmethod
    def of(cls, sorted_words: Sequence[str]) -> "Vocabulary":
        encoded = [word.encode() for word in sorted_words]
        return cls(np.frombuffer(b"".join(encoded), np.uint8), offsets(list(map(len, encoded))))

    @cached_property
    def search_order(self) -> Ints:
        """The ids in order of search key."""
        if self.stored_order is not None:
            return self.stored_order
        keys = list(map(search_key, self))
        return np.array(sorted(range(len(keys)), key=keys.__getitem__), np.int32)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, vertex: int) -> str:
        return str(self.text.data[self.starts[vertex] : self.starts[vertex + 1]], "utf-8")

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def take(self, vertices: Ints) -> list[str]:
        text = self.text.data
        spans = zip(self.starts[vertices].tolist(), self.starts[vertices + 1].tolist(), strict=True)
        return [str(text[start:end], "utf-8") for start, end in spans]

    @cached_property
    def _all(self) -> list[str]:
        return self.take(np.arange(len(self)))

    def find(self, word: str) -> int | None:
        """The id of exactly this spelling."""
        vertex = bisect_left(self, word)
        return vertex if vertex < len(self) and self[vertex] == word else None

    def matching(self, word: str) -> Ints:
        """The ids of the words with this word's search key."""
        key = search_key(unicodedata.normalize("NFC", word))
        return self._between(key, key + "\0")

    def starting_with(self, prefix: str) -> Ints:
        key = search_key(unicodedata.normalize("NFC", prefix))
        return self._between(key, key + "\U0010ffff")

    def _between(self, low: str, high: str) -> Ints:
        start, end = (
            bisect_left(self.search_order, bound, key=lambda vertex: search_key(self[vertex])) for bound in (low, high)
        )
        return self.search_order[start:end]

    def near(self, word: str) -> dict[int, int]:
        """The ids of the words that are a slip or two from this one, with the number of slips."""
        from rapidfuzz import distance, process

        found = process.extract(
            word.casefold(),
            self._all,
            scorer=distance.OSA.distance,
            processor=str.casefold,
            score_cutoff=1 if len(word) < 5 else 2,
            limit=None,
        )
        return {vertex: slips for _, slips, vertex in found}
