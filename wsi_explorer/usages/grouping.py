"""From a concordance and settings to named groups of usages."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from wsi_explorer.arrays import Floats, Ints, firsts, groups, incidence, ranks, ratio, split
from wsi_explorer.association import Table, llr
from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.clustering.base import Clustering
from wsi_explorer.corpus.usage_files import Usage
from wsi_explorer.errors import plural
from wsi_explorer.graph.vocabulary import bare
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.evidence import Evidence
from wsi_explorer.induction.examples import Citation
from wsi_explorer.network import Network, arcs
from wsi_explorer.parallel import Progress, silent
from wsi_explorer.usages.base import Found, Run
from wsi_explorer.usages.concordance import Concordance
from wsi_explorer.usages.settings import METHODS, UsageSettings
from wsi_explorer.usages.similarity import usage_network
from wsi_explorer.usages.vectors import company
from wsi_explorer.usages.word_graphs import context_graph
from wsi_explorer.wordnet.labels import distinct_names

_CUES, _FEWEST_CUES = 30, 8
_CUE_WINDOW = 15
_COMMON = 1e-3


@dataclass(frozen=True)
class Group:
    label: str
    words: list[str]
    """The most distinctive first."""
    evidence: Evidence
    members: Ints
    """The usages whose first group this is."""


@dataclass(frozen=True, eq=False, repr=False)
class Grouping:
    concordance: Concordance
    settings: UsageSettings
    weights: csr_array
    """Usages by groups, largest group first. A row adds up to 1, or to 0 for an unassigned usage."""
    found: Found

    def __repr__(self) -> str:
        return f"<Grouping {self.word!r}: {self.summary}>"

    @property
    def word(self) -> str:
        return self.concordance.word

    @property
    def language(self) -> str:
        return self.concordance.language

    @property
    def notices(self) -> tuple[str, ...]:
        """Any bounds that were reached."""
        return self.found.notices

    @cached_property
    def home(self) -> Ints:
        """Each usage's first group, or -1."""
        return _heaviest(self.weights)

    @property
    def unassigned(self) -> Ints:
        """The numbers, from 0, of the usages in no group."""
        return np.flatnonzero(self.home < 0)

    @property
    def summary(self) -> str:
        """The counts of groups, usages and unassigned usages."""
        counts = (plural(self.weights.shape[1], "group"), plural(len(self.concordance), "usage"))
        return " · ".join((*counts, f"{len(self.unassigned):,} unassigned"))

    @property
    def advice(self) -> str:
        """Why there are fewer than two groups, and what to try."""
        if self.weights.shape[1] > 1:
            return ""
        if self.weights.shape[1]:
            return "Only one group was found, and the word may have no other sense here. Try a finer setting."
        return "No two usages were alike enough. Add more usages, or try another method."

    def labels(self, usage: int) -> dict[int, float]:
        """A usage's groups with their weights: the heaviest first, and of equals the largest."""
        at = slice(*self.weights.indptr[usage : usage + 2])
        pairs = zip(self.weights.indices[at].tolist(), self.weights.data[at].tolist(), strict=True)
        return dict(sorted(pairs, key=lambda pair: (-pair[1], pair[0])))

    @cached_property
    def senses(self) -> list[Group]:
        """The groups, largest first. Each has `label`, `words`, `evidence` and `members`."""
        members, usages = groups(self.home), self.concordance.usages
        words = _distinctive(*self.words_held, members, self.concordance.language)
        named = [", ".join(list(dict.fromkeys(map(bare, each)))[:3]) or "no distinctive words" for each in words]
        return [
            Group(name, own, Evidence(len(at) / len(usages), len(at), len(_documents(usages, at)), "usage"), at)
            for name, own, at in zip(distinct_names(named, words), words, members, strict=True)
        ]

    @cached_property
    def words_held(self) -> tuple[csr_array, Sequence[str]]:
        return self.found.words or (self.concordance.words_within(_CUE_WINDOW), self.concordance.tokens.terms)

    @cached_property
    def typicality(self) -> Floats:
        """How strongly each usage is tied to its group, less its ties to others."""
        source, target, weight = arcs(usage_network(self.concordance))
        signed = np.where(self.home[source] == self.home[target], weight, -weight)
        return np.bincount(source, signed, len(self.home)).astype(float)

    def word_graph(self) -> WordGraph:
        own = METHODS[self.settings.method].graph
        return own(self.concordance, self.settings.parameters, silent) if own else context_graph(self.concordance)

    def examples(self, sense: int, limit: int | None = 3) -> list[Citation]:
        """A group's most typical usages."""
        members = self.senses[sense].members
        return [self.citation(i) for i in members[np.argsort(-self.typicality[members], kind="stable")][:limit]]

    def citation(self, number: int) -> Citation:
        usage, home = self.concordance.usages[number], self.home[number]
        cues = self.senses[home].words if home >= 0 else []
        keyword = len(usage.left.lstrip()), len(usage.left.lstrip()) + len(usage.keyword)
        return Citation.of(usage.text, usage.source, self.concordance.lemma, cues, self.concordance.language, keyword)


def group_usages(concordance: Concordance, settings: UsageSettings, progress: Progress | None = None) -> Grouping:
    method = METHODS[settings.method]

    def cluster(network: Network) -> Clustering:
        return ALGORITHMS[settings.chosen_algorithm or ""].run(network, settings.algorithm_parameters(), settings.seed)

    most = settings.max_clusters or method.max_clusters
    run = Run(cluster, np.random.default_rng(settings.seed), most, progress or silent)
    found = method.function(concordance, settings.parameters, run)
    return Grouping(concordance, settings, _settled(found.weights, settings.min_size, most), found)


def _documents(usages: Sequence[Usage], members: Ints) -> set[str]:
    """A line's number or a usage's id is no document."""
    return {
        usages[i].source for i in members if ", line " not in usages[i].source and usages[i].source != usages[i].id
    } - {""}


def _heaviest(weights: csr_array) -> Ints:
    usage, cluster, weight = arcs(weights)
    order = np.lexsort((cluster, -weight, usage))
    best = order[firsts(usage[order])]
    home = np.full(weights.shape[0], -1)
    home[usage[best]] = cluster[best]
    return home


def _settled(weights: csr_array, min_size: int, most: int | None) -> csr_array:
    """Drop the clusters that come first for too few usages. A usage falls back on its others.

    Past the limit, those usages that have no other cluster share the last one.
    """
    weights = weights[:, np.argsort(-weights.sum(axis=0), kind="stable")]
    while True:
        size = np.bincount(_heaviest(weights) + 1, minlength=weights.shape[1] + 1)[1:]
        order = np.argsort(-size, kind="stable")[: np.count_nonzero(size >= min_size)]
        if most and len(order) > most:
            placed = weights[:, order[:most]].sum(axis=1) > 0
            if (stranded := ~placed & (weights[:, order].sum(axis=1) > 0)).any():
                rest = (stranded | placed) & (weights[:, order[: most - 1]].sum(axis=1) == 0)
                weights = csr_array(
                    hstack([weights[:, order[: most - 1]], incidence([np.flatnonzero(rest)], len(rest))])
                )
                continue
            order = order[:most]
        if np.array_equal(order, np.arange(weights.shape[1])):
            return csr_array(weights * ratio(np.ones(1), weights.sum(axis=1))[:, None])
        weights = weights[:, order]


def _distinctive(held: csr_array, words: Sequence[str], members: list[Ints], language: str) -> list[list[str]]:
    """The words that each group has significantly more often than the other usages. Very common words count less."""
    n = held.shape[0]
    cells = csr_array(incidence(members, n).T @ held).tocoo()
    size, frequency = np.array([len(each) for each in members], float)[cells.row], held.sum(axis=0)[cells.col]
    merit = llr(Table.of(cells.data, size, frequency, n)) if len(members) > 1 else cells.data
    merit = (
        merit * _COMMON / (_COMMON + company(words, language).frequency[cells.col]) * np.where(cells.data > 1, 1, 0.1)
    )
    spelling = np.argsort(np.argsort(words))[cells.col]
    order = np.lexsort((spelling, -merit.round(9), cells.row))
    rank = ranks(cells.row[order])
    order = order[(rank < np.where(cells.data[order] > 1, _CUES, _FEWEST_CUES)) & (merit[order] > 0)]
    columns = split(cells.col[order], np.searchsorted(cells.row[order], np.arange(len(members) + 1)))
    return [[words[i] for i in row.tolist()] for row in columns]
