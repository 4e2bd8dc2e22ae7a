"""The lists or sentences behind a graph's counts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wsi_explorer.arrays import Ints, gather
from wsi_explorer.container import unpack_lines


@dataclass(frozen=True, eq=False)
class Contexts:
    """Context i holds the vertices `words[indptr[i]:indptr[i + 1]]` and comes from document `source[i]`."""

    indptr: Ints
    words: Ints
    source: Ints
    source_names: NDArray[np.uint8]
    unit: str
    """What one context is called: "list" or "sentence"."""

    def __len__(self) -> int:
        return len(self.source)

    @cached_property
    def sources(self) -> list[str]:
        return unpack_lines(self.source_names)

    @cached_property
    def _by_word(self) -> tuple[Ints, Ints]:
        incidence = csr_array((np.ones(len(self.words), np.bool_), self.words, self.indptr)).tocsc()
        return incidence.indptr, incidence.indices

    def of(self, vertex: int) -> Ints:
        """The contexts that hold a word."""
        indptr, contexts = self._by_word
        return contexts[indptr[vertex] : indptr[vertex + 1]]

    def members(self, contexts: Ints, vertices: Ints) -> tuple[Ints, Ints]:
        """Each occurrence of the sorted `vertices` in the `contexts`, as an index into either."""
        owner, position = gather(self.indptr, contexts)
        words = self.words[position]
        index = np.searchsorted(vertices, words)
        found = np.append(vertices, -1)[index] == words
        return owner[found], index[found]
