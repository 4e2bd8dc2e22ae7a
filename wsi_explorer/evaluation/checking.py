"""Whether a word's senses can be trusted: how stable each is, and whether it beats chance."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from wsi_explorer.arrays import Floats, Ints, incidence, ratio
from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.clustering.components import component_labels
from wsi_explorer.errors import SettingsError
from wsi_explorer.evaluation.agreement import Side
from wsi_explorer.evaluation.resampling import Shuffler, resampled
from wsi_explorer.evaluation.scores import jaccard
from wsi_explorer.induction.ego import filtered, sense_clusters
from wsi_explorer.induction.result import Induction
from wsi_explorer.induction.settings import Settings
from wsi_explorer.induction.thresholds import threshold_stops
from wsi_explorer.network import Network
from wsi_explorer.options import option
from wsi_explorer.parallel import Progress, silent

MAX_WORDS = 1000
STABLE, DISSOLVED = 0.75, 0.5
"""Hennig's (2007) marks for the mean Jaccard similarity of a cluster to its counterparts."""
WAVERING = 0.7
_SEEDS = 20
_SHIFTS = (-0.2, -0.15, -0.1, -0.05, 0.05, 0.1, 0.15, 0.2)
"""In the share of edges that are dropped."""

Run = tuple[Ints, Sequence[Ints]]
"""A network's words, as ids in the graph, and its clusters."""


@dataclass(frozen=True)
class CheckSettings:
    resamples: int = option(
        100, "Resamples", "How many times the evidence is resampled, and how many shuffled.", 20, 2000
    )
    level: float = option(0.05, "Level", "The most often that a word with no senses may pass the test.", 0.001, 0.2)


class SenseCheck(NamedTuple):
    label: str
    words: list[str]
    resampling: float
    seeds: float | None
    """None where the algorithm is not random."""
    threshold: float
    p: float
    """Allowing for the number of senses, and for their having been picked from the same data."""
    wavering: dict[str, float]
    """The words that often leave it, with how often each stays."""
    contexts: int | None


@dataclass(frozen=True, eq=False, repr=False)
class Check:
    result: Induction
    settings: CheckSettings
    senses: list[SenseCheck]
    p: float
    """For the senses taken together."""
    imported: str = ""
    """The name of the clusters that were checked, unless they are the result's."""
    left_out: Sequence[str] = ()
    """Imported words that the graph lacks."""

    @property
    def beats_chance(self) -> bool:
        """Whether `p` is within the level."""
        return self.p <= self.settings.level


def check(
    result: Induction, settings: CheckSettings, clusters: Side | None = None, progress: Progress = silent
) -> Check:
    graph, side, target = result.graph, clusters or Side.of(result), result.network.target
    vertex = {word: graph.lookup(word)[0] for word in side.items if word in graph}
    named = {label: [word for word in words if word in vertex] for label, words in side.senses.items()}
    named = {label: words for label, words in named.items() if words}
    if not named:
        raise SettingsError(f"There are no senses of “{result.word}” to check. {result.advice}")
    senses = [np.unique([vertex[word] for word in words]) for words in named.values()]
    ids = np.unique(np.concatenate([result.unfiltered.ids, *senses]))
    if len(ids) > MAX_WORDS:
        raise SettingsError(f"Up to {MAX_WORDS:,} words can be checked, not {len(ids):,}. Take fewer neighbours.")
    if settings.level * (settings.resamples + 1) < 1:
        raise SettingsError(f"The level {settings.level:g} needs at least {1 / settings.level:.0f} resamples.")

    rng, steps, extra = (
        np.random.default_rng(result.settings.seed),
        settings.resamples,
        np.setdiff1d(ids, result.unfiltered.ids),
    )
    base = replace(result.unfiltered, ids=ids, matrix=result.network.weights.among(ids))
    seeds = range(1, _SEEDS + 1) if ALGORITHMS[result.settings.algorithm].random else ()
    thresholds = _nearby_thresholds(base, result.network.threshold)
    total, done = 2 * steps + len(seeds) + len(thresholds), 0

    def run(network: Network, **changes: object) -> Run:
        nonlocal done
        progress(done := done + 1, total)
        return _clustered(network, result.settings.changed(**changes) if changes else result.settings)

    drawn, stays = _stability(senses, ids, map(run, islice(resampled(result, extra, rng), steps)))
    by_seed = _stability(senses, ids, (run(base, seed=(result.settings.seed + n) % 2**32) for n in seeds))[0]
    by_threshold = _stability(senses, ids, (run(base, threshold=each) for each in thresholds))[0]

    tested = ids[ids != target]
    shuffler = Shuffler(result, tested, rng)
    expected, trials = shuffler.observed.toarray(), []
    real = _meetings(shuffler.observed, tested, senses)
    for _ in range(steps):
        together, network = shuffler.shuffled()
        own, made = run(network)
        trials.append(_meetings(together, tested, [own[cluster] for cluster in made]))
        expected += together.toarray()
    found, *by_chance = (_excess(*each, expected / (steps + 1)) for each in (real, *trials))

    def p_value(observed: float, chance: Iterable[float]) -> float:
        return (1 + sum(bool(value >= observed - 1e-9) for value in chance)) / (steps + 1)

    checks = []
    for i, (label, words) in enumerate(named.items()):
        stay = {word: float(stays[np.searchsorted(ids, vertex[word]), i]) for word in words}
        wavering = {word: stay[word] for word in sorted(stay, key=stay.__getitem__) if stay[word] < WAVERING}
        stabilities = float(drawn[i]), float(by_seed[i]) if seeds else None, float(by_threshold[i])
        p = p_value(found[i], (each.max(initial=0) for each in by_chance))
        checks.append(SenseCheck(label, words, *stabilities, p, wavering, _contexts(result, senses[i])))
    overall = p_value(found.sum(), (each.sum() for each in by_chance))
    return Check(
        result, settings, checks, overall, clusters.name if clusters else "", [w for w in side.items if w not in vertex]
    )


def _clustered(unfiltered: Network, settings: Settings) -> Run:
    network = filtered(unfiltered, settings, settings.threshold or 0)
    return network.ids, sense_clusters(network, settings).clusters


def _nearby_thresholds(network: Network, threshold: float) -> list[float]:
    weights = network.matrix.data if network.matrix.nnz else np.zeros(1)
    shares = (np.mean(weights < threshold) + np.array(_SHIFTS)).clip(0, 1)
    return [float(each) for each in np.quantile(weights, shares, method="lower")]


def _stability(senses: Sequence[Ints], ids: Ints, runs: Iterable[Run]) -> tuple[Floats, Floats]:
    """Each sense's mean Jaccard similarity to its nearest cluster in each run; and words by senses, how often a
    word is in that cluster. Only words that are in the run count, and a sense with most of them gone is lost."""
    held = incidence([np.searchsorted(ids, sense) for sense in senses], len(ids)).toarray()
    similarity, stays, present, count = np.zeros(len(senses)), np.zeros(held.shape), np.zeros(len(ids)), 0
    for own, clusters in runs:
        here, known = np.isin(ids, own), np.isin(own, ids)
        theirs = np.zeros((len(ids), len(clusters) + 1))
        theirs[here, :-1] = incidence(clusters, len(own)).toarray()[known]
        size = held[here].sum(axis=0)
        alike = jaccard(held.T @ theirs, size, theirs.sum(axis=0))
        similarity += alike.max(axis=1) * (size >= np.minimum(2, held.sum(axis=0))) * (4 * size >= held.sum(axis=0))
        stays += theirs[:, alike.argmax(axis=1)] * (alike.max(axis=1) > 0)
        present, count = present + here, count + 1
    return similarity / max(1, count), ratio(stays, present[:, None])


def _meetings(together: csr_array, ids: Ints, clusters: Sequence[Ints]) -> tuple[csr_array, Floats]:
    """Words by clusters, and how many meetings there are inside each cluster."""
    held = incidence([np.flatnonzero(np.isin(ids, cluster)) for cluster in clusters], len(ids))
    return held, _inside(together, held.toarray())


def _inside(matrix: csr_array | Floats, held: Floats) -> Floats:
    return np.asarray(((matrix @ held) * held).sum(axis=0) / 2)


def _excess(held: csr_array, observed: Floats, expected: Floats) -> Floats:
    """For each cluster, the Poisson deviance of its meetings from those expected, or 0 for a shortfall."""
    mean = _inside(expected, held.toarray())
    return np.where(observed > mean + 1e-9, 2 * (xlogy(observed, ratio(observed, mean)) - observed + mean), 0.0)


def _contexts(result: Induction, words: Ints) -> int | None:
    contexts, target = result.graph.contexts, result.network.target
    if contexts is None or target is None:
        return None
    return len(np.unique(contexts.members(contexts.of(target), words[words != target])[0]))


def threshold_sweep(result: Induction, progress: Progress = silent) -> Iterator[dict[str, float]]:
    """By threshold: the number of senses, and the shares of the words in a sense and in the largest component."""
    unfiltered, size = result.unfiltered, max(1, len(result.unfiltered))
    stops = np.union1d(
        threshold_stops(unfiltered.matrix.data, result.network.threshold, 28), [result.network.threshold]
    )
    for done, threshold in enumerate(stops.tolist()):
        progress(done, len(stops))
        network = filtered(unfiltered, result.settings, threshold)
        clusters = sense_clusters(network, result.settings).clusters
        largest = np.bincount(component_labels(network.undirected)).max(initial=0) if len(network) else 0
        coverage = len(set().union(*(cluster.tolist() for cluster in clusters))) / size
        yield {"threshold": threshold, "senses": len(clusters), "coverage": coverage, "largest": float(largest / size)}
