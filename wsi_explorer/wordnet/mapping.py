"""Mapping a cluster to one of the target's own senses (Pantel and Lin 2002; Hope 2014, section 9.4.1)."""

import numpy as np

from wsi_explorer.arrays import Floats, Ints, firsts, flatten, ratio
from wsi_explorer.wordnet.taxonomy import Ancestry, taxonomy

MATCH = 0.25
"""The least similarity at which a cluster counts as a sense."""


def word_similarities(target: str, words: Ancestry) -> Floats:
    """Each word's best Lin similarity to each sense of the target. A word outside WordNet scores 0."""
    information = taxonomy().information
    own = words.wordnet.ancestry([target])
    similarities = np.zeros((words.size, len(own.sense)))
    if not len(own.sense) or not len(words.sense):
        return similarities
    subsumers, column = np.unique(own.ancestor, return_inverse=True)
    subsumes = np.zeros((len(subsumers), len(own.sense)))
    subsumes[column, own.owner] = information[own.ancestor]
    at = np.minimum(np.searchsorted(subsumers, words.ancestor), len(subsumers) - 1)
    common = subsumers[at] == words.ancestor  # every sense has one: the root
    shared = np.maximum.reduceat(subsumes[at[common]], _starts(words.owner[common]))
    lin = ratio(2 * shared, information[words.sense, None] + information[own.sense])
    starts = _starts(words.word)
    similarities[words.word[starts]] = np.maximum.reduceat(lin, starts)
    return similarities


def best_senses(similarities: Floats, clusters: list[Ints]) -> tuple[Ints, Floats]:
    """For each cluster, the target's sense (from 0) with the highest mean similarity, and that mean."""
    cluster, word = flatten(clusters)
    sums = np.zeros((len(clusters), max(1, similarities.shape[1])))
    np.add.at(sums[:, : similarities.shape[1]], cluster, similarities[word])
    return sums.argmax(axis=1), ratio(sums.max(axis=1), np.bincount(cluster, minlength=len(clusters)))


def _starts(owner: Ints) -> Ints:
    return np.flatnonzero(firsts(owner))
