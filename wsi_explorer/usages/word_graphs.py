"""The methods that cluster the words around the keyword, and then give each usage its words' clusters."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from wsi_explorer.arrays import split
from wsi_explorer.association import WeightedGraph
from wsi_explorer.clustering import hypergraph, hyperlex, mcl, swcc
from wsi_explorer.clustering.base import Clustering
from wsi_explorer.cohesion import COEFFICIENTS
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.network import Network, arcs, keep_arcs, symmetric
from wsi_explorer.options import option
from wsi_explorer.usages.base import Found, Method, Run, by_overlap, of_usages
from wsi_explorer.usages.concordance import REACH, Concordance
from wsi_explorer.usages.similarity import most_similar

MAX_WORDS = 1500
_LEAST_PROBABILITY = 0.1
_LEAST_COSINE = 0.6


def window_option(default: int) -> int:
    return option(default, "Window", "How many words on either side of the keyword are read.", 1, REACH)


def least_count_option(default: int = 2) -> int:
    return option(default, "Least count", "Two words are joined if they share this many usages.", 1, 20)


def common_words(
    concordance: Concordance, window: int, least: int = 1, letters: str = "", most: int = MAX_WORDS
) -> tuple[csr_array, list[str]]:
    """Usages by the commonest words around the keyword, which are in order of spelling; and those words."""
    held, terms = concordance.words_within(window, letters), concordance.tokens.terms
    count = held.sum(axis=0).tolist()
    common = sorted((i for i, n in enumerate(count) if n >= least), key=lambda i: (-count[i], terms[i]))[:most]
    columns = sorted(common, key=terms.__getitem__)
    return held[:, np.array(columns, np.int64)], [terms[i] for i in columns]


def word_graph(concordance: Concordance, held: csr_array, words: list[str], name: str) -> WordGraph:
    sets = [[words[i] for i in row.tolist()] for row in split(held.indices, held.indptr)]
    return replace(concordance.graph(sets, name), relation="sentence")


def context_graph(concordance: Concordance, window: int = 15) -> WordGraph:
    """The words around the keyword, joined by the number of usages that they share."""
    return word_graph(concordance, *common_words(concordance, window), f"Words around {concordance.lemma}")


def without_target(graph: WordGraph, measure: str) -> Network:
    target = graph.lookup(graph.focus or "")[0]
    return Network.among(WeightedGraph(graph, measure), np.delete(np.arange(len(graph)), target), target)


def _network(concordance: Concordance, measure: str, *choice: Any) -> tuple[csr_array, Network]:
    def compute() -> tuple[csr_array, Network]:
        held, words = common_words(concordance, *choice)
        return held, without_target(word_graph(concordance, held, words, concordance.name), measure)

    return concordance.memory.recall((measure, *choice), compute)


@dataclass(frozen=True)
class OverlapParameters:
    window: int = window_option(REACH)


def word_overlap(concordance: Concordance, params: OverlapParameters, run: Run) -> Found:
    held, network = _network(concordance, "frequency", params.window)
    return by_overlap(held, run.cluster(network))


@dataclass(frozen=True)
class SwccParameters:
    window: int = window_option(7)
    coefficient: str = option("unweighted", "Coefficient", "The clustering coefficient to use.", choices=COEFFICIENTS)
    least_count: int = least_count_option(3)


def strong_weak(concordance: Concordance, params: SwccParameters, run: Run) -> Found:
    """Rare pairs are left out, or each usage would be a maximal clique by itself."""
    held, network = _network(concordance, "llr", params.window, params.least_count)
    network = replace(
        network, matrix=csr_array(network.matrix * (held.T @ held >= params.least_count)).sorted_indices()
    )
    return by_overlap(held, swcc.ALGORITHM.run(network, swcc.Parameters(params.coefficient, attach=True)))


@dataclass(frozen=True)
class HypergraphParameters(hypergraph.Parameters):
    support: int = option(2, "Least support", "A set of words must share this many usages.", 1, 20)
    window: int = window_option(20)


def hypergraph_hubs(concordance: Concordance, params: HypergraphParameters, run: Run) -> Found:
    held, network = _network(concordance, "frequency", params.window, params.support, "NSPQW")
    return by_overlap(held, hypergraph.ALGORITHM.run(network, params))


@dataclass(frozen=True)
class HyperlexParameters(hyperlex.Parameters):
    window: int = window_option(30)
    least_count: int = least_count_option()
    second_stage: bool = option(False, "Second stage", "Agirre's: join usages with like hub scores, and run MCL.")


def hubs_and_tree(concordance: Concordance, params: HyperlexParameters, run: Run) -> Found:
    """Each word of a usage votes for the hub that it hangs from, by how near it hangs."""
    letters = "" if concordance.is_verb else "NSPQWAB"
    held, network = _network(concordance, "frequency", params.window, params.least_count, letters)
    shared = keep_arcs(network.matrix, network.matrix.data >= params.least_count)
    source, target, count = arcs(shared)
    frequency = held.sum(axis=0)
    shared.data = count / np.minimum(frequency[source], frequency[target])
    matrix = keep_arcs(shared, shared.data > _LEAST_PROBABILITY)
    if not matrix.nnz:
        return by_overlap(held, Clustering([]))
    hubs, tree = hyperlex.hub_forest(matrix, params)
    tree.data = 1 + 1e-9 - tree.data
    scores = csr_array(held @ csr_array(1 / (1 + dijkstra(tree, directed=False, indices=hubs).T)))
    if not params.second_stage or not len(hubs):
        return Found(scores)

    from sklearn.preprocessing import normalize

    cosines = symmetric(most_similar(csr_array(normalize(scores)), 50))
    found = mcl.flow_clusters(keep_arcs(cosines, cosines.data >= _LEAST_COSINE), mcl.Parameters(), width=100)
    return of_usages(found, len(concordance))


WORD_OVERLAP = Method(
    "word-overlap",
    "Word overlap",
    "Clusters the words that occur together near the keyword.",
    "Hope 2014, 10.3.2",
    word_overlap,
    OverlapParameters,
    "maxmax",
)
SWCC = Method(
    "swcc",
    "Strong-weak coefficient (SWCC)",
    "Finds cliques among the nearby words that are less ambiguous than the keyword.",
    "Hope 2014, 10.4.5",
    strong_weak,
    SwccParameters,
)
HYPERLEX = Method(
    "hyperlex",
    "HyperLex",
    "Picks hub words, and gives each usage the hub that its words hang from.",
    "Véronis 2004; Agirre et al. 2007; Hope 2014, 7.3 and 7.4",
    hubs_and_tree,
    HyperlexParameters,
)
HYPERGRAPH = Method(
    "hypergraph",
    "Hypergraph",
    "Picks hubs among sets of nouns that occur in the same usages.",
    "Klapaftis and Manandhar 2007; Hope 2014, 5.4.1.1",
    hypergraph_hubs,
    HypergraphParameters,
)
