"""WordNet 3.0's nouns. Synsets are numbered from 0 in order of offset."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from wsi_explorer import container
from wsi_explorer.arrays import Bools, Floats, Ints, gather, ranks
from wsi_explorer.files import DATA
from wsi_explorer.graph.vocabulary import may_be_noun, search_key

TAXONOMY_FILE = DATA / "wordnet-nouns.bin.gz"

# Morphy's rules of detachment, with the plain -s first so that "horses" is not "hors".
_PLURALS = (("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"),
            ("men", "man"), ("ies", "y"))  # fmt: skip


@dataclass(frozen=True)
class Synset:
    number: int
    name: str
    """As in NLTK, and in English whatever the language: `orange.n.02`."""
    offset: int
    lemmas: tuple[str, ...]
    hypernyms: tuple[str, ...]
    """The first lemma of each hypernym on the first path to the root, nearest first."""

    def __str__(self) -> str:
        return self.name


class Ancestry(NamedTuple):
    """Some words' senses, and every synset at or above each sense."""

    wordnet: "Taxonomy"
    size: int
    """The number of words."""
    word: Ints
    """The word of each sense."""
    sense: Ints
    rank: Ints
    """Each sense's place among its word's, from 0."""
    owner: Ints
    """For each ancestor, an index into the three arrays above."""
    ancestor: Ints
    distance: Ints


class Taxonomy:
    def __init__(self, arrays: container.Arrays) -> None:
        self._arrays = arrays
        self._lemmas = container.unpack_lines(arrays["lemmas"])
        keys = container.unpack_lines(arrays["keys"])
        self._index = dict(zip(keys, range(len(keys)), strict=True))
        irregular = (line.split("\t") for line in container.unpack_lines(arrays["irregular"]))
        self._irregular = {form: bases for form, *bases in irregular}
        self.information: Floats = arrays["information"]
        """Each synset's information content."""

    def __len__(self) -> int:
        return len(self._lemmas)

    def __contains__(self, key: str) -> bool:
        """Whether this lower-case text is a noun's lemma."""
        return key in self._index

    def singulars(self, key: str) -> list[str]:
        """The lemmas of which a lower-case word could be the plural."""
        if not key.endswith(("s", "men")) and key not in self._irregular and " " not in key:
            return []
        regular = [key.removesuffix(ending) + base for ending, base in _PLURALS if key.endswith(ending)]
        modifiers, space, head = key.rpartition(" ")
        irregular = self._irregular.get(key) or [modifiers + space + base for base in self._irregular.get(head, ())]
        candidates = irregular or ([] if key.endswith("ss") else regular)
        return [lemma for lemma in dict.fromkeys(candidates) if lemma in self._index]

    def entry(self, word: str) -> int:
        """The word's row in the index, or -1. Case and inflection are ignored, and a verb has none."""
        entry = self._index.get(word.lower())
        if entry is not None:
            return entry
        key = search_key(word)
        lemmas = [key] if key in self._index else self.singulars(key)
        return self._index[lemmas[0]] if lemmas and may_be_noun(word) else -1

    def senses(self, word: str) -> Ints:
        """A word's synsets, commonest first."""
        entry, indptr = self.entry(word), self._arrays["senses_indptr"]
        return self._arrays["senses"][indptr[entry] : indptr[entry + 1] if entry >= 0 else 0]

    def _senses_of(self, words: Sequence[str]) -> tuple[Ints, Ints, Ints]:
        """Each sense of each word: the word's index, the synset, and its place among the word's senses."""
        entries = np.array([self.entry(word) for word in words], np.int64)
        known = np.flatnonzero(entries >= 0)
        word, at = gather(self._arrays["senses_indptr"], entries[known])
        return known[word], self._arrays["senses"][at], ranks(word)

    def ancestry(self, words: Sequence[str]) -> Ancestry:
        word, sense, rank = self._senses_of(words)
        owner, up = gather(self._arrays["ancestors_indptr"], sense)
        return Ancestry(
            self, len(words), word, sense, rank, owner, self._arrays["ancestors"][up], self._arrays["distances"][up]
        )

    def named(self, synsets: Ints) -> Bools:
        """Which synsets this wordnet has a word for."""
        return np.ones(len(synsets), np.bool_)

    def lemmas(self, synset: int) -> list[str]:
        return self._lemmas[synset].split("\t")

    def depths(self) -> Ints:
        """Each synset's fewest links to the root."""
        return np.extract(self._arrays["ancestors"] == 0, self._arrays["distances"])

    def is_instance(self, synset: int) -> bool:
        """Whether the synset is one thing, as the Nile is, and not a kind."""
        return bool(self._arrays["instance"][synset])

    def is_capitalised(self, key: str) -> bool:
        """Whether a lemma names a kind with a capital, as "Roman" does."""
        return any(key.title() in self.lemmas(s) and not self.is_instance(s) for s in self.senses(key))

    def parent(self, synset: int) -> int | None:
        """The first hypernym, by a hypernym or an instance link."""
        start, end = self._arrays["ancestors_indptr"][synset : synset + 2]
        return int(self._arrays["ancestors"][start + 1]) if end > start + 1 else None

    def synset(self, number: int) -> Synset:
        english = taxonomy().lemmas(number)[0]
        name = f"{english.lower().replace(' ', '_')}.n.{taxonomy().senses(english).tolist().index(number) + 1:02}"
        path = []
        above = self.parent(number)
        while above is not None:
            path += self.lemmas(above)[:1]
            above = self.parent(above)
        return Synset(int(number), name, int(self._arrays["offsets"][number]), tuple(self.lemmas(number)), tuple(path))


@cache
def taxonomy() -> Taxonomy:
    return Taxonomy(container.read(TAXONOMY_FILE)[1])
