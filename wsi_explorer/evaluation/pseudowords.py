"""The pseudoword test: merge two unrelated words, and see whether their neighbours are told apart again."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Ints, groups
from wsi_explorer.association import WeightedGraph, default_measure
from wsi_explorer.evaluation.scores import Score, b_cubed
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.ego import ego_network, sense_clusters
from wsi_explorer.induction.settings import Settings
from wsi_explorer.network import neighbourhood

_STRONGEST = 50
_MOST_SHARED = 0.05
_TRIED = 30


@dataclass(frozen=True)
class PseudowordScore:
    """Mean B-cubed over the pseudowords. An unassigned neighbour counts as a cluster of its own."""

    pairs: int
    found: Score
    one_cluster: Score
    """The baseline that splits nothing."""


def unrelated_pairs(graph: WordGraph, candidates: Ints, count: int) -> Ints:
    """Pair words in the order given. Two words are unrelated if unjoined, with few strong neighbours in common."""
    weights = WeightedGraph(graph, default_measure(graph))
    pairs: list[tuple[int, int]] = []
    waiting: list[tuple[int, set[int]]] = []
    for word in candidates.tolist():
        strong = set(neighbourhood(weights, word, _STRONGEST).tolist())
        joined = set(graph.edges_from(np.array([word])).target.tolist())
        for other, theirs in waiting[-_TRIED:]:
            if other not in joined and len(strong & theirs) <= _MOST_SHARED * min(len(strong), len(theirs)):
                pairs.append((other, word))
                waiting.remove((other, theirs))
                break
        else:
            waiting.append((word, strong))
        if len(pairs) == count:
            break
    return np.array(pairs, np.int64).reshape(-1, 2)


def merged(graph: WordGraph, pairs: Ints) -> WordGraph:
    """The graph in which the first word of each pair has the edges of both, and the second has none."""
    n = len(graph)
    into = np.arange(n)
    into[pairs[:, 1]] = pairs[:, 0]
    edges = graph.edges_from(np.arange(n))
    matrix = csr_array((graph.given.astype(float), (into[edges.source], into[edges.target])), shape=(n, n))
    matrix.eliminate_zeros()
    contexts = graph.contexts and replace(graph.contexts, words=into[graph.contexts.words].astype(np.int32))
    return WordGraph.from_matrix(
        list(graph.words), matrix, name=graph.name, directed=graph.directed, counted=graph.counted, contexts=contexts
    )


def score_pairs(shared: tuple[WordGraph, WordGraph, Ints, Settings], pairs: Ints) -> list[tuple[Score, Score]]:
    """Each pseudoword's score and baseline. Neighbours of both words, and other pseudowords, are not scored."""
    graph, mixed, all_pairs, settings = shared
    scores = []
    for pair in pairs:
        ego = ego_network(mixed, int(pair[0]), settings)
        first, second = (np.isin(ego.unfiltered.ids, graph.edges_from(pair[[i]]).target) for i in (0, 1))
        scored = (first != second) & ~np.isin(ego.unfiltered.ids, all_pairs)
        if ids := ego.unfiltered.ids[scored].tolist():
            found = (ego.network.ids[cluster] for cluster in sense_clusters(ego.network, settings).clusters)
            clusters = [np.flatnonzero(np.isin(ids, members)) for members in found]
            classes = groups(second[scored].astype(np.int64))
            scores.append((b_cubed(clusters, classes, len(ids)), b_cubed([np.arange(len(ids))], classes, len(ids))))
    return scores
