"""The senses of every word in a graph."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wsi_explorer.arrays import Ints, offsets, split
from wsi_explorer.graph.vocabulary import may_be_noun
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.ego import ego_network, sense_clusters
from wsi_explorer.induction.evidence import ranked
from wsi_explorer.induction.settings import Settings
from wsi_explorer.parallel import Progress, Workers
from wsi_explorer.wordnet.labels import hypernyms
from wsi_explorer.wordnet.languages import wordnet_for
from wsi_explorer.wordnet.taxonomy import Taxonomy


class InventorySense(NamedTuple):
    word: str
    number: int
    """From 0, in order of evidence."""
    words: list[str]
    weights: list[float]
    """From the target to each word."""
    hypernym: str = ""
    bounded: bool = False


def inventory(
    graph: WordGraph, settings: Settings, workers: Workers, progress: Progress | None = None
) -> Iterator[InventorySense]:
    """The same senses that `induce` finds, word by word in order of spelling."""
    settings = settings.chosen_for(graph)
    enough = settings.min_size - settings.keep_target if settings.order == 1 else 1
    targets = np.flatnonzero(np.diff(graph.indptr) >= enough)
    return workers.map_chunks(_senses_of, (graph, settings), targets, progress)


def _senses_of(shared: tuple[WordGraph, Settings], targets: Ints) -> list[InventorySense]:
    graph, settings = shared
    senses = []
    for target in targets.tolist():
        network = ego_network(graph, target, settings).network
        clustering = sense_clusters(network, settings)
        for number, (_, members, _) in enumerate(ranked(network, clustering.clusters)):
            words, weights = [network.words[v] for v in members.tolist()], network.ties[members].tolist()
            senses.append(InventorySense(graph.words[target], number, words, weights, "", bool(clustering.notices)))
    return _labelled(senses, wordnet_for(graph), settings.labels or "")


def _labelled(senses: list[InventorySense], wordnet: Taxonomy, method: str) -> list[InventorySense]:
    """Label a whole batch in one call, which costs far less than a call for each word."""
    lists = [[w for w in sense.words if w != sense.word] or sense.words for sense in senses]
    ancestry = wordnet.ancestry([word for words in lists for word in words])
    clusters = split(np.arange(ancestry.size), offsets(list(map(len, lists))))
    return [
        sense._replace(hypernym=wordnet.lemmas(synset)[0]) if synset >= 0 and may_be_noun(sense.word) else sense
        for sense, synset in zip(senses, hypernyms(ancestry, clusters, method)[0].tolist(), strict=True)
    ]
