"""What a scene is drawn from: a word's neighbours, or its usages."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, Ints, memberships
from wsi_explorer.drawing.bearings import around_landmarks, bearings
from wsi_explorer.graph.vocabulary import bare
from wsi_explorer.induction.result import Induction
from wsi_explorer.usages.concordance import Concordance
from wsi_explorer.usages.grouping import Grouping
from wsi_explorer.usages.similarity import usage_network

MAX_USAGES = 1000
_LANDMARKS = 150
_CUES_DRAWN = 12

Result = Induction | Grouping


@dataclass(frozen=True, eq=False)
class Subject:
    items: Sequence[str]
    """What tells each vertex from the others: a word, or a usage's id."""
    texts: Sequence[str]
    """Each vertex's label, which may be empty."""
    matrix: csr_array
    """Symmetric."""
    importance: Floats
    bearings: Floats
    members: Sequence[Ints]
    names: Sequence[str]

    @cached_property
    def memberships(self) -> list[list[int]]:
        return memberships(self.members, len(self.items))

    @cached_property
    def senses(self) -> list[list[str]]:
        return [[self.items[vertex] for vertex in members.tolist()] for members in self.members]


def subject_of(result: Result) -> Subject:
    names = [sense.label for sense in result.senses]
    if isinstance(result, Grouping):
        return _of_usages(result, names)
    network, texts = result.network, list(map(bare, result.network.words))
    return Subject(network.words, texts, network.undirected, network.ties, bearings(network), result.members, names)


def drawn_usages(result: Grouping) -> Ints:
    """All of them; or of very many, an even sample in which every group is seen."""
    first = [group.members[0] for group in result.senses]
    return np.union1d(_evenly(len(result.concordance), MAX_USAGES), np.array(first, np.int64))


def _evenly(size: int, most: int) -> Ints:
    return np.linspace(0, size - 1, min(size, most)).round().astype(np.int64)


def _usage_bearings(concordance: Concordance) -> Floats:
    ids = [usage.id for usage in concordance.usages]
    return around_landmarks(usage_network(concordance), _evenly(len(ids), _LANDMARKS), ids)


def _of_usages(result: Grouping, names: list[str]) -> Subject:
    """Each of a group's distinctive words labels one usage that has it."""
    concordance, drawn = result.concordance, drawn_usages(result)
    held, words = result.words_held
    column, holders = {word: i for i, word in enumerate(words)}, held[drawn].tocsc()
    home, typicality = result.home[drawn], result.typicality[drawn]
    texts, importance = [""] * len(drawn), np.zeros(len(drawn))
    for number, group in enumerate(result.senses):
        for rank, word in enumerate(group.words[: min(_CUES_DRAWN, len(group.members))]):
            at = holders.indices[holders.indptr[column[word]] : holders.indptr[column[word] + 1]].tolist()
            if free := [i for i in at if home[i] == number and not texts[i]]:
                best = max(free, key=lambda i: typicality[i])
                texts[best], importance[best] = bare(word), 1 / (1 + rank)
    points = concordance.memory.recall("bearings", lambda: _usage_bearings(concordance))[drawn]
    members = [np.flatnonzero(home == number) for number in range(len(names))]
    ids = [concordance.usages[i].id for i in drawn.tolist()]
    return Subject(ids, texts, usage_network(concordance)[drawn][:, drawn], importance, points, members, names)
