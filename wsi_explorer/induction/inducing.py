"""Inducing a word's senses."""

import numpy as np

from wsi_explorer.clustering.base import Trace
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.ego import ego_network, find_target, sense_clusters
from wsi_explorer.induction.evidence import ranked
from wsi_explorer.induction.result import Induction, Sense
from wsi_explorer.induction.settings import Settings
from wsi_explorer.wordnet.labels import distinct_names, labels
from wsi_explorer.wordnet.languages import wordnet_for
from wsi_explorer.wordnet.mapping import MATCH, best_senses, word_similarities


def induce(graph: WordGraph, word: str, settings: Settings, trace: Trace | None = None) -> Induction:
    target, *others = find_target(graph, word)
    word, settings = graph.words[target], settings.chosen_for(graph)
    ego = ego_network(graph, target, settings)
    network = ego.network
    clustering = sense_clusters(network, settings, trace)

    found = ranked(network, clustering.clusters)
    clusters = [members for _, members, _ in found]
    words = [[network.words[vertex] for vertex in cluster.tolist()] for cluster in clusters]

    # The target would vouch for any cluster that held it, so it has no say in labels or matches.
    neighbours = [cluster[network.ids[cluster] != target] if len(cluster) > 1 else cluster for cluster in clusters]
    wordnet = wordnet_for(graph, word)
    ancestry = wordnet.ancestry(network.words)
    own = [wordnet.synset(synset) for synset in wordnet.senses(word).tolist()]
    nearest, similarity = best_senses(word_similarities(word, ancestry), neighbours)
    named = labels(network.words, ancestry, neighbours, settings.labels or "")
    names = distinct_names([label.text for label in named], words)

    senses = []
    for i, (index, _, support) in enumerate(found):
        degrees = None
        if clustering.degrees:
            members = (network.words[vertex] for vertex in clustering.clusters[index])
            degrees = dict(zip(members, clustering.degrees[index].tolist(), strict=True))
        match = own[nearest[i]] if similarity[i] >= MATCH else None
        senses.append(Sense(names[i], words[i], support, named[i].synset, match, float(similarity[i]), degrees))

    assigned = {word for sense in words for word in sense}
    strongest_first = (network.words[vertex] for vertex in np.argsort(-network.ties, kind="stable").tolist())
    return Induction(
        word=word,
        settings=settings,
        senses=senses,
        unassigned=[neighbour for neighbour in strongest_first if neighbour not in assigned],
        wordnet_senses=own,
        other_spellings=[graph.words[vertex] for vertex in others],
        notices=ego.notices + clustering.notices,
        network=network,
        unfiltered=ego.unfiltered,
        members=clusters,
    )
