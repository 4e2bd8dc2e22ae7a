"""The contexts behind a sense, a word or an edge, and the sense of a new sentence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Ints, incidence
from wsi_explorer.corpus.keywords import find_words
from wsi_explorer.errors import either
from wsi_explorer.graph.vocabulary import bare
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.network import Network

Span = tuple[int, int]

_ENOUGH_CUES = 4
_CANDIDATES = 40


@dataclass(frozen=True)
class Citation:
    text: str
    source: str
    keyword: Span | None = None
    """Where the target is in the text."""
    cues: tuple[Span, ...] = ()

    @classmethod
    def of(
        cls, text: str, source: str, word: str, cues: Iterable[str], language: str, keyword: Span | None = None
    ) -> "Citation":
        found = find_words(text, [word, *cues], language)
        keyword = keyword or next(((start, end) for start, end, which in found if which == word), None)
        start, end = keyword or (0, 0)
        return cls(text, source, keyword, tuple((a, b) for a, b, w in found if w != word and (b <= start or a >= end)))

    def pieces(self) -> list[tuple[str, str]]:
        """The text in runs, each "key", "cue" or ""."""
        marks = sorted([*((span, "cue") for span in self.cues), *([(self.keyword, "key")] if self.keyword else [])])
        runs, done = [], 0
        for (start, end), kind in marks:
            runs += [(self.text[done:start], ""), (self.text[start:end], kind)]
            done = end
        return [run for run in (*runs, (self.text[done:], "")) if run[0]]

    def line(self, width: int = 44) -> str:
        """Keyword in context, with the keyword always in the same column."""
        start, end = self.keyword or (0, 0)
        return f"{self.text[:start][-width:]:>{width}}[{self.text[start:end]}]{self.text[end:][:width]}"

    def __str__(self) -> str:
        return f"{self.text} ({self.source})" if self.source else self.text


def cite(graph: WordGraph, context: int, word: str, cues: Iterable[str]) -> Citation:
    assert graph.contexts is not None
    return Citation.of(*graph.contexts.example(context, graph.words), word, cues, graph.language or "en")


def contexts_with(graph: WordGraph, target: str, words: Sequence[str], limit: int) -> tuple[int, list[Citation]]:
    """How many contexts hold some words, and the first of them. Those that have the target too come first."""
    assert graph.contexts is not None
    held = graph.contexts.of(*(graph.lookup(word)[0] for word in words))
    held = held[np.argsort(~np.isin(held, graph.contexts.of(graph.lookup(target)[0])), kind="stable")]
    return len(held), [cite(graph, context, target, words) for context in held[:limit].tolist()]


def best_contexts(network: Network, clusters: Sequence[Ints]) -> list[Ints]:
    """For each cluster, the target's contexts that show it best: several of its words, and little else.

    No document comes twice before every document has come once.
    """
    contexts = network.graph.contexts
    if contexts is None or not clusters:
        return [np.empty(0, np.int64) for _ in clusters]
    context, vertex = network.occurrences
    held, row = np.unique(context, return_inverse=True)
    by_vertex = csr_array((np.ones(len(row)), (vertex, row)), shape=(len(network), len(held)))
    inside = csr_array(incidence(clusters, len(network)).T @ by_vertex)
    neighbours, length = np.bincount(row), contexts.indptr[held + 1] - contexts.indptr[held]
    best = []
    for start, end in zip(inside.indptr, inside.indptr[1:], strict=False):
        at, cues = inside.indices[start:end], inside.data[start:end]
        merit = np.minimum(cues, _ENOUGH_CUES) - (neighbours[at] - cues) - 0.15 * length[at]
        found = held[at[np.lexsort((at, -merit))[:_CANDIDATES]]]
        repeats = np.ones(len(found), np.bool_)
        repeats[np.unique(contexts.source[found], return_index=True)[1]] = False
        best.append(found[np.argsort(repeats, kind="stable")])
    return best


class Named(Protocol):
    @property
    def label(self) -> str: ...

    @property
    def words(self) -> Sequence[str]: ...


class Assignment(NamedTuple):
    sense: int | None
    """From 0. None where no sense has a word of the sentence, or the best two tie."""
    shared: list[list[str]]
    """For each sense, its words that the sentence holds."""
    reason: str
    citation: Citation


def assign(sentence: str, word: str, senses: Sequence[Named], language: str) -> Assignment:
    """The sense that has most words in common with a sentence (Hope 2014, 1.1.1.3)."""
    shared = [
        list(dict.fromkeys(bare(w) for _, _, w in find_words(sentence, [word, *sense.words], language) if w != word))
        for sense in senses
    ]
    most = max(map(len, shared), default=0)
    best = [i for i, words in enumerate(shared) if len(words) == most > 0]

    def described(i: int) -> str:
        return f"“{senses[i].label}” ({', '.join(shared[i])})"

    if len(best) == 1:
        rivals = [described(i) for i, words in enumerate(shared) if words and i != best[0]][:3]
        reason = f"It gets {described(best[0])}" + (f", ahead of {'; '.join(rivals)}." if rivals else ".")
    elif best:
        reason = f"It stays unassigned: it fits {either([described(i) for i in best[:3]])} equally well."
    else:
        reason = "It stays unassigned: it has no word of any sense."
    citation = Citation.of(sentence, "", word, [w for i in best for w in senses[i].words], language)
    return Assignment(best[0] if len(best) == 1 else None, shared, reason, citation)
