"""The lists or sentences behind a graph's counts."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wsi_explorer.arrays import Ints, gather
from wsi_explorer.graph.vocabulary import Vocabulary, bare


class Example(NamedTuple):
    text: str
    """The sentence; or its words, where the graph has no sentences."""
    source: str


@dataclass(frozen=True, eq=False)
class Contexts:
    """Context i holds the vertices `words[indptr[i]:indptr[i + 1]]` and comes from document `source[i]`."""

    indptr: Ints
    words: Ints
    source: Ints
    source_names: NDArray[np.uint8]
    unit: str
    """What one context is called: "list" or "sentence"."""
    holders_indptr: Ints | None = None
    holders: Ints | None = None
    """Each word's contexts, where they are stored."""
    text: NDArray[np.uint8] | None = None
    text_starts: Ints | None = None

    def __len__(self) -> int:
        return len(self.source)

    @cached_property
    def _by_word(self) -> tuple[Ints, Ints]:
        if self.holders_indptr is not None and self.holders is not None:
            return self.holders_indptr, self.holders
        incidence = csr_array((np.ones(len(self.words), np.bool_), self.words, self.indptr)).tocsc()
        return incidence.indptr, incidence.indices

    @cached_property
    def _name_ends(self) -> Ints:
        return np.append(-1, np.flatnonzero(self.source_names == ord("\n")))

    def of(self, vertex: int, *others: int) -> Ints:
        """The contexts that hold a word, and any others given."""
        indptr, contexts = self._by_word
        found = contexts[indptr[vertex] : indptr[vertex + 1]] if vertex + 1 < len(indptr) else contexts[:0]
        return np.intersect1d(found, self.of(*others), assume_unique=True) if others else found

    def members(self, contexts: Ints, vertices: Ints) -> tuple[Ints, Ints]:
        """Each occurrence of the `vertices` in the `contexts`, as an index into either."""
        owner, position = gather(self.indptr, contexts)
        index = np.full(max(len(self._by_word[0]), vertices.max(initial=0) + 1), -1, np.int32)
        index[vertices] = np.arange(len(vertices))
        found = index[self.words[position]]
        return owner[found >= 0], found[found >= 0]

    def example(self, context: int, words: Vocabulary) -> Example:
        source = self.source[context]
        name = self.source_names[self._name_ends[source] + 1 : self._name_ends[source + 1]].tobytes().decode()
        if self.text is not None and self.text_starts is not None:
            return Example(
                self.text[self.text_starts[context] : self.text_starts[context + 1]].tobytes().decode(errors="replace"),
                name,
            )
        held = words.take(self.words[self.indptr[context] : self.indptr[context + 1]])
        return Example(", ".join(bare(word) for word in held), name)
