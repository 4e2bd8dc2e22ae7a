"""Edge weights: the association measures of Hope (2014), section 3.2, and a graph seen through one."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, Ints, gather, kernel, offsets, ranks, ratio
from wsi_explorer.errors import SettingsError
from wsi_explorer.graph.word_graph import Edges, WordGraph

NEAREST = 20
LLR_LEVELS = {3.84: "p < 0.05", 6.63: "p < 0.01", 7.88: "p < 0.005", 10.83: "p < 0.001", 15.13: "p < 0.0001"}
STORED_EXTREMES = ("llr", "frequency", "conditional", "pmi", "chi2", "dice", "logdice", "given")
"""Those of fisher and snn would double the time of a build, so they are found when first needed."""
_TESTABLE_TOTAL = 5000
_ARCS_AT_ONCE = 2_000_000

Extremes = dict[str, tuple[float, float]]


class Table(NamedTuple):
    """The 2×2 tables of some pairs: each pair's count, its words' totals, and the grand total."""

    o11: Floats
    r1: Floats
    c1: Floats
    n: Floats

    @classmethod
    def of(cls, o11: Floats | Ints, r1: Floats, c1: Floats, n: float) -> "Table":
        """Totals that come from elsewhere than the counts could leave a cell negative, so each is clamped at 0."""
        r1, c1 = np.maximum(r1, o11), np.maximum(c1, o11)
        return cls(o11.astype(float), r1, c1, np.maximum(n, r1 + c1 - o11))

    def unordered(self) -> "Table":
        """The same table either way round, since MaxMax compares weights for equality."""
        return Table(self.o11, np.minimum(self.r1, self.c1), np.maximum(self.r1, self.c1), self.n)


def frequency(table: Table) -> Floats:
    return table.o11


def conditional(table: Table) -> Floats:
    return table.o11 / table.r1


def llr(table: Table) -> Floats:
    return _llr(*table.unordered())


def pmi(table: Table) -> Floats:
    bits: Floats = np.log2(table.o11 * table.n / (table.r1 * table.c1))
    return np.where(bits > 0, bits, 0)


def chi2(table: Table) -> Floats:
    o11, r1, c1, n = table.unordered()
    return ratio(n * np.maximum(o11 * n - r1 * c1, 0) ** 2, r1 * c1 * (n - r1) * (n - c1))


def fisher(table: Table) -> Floats:
    return _fisher(*table.unordered())


def dice(table: Table) -> Floats:
    return 2 * table.o11 / (table.r1 + table.c1)


def logdice(table: Table) -> Floats:
    scale: Floats = 14 + np.log2(dice(table))
    return np.where(scale > 0, scale, 0)


@kernel
def _llr(o11: Floats, r1: Floats, c1: Floats, totals: Floats) -> Floats:
    weights = np.zeros(len(o11))
    for pair in range(len(o11)):
        o, r, c, n = o11[pair], r1[pair], c1[pair], totals[pair]
        excess = o * n - r * c
        if excess > 0:
            for observed, margins in (
                (o, r * c),
                (r - o, r * (c - n)),
                (c - o, (r - n) * c),
                (n - r - c + o, (n - r) * (n - c)),
            ):
                if observed > 0:  # O/E is 1 + excess/margins; log1p keeps the digits of the large last cell
                    weights[pair] += 2 * observed * math.log1p(excess / margins)
    return weights


@kernel
def _fisher(o11: Floats, r1: Floats, c1: Floats, totals: Floats) -> Floats:
    weights = np.zeros(len(o11))
    for pair in range(len(o11)):
        r, c, n = r1[pair], c1[pair], totals[pair]
        # Sum the hypergeometric tail that falls away from the mean, relative to its first term.
        upper = o11[pair] * n > r * c
        a = o11[pair] if upper else o11[pair] - 1
        b, d, e = r - a, c - a, n - r - c + a
        if e < 0:
            continue
        log_first = math.lgamma(r + 1) + math.lgamma(c + 1) + math.lgamma(n - r + 1) + math.lgamma(n - c + 1)
        for cell in (n, a, b, d, e):
            log_first -= math.lgamma(cell + 1)
        if not upper:
            a, b, d, e = b, a, e, d
        term = total = 1.0
        while term > 1e-17 * total:
            term *= b * d / ((a + 1) * (e + 1))
            total += term
            a, b, d, e = a + 1, b - 1, d - 1, e + 1
        log_tail = min(log_first + math.log(total), 0.0)
        weights[pair] = -(log_tail if upper else math.log1p(-min(math.exp(log_tail), 1 - 1e-16))) / math.log(10)
    return weights


@dataclass(frozen=True)
class Measure:
    name: str
    title: str
    summary: str
    citation: str
    of_table: Callable[[Table], Floats] | None
    """The formula, for a measure that needs counts."""
    thresholds: tuple[float, float] = (0, 0)
    """For a significance test: its values at p = 0.01 and p = 0.05."""

    def unavailable(self, graph: WordGraph) -> str:
        """Why a graph cannot use this measure, if it cannot."""
        lacks_counts = self.of_table is not None and graph.counts is None
        return "needs counts, and this graph's weights are not whole numbers" if lacks_counts else ""


MEASURES = {
    measure.name: measure
    for measure in (
        Measure(
            "llr", "Log-likelihood (LLR)", "How sure it is that two words meet more often than chance.",
            "Dunning 1993; Hope 2014, eq. 3.4", llr, (6.63, 3.84),
        ),
        Measure(
            "frequency", "Frequency", "How many times two words meet. It favours common words.",
            "Hope 2014, 3.2.1", frequency,
        ),
        Measure(
            "conditional", "Conditional probability", "One word's share of another's meetings. It is directed.",
            "Hope 2014, 3.2.2", conditional,
        ),
        Measure(
            "pmi", "PMI", "How many times more often than chance two words meet, in bits. It favours rare pairs.",
            "Church and Hanks 1990; Hope 2014, 3.2.4", pmi,
        ),
        Measure(
            "chi2", "Chi-squared", "Pearson's test that two words attract. It overrates rare pairs.",
            "Hope 2014, eq. 3.6", chi2,
        ),
        Measure(
            "fisher", "Fisher's exact test", "The exact chance of meeting this often, as −log₁₀ p.",
            "Hope 2014, eq. 3.7", fisher, (2, 1.3),
        ),
        Measure("dice", "Dice", "The share of two words' meetings that are with each other.", "Dice 1945", dice),
        Measure("logdice", "logDice", "Dice on a scale that tops out at 14.", "Rychlý 2008", logdice),
        Measure(
            "snn", "Shared nearest neighbours", "How many nearest neighbours two mutually near words share.",
            "Hope 2014, algorithm 5.2", None,
        ),
        Measure("given", "As given", "The weights in the graph's own file.", "", None),
    )
}  # fmt: skip


def default_measure(graph: WordGraph) -> str:
    return "llr" if graph.counted else "given"


def default_threshold(graph: WordGraph, measure: str) -> float:
    """A significance test gets p < 0.01; p < 0.05 on one word's contexts; and none where hardly a pair could pass."""
    strict, lenient = MEASURES[measure].thresholds
    return 0 if graph.grand_total < _TESTABLE_TOTAL else lenient if graph.focus else strict


@dataclass(frozen=True)
class WeightedGraph:
    """A graph under one measure. Weights come from the whole graph's totals, and only on request."""

    graph: WordGraph
    measure: str
    nearest: int = NEAREST
    """The k of `snn`."""

    def __post_init__(self) -> None:
        if reason := MEASURES[self.measure].unavailable(self.graph):
            raise SettingsError(f"The measure {self.measure} {reason}. Use given or snn.")

    @property
    def directed(self) -> bool:
        return self.measure == "conditional" or (self.measure == "given" and self.graph.directed)

    @property
    def key(self) -> str:
        return f"snn-{self.nearest}" if self.measure == "snn" else self.measure

    def weigh(self, edges: Edges) -> Floats:
        """Each arc's weight. 0 means that the measure gives it no edge."""
        if formula := MEASURES[self.measure].of_table:
            return formula(self.tables(edges))
        if self.measure == "snn":
            return self._shared_nearest(edges)
        return self.graph.given[edges.position].astype(float)

    def tables(self, edges: Edges) -> Table:
        graph = self.graph
        assert graph.counts is not None
        return Table.of(
            graph.counts[edges.position], graph.totals[edges.source], graph.totals[edges.target], graph.grand_total
        )

    def around(self, target: int) -> "WeightedGraph":
        """The weights to choose a word's neighbours by.

        In a graph built from one word's contexts every other word meets it by design, so only counts can tell.
        """
        is_focus = self.graph.focus is not None and self.graph.words[target] == self.graph.focus
        return WeightedGraph(self.graph, "frequency") if is_focus else self

    def among(self, vertices: Ints) -> csr_array:
        """The weights among the sorted `vertices`."""
        source, target, position = self.graph.edges_among(vertices)
        weights = self.weigh(Edges(vertices[source], vertices[target], position))
        return _matrix(source, target, weights, len(vertices))

    def rows(self, vertices: Ints) -> csr_array:
        """The whole graph's matrix, with only the rows of the sorted `vertices` filled in."""
        edges = self.graph.edges_from(vertices)
        return _matrix(edges.source, edges.target, self.weigh(edges), len(self.graph))

    def strongest(self, vertices: Ints, count: int, excluded: Ints | None = None) -> Edges:
        """The strongest arcs from each of the sorted `vertices`. Ties go by LLR, then by spelling."""
        edges = self.graph.edges_from(vertices)
        weights = self.weigh(edges)
        wanted = weights > 0 if excluded is None else (weights > 0) & ~np.isin(edges.target, excluded)
        if len(vertices) == 1 and np.count_nonzero(wanted) > count:  # spares sorting a hub's whole row
            wanted &= weights >= np.partition(weights[wanted], -count)[-count]
        edges, weights = edges.take(wanted), weights[wanted]
        keys = [-weights, edges.source]
        if self.graph.counts is not None and self.measure != "llr":
            keys.insert(0, -llr(self.tables(edges)))
        return edges.take(np.lexsort(keys)[ranks(edges.source) < count])

    def extremes(self) -> tuple[float, float]:
        """The whole graph's smallest and largest weight."""
        graph = self.graph
        if self.key not in graph.extremes:
            low, high = math.inf, 0.0
            cuts = np.searchsorted(graph.indptr, np.arange(_ARCS_AT_ONCE, len(graph.indices), _ARCS_AT_ONCE))
            for vertices in np.split(np.arange(len(graph)), cuts):
                weights = self.rows(vertices).data
                low, high = weights.min(initial=low), weights.max(initial=high)
            graph.extremes[self.key] = (float(min(low, high)), float(high))
        return graph.extremes[self.key]

    def _shared_nearest(self, edges: Edges) -> Floats:
        base = WeightedGraph(self.graph, default_measure(self.graph))
        n = len(self.graph)
        sources = np.unique(edges.source)
        near = base.strongest(sources, self.nearest)
        candidates = np.flatnonzero(np.isin(edges.position, near.position))
        further = base.strongest(np.setdiff1d(edges.target[candidates], sources), self.nearest)
        keys = np.sort(np.concatenate([arcs.source.astype(np.int64) * n + arcs.target for arcs in (near, further)]))
        source, target = edges.source[candidates], edges.target[candidates].astype(np.int64)
        pair, at = gather(np.searchsorted(keys, np.arange(n + 1) * n), source)
        theirs = np.isin(target[pair] * n + keys[at] % n, keys)
        weights = np.zeros(len(edges.source))
        weights[candidates] = np.bincount(pair, theirs, len(source)) * np.isin(target * n + source, keys)
        return weights


def _matrix(source: Ints, target: Ints, weights: Floats, n: int) -> csr_array:
    kept = weights > 0
    indptr = offsets(np.bincount(source[kept], minlength=n))
    return csr_array((weights[kept], target[kept], indptr), shape=(n, n))


def table_extremes(table: Table) -> Extremes:
    """The smallest and largest weight that some pairs have under each of `STORED_EXTREMES`."""
    found = {}
    for name in STORED_EXTREMES:
        formula = MEASURES[name].of_table or frequency
        weights = formula(table)
        if name == "conditional":
            weights = np.append(weights, formula(table._replace(r1=table.c1, c1=table.r1)))
        if weights.any():
            found[name] = (float(weights.min(initial=math.inf, where=weights > 0)), float(weights.max()))
    return found


def widest(first: Extremes, second: Extremes) -> Extremes:
    both = {
        name: (min(first[name][0], second[name][0]), max(first[name][1], second[name][1]))
        for name in first
        if name in second
    }
    return first | second | both
