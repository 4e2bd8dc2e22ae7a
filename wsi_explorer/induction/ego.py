"""A word's ego network, and its clusters (Hope 2014, sections 2.4 and 8.2)."""

from dataclasses import dataclass, replace

import numpy as np

from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.clustering.base import Clustering, Trace
from wsi_explorer.errors import UnknownWordError, plural
from wsi_explorer.graph.vocabulary import search_key
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.settings import Settings
from wsi_explorer.network import MAX_VERTICES, Network, neighbourhood
from wsi_explorer.wordnet.taxonomy import taxonomy


@dataclass(frozen=True, eq=False)
class Ego:
    unfiltered: Network
    """The neighbours with every edge among them."""
    network: Network
    """What is left to cluster after the threshold and the other options."""
    notices: tuple[str, ...]


def find_target(graph: WordGraph, word: str) -> list[int]:
    """As `WordGraph.lookup`, but an unknown word's lemma is offered too."""
    try:
        return graph.lookup(word)
    except UnknownWordError as error:
        lemmas = [graph.words[graph.lookup(s)[0]] for s in taxonomy().singulars(search_key(word)) if s in graph]
        raise UnknownWordError(error.word, list(dict.fromkeys([*lemmas, *error.suggestions]))) from None


def neighbours_of(graph: WordGraph, target: int, settings: Settings) -> tuple[Network, tuple[str, ...]]:
    """The unfiltered network, which the threshold and the algorithm do not affect."""
    weights = settings.weights(graph)
    chooser = replace(weights, measure=settings.neighbours_by or weights.measure)
    ids = neighbourhood(chooser, target, settings.neighbours, settings.second_neighbours * (settings.order - 1))
    notices: tuple[str, ...] = ()
    if len(ids) > MAX_VERTICES:
        notices = (f"Bound reached: only the {MAX_VERTICES:,} strongest of {len(ids):,} words are used.",)
        ids = ids[:MAX_VERTICES]
    return Network.among(weights, np.append(ids, target) if settings.keep_target else ids, target), notices


def ego_network(graph: WordGraph, target: int, settings: Settings) -> Ego:
    unfiltered, notices = neighbours_of(graph, target, settings)
    network = filtered(unfiltered, settings, settings.chosen_for(graph).threshold or 0)
    if removed := len(unfiltered) - len(network):
        notices += (f"Pruning removed {plural(removed, 'word')}.",)
    return Ego(unfiltered, network, notices)


def filtered(unfiltered: Network, settings: Settings, threshold: float) -> Network:
    network = unfiltered.above(threshold)
    network = network.in_triangles() if settings.triangles else network
    return network.pruned() if settings.prune else network


def sense_clusters(network: Network, settings: Settings, trace: Trace | None = None) -> Clustering:
    """The network's clusters of at least the minimum size."""
    found = ALGORITHMS[settings.algorithm].run(network, settings.parameters, settings.seed, trace)
    kept = [i for i, cluster in enumerate(found.clusters) if len(cluster) >= settings.min_size]
    degrees = [found.degrees[i] for i in kept] if found.degrees else ()
    return replace(found, clusters=[found.clusters[i] for i in kept], degrees=degrees)
