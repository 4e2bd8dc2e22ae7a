"""Precision and recall of induced senses against WordNet's (Hope 2014, section 9.4)."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wsi_explorer.arrays import Floats, Ints, flatten
from wsi_explorer.evaluation.scores import Score
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.ego import ego_network, sense_clusters
from wsi_explorer.induction.settings import Settings
from wsi_explorer.wordnet.languages import wordnet_for
from wsi_explorer.wordnet.mapping import MATCH, best_senses, word_similarities

CURVE = np.round(np.linspace(0, 1, 21), 2)
"""The similarity thresholds that every evaluation is made at."""
AT_MATCH = int(np.searchsorted(CURVE, MATCH))


@dataclass(frozen=True, eq=False)
class WordScore:
    word: str
    clusters: int
    assigned: float
    """The share of its neighbours that are in a cluster."""
    found: Floats
    """Strict precision, relaxed precision and recall, at each threshold of `CURVE`."""
    chance: Floats
    """The same, with the clustered words shuffled among the clusters."""
    bounded: bool


@dataclass(frozen=True)
class Scores:
    strict: Score
    relaxed: Score

    @classmethod
    def mean(cls, curves: Sequence[Floats], at: int = AT_MATCH) -> "Scores":
        """F comes from the mean precision and the mean recall."""
        strict, relaxed, recall = np.mean([curve[:, at] for curve in curves], axis=0).tolist() if curves else (0, 0, 0)
        return cls(Score(strict, recall), Score(relaxed, recall))


def checksum(word: str) -> int:
    return zlib.crc32(word.lower().encode())


def in_half(word: str, half: str) -> bool:
    """Settings are tuned on the words whose CRC-32 is even, and figures are reported on the rest."""
    return half == "all" or checksum(word) % 2 == (half == "report")


def precision_and_recall(similarities: Floats, clusters: list[Ints]) -> Floats:
    """Equations 9.5, 9.10 and 9.6 for one word, at each threshold of `CURVE`."""
    if not clusters:
        return np.zeros((3, len(CURVE)))
    sense, similarity = best_senses(similarities, clusters)
    best = np.full(similarities.shape[1], -1.0)
    np.maximum.at(best, sense, similarity)
    senses, matches = ((values[:, None] >= CURVE).sum(axis=0) for values in (best, similarity))
    return np.array([senses / len(clusters), matches / len(clusters), senses / len(best)])


def score_clusters(
    graph: WordGraph, target: int, words: list[str], clusters: list[Ints], offered: int, bounded: bool = False
) -> WordScore:
    """Score clusters of `words`, which do not hold the target. `offered` is the number of its neighbours."""
    word = graph.words[target]
    similarities = word_similarities(word, wordnet_for(graph).ancestry(words))
    assigned = np.unique(flatten(clusters)[1])
    shuffle = np.arange(len(words))
    shuffle[assigned] = np.random.default_rng(checksum(word)).permutation(assigned)
    found, chance = (precision_and_recall(each, clusters) for each in (similarities, similarities[shuffle]))
    return WordScore(word, len(clusters), min(1, len(assigned) / max(1, offered)), found, chance, bounded)


def score_words(shared: tuple[WordGraph, Settings], targets: Ints) -> list[WordScore]:
    graph, settings = shared
    scores = []
    for target in targets.tolist():
        ego = ego_network(graph, target, settings)
        clustering = sense_clusters(ego.network, settings)
        clusters = [others for c in clustering.clusters if len(others := c[ego.network.ids[c] != target])]
        offered = len(ego.unfiltered) - settings.keep_target
        scores.append(score_clusters(graph, target, ego.network.words, clusters, offered, bool(clustering.notices)))
    return scores


def score_in_whole_graph(shared: tuple[WordGraph, Sequence[Ints], int], targets: Ints) -> list[WordScore]:
    """Dorow's way: a word's senses are the whole graph's clusters that hold it."""
    graph, clusters, min_size = shared
    cluster, member = flatten(clusters)
    scores = []
    for target in targets.tolist():
        own = [clusters[i] for i in cluster[member == target] if len(clusters[i]) >= max(2, min_size)]
        ids = np.setdiff1d(flatten(own)[1], [target])
        local = [np.searchsorted(ids, members[members != target]) for members in own]
        neighbours = graph.edges_from(np.array([target])).target
        score = score_clusters(graph, target, graph.words.take(ids), local, len(neighbours))
        scores.append(replace(score, assigned=float(np.isin(neighbours, ids).mean()) if len(neighbours) else 0.0))
    return scores
