"""A vocabulary and a sparse matrix of weights."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Bools, Floats, Ints, gather, is_whole, kernel, owners
from wsi_explorer.errors import SettingsError, UnknownWordError, plural
from wsi_explorer.graph.contexts import Contexts, Example
from wsi_explorer.graph.vocabulary import Vocabulary, may_be_noun
from wsi_explorer.memory import Memory


class Edges(NamedTuple):
    """Some of a graph's arcs: their ends, and their positions in the graph's arrays."""

    source: Ints
    target: Ints
    position: Ints

    def take(self, chosen: Ints | Bools) -> "Edges":
        return Edges(self.source[chosen], self.target[chosen], self.position[chosen])


@dataclass(frozen=True, eq=False, repr=False)
class WordGraph:
    """A read-only graph of words, so that any number of sessions can share it.

    Every joined pair is stored both ways. Where a directed pair has one arc, `given` is 0 the other way.
    """

    name: str
    words: Vocabulary
    indptr: Ints
    indices: Ints
    given: Floats | Ints
    """The weights as read or counted."""
    counts: Floats | Ints | None
    """Symmetric co-occurrence counts, or None where the weights are not whole numbers."""
    totals: Floats
    """Each word's row sum (of `counts` where there are any), unless its file gives its frequency."""
    grand_total: float
    fingerprint: str
    directed: bool = False
    counted: bool = False
    """Whether the weights are known to be counts, and not merely whole numbers."""
    language: str | None = None
    relation: str | None = None
    """What joins two words, if the graph was built from text."""
    focus: str | None = None
    """The word, if the graph was built from its contexts alone."""
    contexts: Contexts | None = None
    notes: tuple[str, ...] = ()
    """What the reader or builder did, for the user."""
    extremes: dict[str, tuple[float, float]] = field(default_factory=dict)
    """The smallest and largest weight under each measure, as far as they have been found."""
    path: Path | None = None
    """The file that it was read from. It is never saved with the graph."""
    memory: Memory = field(default_factory=Memory, init=False)
    """The last few whole-graph results."""

    @classmethod
    def from_matrix(
        cls, sorted_words: Sequence[str], matrix: csr_array, *, directed: bool = False, **details: Any
    ) -> "WordGraph":
        """A graph from positive weights with no self-loops, symmetric unless `directed`."""
        pairs = csr_array(matrix + 1j * matrix.T) if directed else matrix
        pairs.sort_indices()
        given = pairs.data.real.copy()
        both_ways = given + pairs.data.imag if directed else given
        whole = is_whole(given)
        indptr, indices = pairs.indptr.astype(np.int64), pairs.indices.astype(np.int32)
        words = Vocabulary.of(sorted_words)
        totals = np.bincount(owners(indptr), both_ways, len(words)).astype(float)
        indptr.flags.writeable = indices.flags.writeable = False  # as from a file, so that each kernel compiles once
        counts = both_ways if whole else None
        return cls(
            words=words,
            indptr=indptr,
            indices=indices,
            given=given,
            counts=counts,
            totals=totals,
            grand_total=float(totals.sum()),
            fingerprint=fingerprint(words, indptr, [indices], [given]),
            directed=directed,
            **details,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """For other processes, without what has been remembered."""
        return WordGraph, tuple(getattr(self, each.name) for each in fields(self) if each.init)

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return len(self.words.matching(word)) > 0

    def __repr__(self) -> str:
        return f"<WordGraph {self.name!r}: {self.summary}>"

    @property
    def edge_count(self) -> int:
        """The number of joined pairs."""
        return len(self.indices) // 2

    @property
    def summary(self) -> str:
        """The counts of words and edges."""
        return f"{plural(len(self), 'word')}, {plural(self.edge_count, 'edge')}"

    def lookup(self, word: str) -> list[int]:
        """The vertices that a typed word may mean: its exact spelling, then nouns, then by frequency."""
        word = unicodedata.normalize("NFC", word).strip()
        matches = self._commonest(self.words.matching(word)).tolist()
        if not matches:
            slips = self.words.near(word)
            nearest = sorted(slips, key=lambda v: (slips[v], -self.totals[v]))[:4]
            raise UnknownWordError(word, [self.words[v] for v in nearest] or self.complete(word[:4], 4))
        return sorted(matches, key=lambda v: (self.words[v] != word, not may_be_noun(self.words[v])))

    def complete(self, prefix: str, limit: int = 10) -> list[str]:
        """The word itself, then the commonest words that start with it."""
        found = [self.words.matching(prefix), self._commonest(self.words.starting_with(prefix))[:limit]]
        return list(dict.fromkeys(self.words.take(np.concatenate(found))))[:limit]

    def _commonest(self, vertices: Ints) -> Ints:
        return vertices[np.argsort(-self.totals[vertices], kind="stable")]

    def examples(self, word: str, other: str | None = None, limit: int | None = 20) -> list[Example]:
        """The sentences or lists that hold a word, or both of two words, each with its source."""
        if self.contexts is None:
            raise SettingsError(f"{self.name} has no contexts. Only a graph that was built from text has them.")
        held = self.contexts.of(*(self.lookup(each)[0] for each in (word, other) if each is not None))
        return [self.contexts.example(context, self.words) for context in held[:limit].tolist()]

    def edges_from(self, vertices: Ints) -> Edges:
        owner, position = gather(self.indptr, vertices)
        return Edges(vertices[owner], self.indices[position], position)

    def edges_among(self, vertices: Ints) -> Edges:
        """The arcs with both ends in the sorted `vertices`. The ends are indices into `vertices`."""
        return Edges(*_edges_among(self.indptr, self.indices, vertices.astype(np.int64)))


def fingerprint(words: Vocabulary, indptr: Ints, indices: Iterable[Ints], weights: Iterable[Floats | Ints]) -> str:
    """The same for the same words and weights, wherever they came from."""
    digest = hashlib.sha256()
    for block in chain(
        (words.text, words.starts, indptr), indices, (block.astype(float, copy=False) for block in weights)
    ):
        digest.update(block.data)
    return digest.hexdigest()[:12]


@kernel
def _edges_among(indptr: Ints, indices: Ints, vertices: Ints) -> tuple[Ints, Ints, Ints]:
    n = len(vertices)
    room = 0
    for vertex in vertices:
        room += min(n, indptr[vertex + 1] - indptr[vertex])
    source, target, position = np.empty(room, np.int64), np.empty(room, np.int64), np.empty(room, np.int64)
    found = 0
    for i in range(n):
        at, end = indptr[vertices[i]], indptr[vertices[i] + 1]
        j = 0
        # Merge two sorted rows with growing strides, so that a hub's long row is not read whole.
        while at < end and j < n:
            stride = 1
            if indices[at] < vertices[j]:
                while at + 2 * stride < end and indices[at + 2 * stride] < vertices[j]:
                    stride *= 2
                at += stride
            elif indices[at] > vertices[j]:
                while j + 2 * stride < n and vertices[j + 2 * stride] < indices[at]:
                    stride *= 2
                j += stride
            else:
                source[found], target[found], position[found] = i, j, at
                found += 1
                at += 1
                j += 1
    return source[:found], target[:found], position[:found]
