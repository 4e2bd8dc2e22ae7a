"""How two sets of senses agree, though they may overlap and cover different words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from wsi_explorer.arrays import Ints, split
from wsi_explorer.errors import SettingsError
from wsi_explorer.evaluation import scores
from wsi_explorer.graph.vocabulary import search_key
from wsi_explorer.induction.result import Induction
from wsi_explorer.usages.concordance import Concordance
from wsi_explorer.usages.grouping import Grouping

MEASURES = {
    "b_cubed_f": ("B-cubed F", "How far each word has the same companions on both sides."),
    "omega": (
        "Omega index",
        "Agreement on pairs of words, where 0 is chance. With no overlap it is the adjusted Rand index.",
    ),
    "overlap": ("Cluster overlap", "The mean Jaccard similarity of each sense to the nearest on the other side."),
    "shared": ("Shared", "The share of all the words that both sides have. The scores above use only those."),
}
_SAME_SENSE = 0.25


@dataclass(frozen=True)
class Side:
    name: str
    senses: Mapping[str, Sequence[str]]
    items: Sequence[str]
    """Every word, or usage, including the unassigned."""
    wordnet: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, result: Induction | Grouping) -> "Side":
        if isinstance(result, Grouping):
            ids = [usage.id for usage in result.concordance.usages]
            holders = result.weights.tocsc()
            members = split(holders.indices, holders.indptr)
            groups = {group.label: [ids[i] for i in at] for group, at in zip(result.senses, members, strict=True)}
            return cls(f"{result.concordance.name}; {result.settings}", groups, ids)
        senses = {sense.label: sense.words for sense in result.senses}
        matches = {sense.label: sense.match.name for sense in result.senses if sense.match}
        return cls(f"{result.graph.name}; {result.settings}", senses, result.network.words, matches)

    @classmethod
    def gold(cls, concordance: Concordance) -> "Side":
        senses: dict[str, list[str]] = {}
        for usage in concordance.usages:
            for sense in usage.gold:
                senses.setdefault(sense, []).append(usage.id)
        return cls("Gold senses", senses, [usage.id for usage in concordance.usages if usage.gold])

    @classmethod
    def imported(cls, name: str, clusters: Mapping[str, Iterable[str]], word: str, near: Sequence[str]) -> "Side":
        """A word's own senses among some clusters: an inventory's rows for it, or else the clusters that hold it,
        or else those that hold any of the words `near` it."""
        key, keys = search_key(word), set(map(search_key, near))
        listed = {str(label): list(dict.fromkeys(map(str, words))) for label, words in clusters.items()}
        own = [label for label in listed if "#" in label and search_key(label.rpartition("#")[0]) == key]
        holding = [label for label, words in listed.items() if key in map(search_key, words)]
        touching = [label for label, words in listed.items() if not keys.isdisjoint(map(search_key, words))]
        # Clusters that mostly touch the word's neighbours are a clustering of them, wherever the word is.
        chosen = own or (list(listed) if 2 * len(touching) > len(listed) else holding or touching)
        senses = {label: words for label in chosen if (words := [w for w in listed[label] if search_key(w) != key])}
        if not senses:
            raise SettingsError(
                f"No cluster in {name} has “{word}” or any of its neighbours. Check the word and the file."
            )
        return cls(name, senses, list(dict.fromkeys(w for words in senses.values() for w in words)))

    def spelled_like(self, items: Sequence[str]) -> "Side":
        """With another side's spelling of each word that differs only in case, `_` or a suffix."""
        theirs = {search_key(item): item for item in sorted(set(items) - set(self.items))}
        exact = set(items)
        new = {item: item if item in exact else theirs.pop(search_key(item), item) for item in self.items}
        senses = {label: [new[word] for word in words] for label, words in self.senses.items()}
        return replace(self, senses=senses, items=list(new.values()))

    def title(self, sense: int) -> str:
        """Of a sense by its number, or of -1 or -2 as in a `Flow`."""
        return f"{sense + 1} {list(self.senses)[sense]}" if sense >= 0 else ("not on this side", "unassigned")[sense]

    def members(self, items: Sequence[str]) -> list[Ints]:
        """Each sense as indices into some items, without its words that are not among them."""
        index = {item: i for i, item in enumerate(items)}
        return [np.array([index[w] for w in words if w in index], np.int64) for words in self.senses.values()]


class Flow(NamedTuple):
    first: int
    second: int
    """Senses by number, from 0; -1 for unassigned, and -2 for not on that side."""
    items: list[str]


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    word: str
    first: Side
    second: Side

    @cached_property
    def shared(self) -> list[str]:
        """The words that both sides have."""
        return sorted(set(self.first.items) & set(self.second.items))

    @cached_property
    def items(self) -> list[str]:
        """The first side's, with the most typical of each sense first; then the second's."""
        return list(dict.fromkeys(chain(*self.first.senses.values(), self.first.items, self.second.items)))

    @cached_property
    def figures(self) -> dict[str, float | None]:
        """`b_cubed_f`, `omega`, `overlap` and `shared`. None means too few shared words."""
        size, shared = len(self.shared), len(self.shared) / max(1, len(self.items))
        if size < 2:
            return dict.fromkeys(MEASURES) | {"shared": shared}
        first, second = ([c for c in side.members(self.shared) if len(c)] for side in (self.first, self.second))
        table, rows, columns = scores.overlaps(first, second)
        both_ways = scores.cluster_overlap(table, rows, columns) + scores.cluster_overlap(table.T, columns, rows)
        return {
            "b_cubed_f": scores.b_cubed(first, second, size).f,
            "omega": scores.omega(first, second, size),
            "overlap": both_ways / 2 if first or second else 1.0,
            "shared": shared,
        }

    @cached_property
    def _likeness(self) -> np.ndarray:
        """First senses by second: their Jaccard similarity on the shared words, or a little if WordNet equates them.

        It is 0 unless a fair part of the smaller one is in the other.
        """
        table, rows, columns = scores.overlaps(self.first.members(self.shared), self.second.members(self.shared))
        alike = scores.jaccard(table, rows, columns) * (
            table >= np.maximum(_SAME_SENSE * np.minimum.outer(rows, columns), 1)
        )
        a, b = ([side.wordnet.get(label) for label in side.senses] for side in (self.first, self.second))
        equated = np.array([[x is not None and x == y for y in b] for x in a]).reshape(alike.shape)
        return np.asarray(np.maximum(alike, 0.01 * equated))

    @cached_property
    def matches(self) -> list[tuple[int, int]]:
        """Senses paired one to one, by number."""
        from scipy.optimize import linear_sum_assignment

        pairs = zip(*(side.tolist() for side in linear_sum_assignment(self._likeness, maximize=True)), strict=True)
        return [pair for pair in pairs if self._likeness[pair]]

    @property
    def only_first(self) -> list[str]:
        """The first side's senses that have no counterpart, whole or in part."""
        return [label for label, row in zip(self.first.senses, self._likeness, strict=True) if not row.any()]

    @property
    def only_second(self) -> list[str]:
        """The same for the second side."""
        return [label for label, row in zip(self.second.senses, self._likeness.T, strict=True) if not row.any()]

    @cached_property
    def flows(self) -> list[Flow]:
        """Which words went from which sense to which. A word that stays in a sense flows only that way."""
        places = []
        for side in (self.first, self.second):
            place: dict[str, list[int]] = {item: [] for item in side.items}
            for number, words in enumerate(side.senses.values()):
                for word in words:
                    place[word].append(number)
            places.append([place.get(item, [-2]) or [-1] for item in self.items])
        found: dict[tuple[int, int], list[str]] = {}
        matches = set(self.matches)
        for item, before, after in zip(self.items, *places, strict=True):
            stays = [(a, b) for a in before for b in after if (a, b) in matches]
            left = [a for a in before if all(a != pair[0] for pair in stays)]
            joined = [b for b in after if all(b != pair[1] for pair in stays)]
            for pair in dict.fromkeys(
                [*stays, *((a, (joined or after)[0]) for a in left), *(((left or before)[0], b) for b in joined)]
            ):
                found.setdefault(pair, []).append(item)
        return [Flow(*pair, items) for pair, items in sorted(found.items())]

    def names(self, flow: Flow) -> tuple[str, str]:
        return self.first.title(flow.first), self.second.title(flow.second)

    @property
    def moved(self) -> list[Flow]:
        """The flows of shared words that did not stay where they were, largest first."""
        stayed = {*self.matches, (-1, -1)}
        return sorted((f for f in self.flows if f[:2] not in stayed and -2 not in f[:2]), key=lambda f: -len(f.items))


def compare(word: str, first: Side, second: Side) -> Comparison:
    return Comparison(word, first, second.spelled_like(first.items))
