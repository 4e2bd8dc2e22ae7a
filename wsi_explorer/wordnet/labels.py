"""Naming a cluster by a WordNet hypernym, or by its own words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from wsi_explorer.arrays import Bools, Floats, Ints, firsts, flatten, gather, ranks
from wsi_explorer.graph.vocabulary import bare
from wsi_explorer.wordnet.taxonomy import Ancestry, Synset, taxonomy

METHODS = ("specific", "widdows", "words")
_PENALTY = 0.25
_GOOD_SCORE = 0.35
_LEAST_COVER = 0.3
_FAR = 99
_VAGUE_DEPTH = 2
_VAGUE = (
    "whole.n.02 living_thing.n.01 organism.n.01 artifact.n.01 instrumentality.n.03 natural_object.n.01 "
    "part.n.02 part.n.01 part.n.03 substance.n.01 solid.n.01 material.n.01 event.n.01 act.n.02 activity.n.01 "
    "state.n.02 condition.n.01 cognition.n.01 content.n.05 idea.n.01 concept.n.01 social_group.n.01 "
    "quality.n.01 property.n.02 location.n.01 phenomenon.n.01 definite_quantity.n.01 message.n.02"
)


@dataclass(frozen=True)
class Label:
    text: str
    synset: Synset | None = None
    """None where the cluster is named by its own words."""
    score: float = 0
    """Widdows' score for the synset."""

    def __str__(self) -> str:
        return self.text


@cache
def vague() -> Bools:
    """Which synsets say too little to name a sense: the top three levels, and a few below them."""
    nouns = taxonomy()
    marked = nouns.depths() <= _VAGUE_DEPTH
    for name in _VAGUE.split():
        lemma, _, number = name.split(".")
        marked[nouns.senses(lemma)[int(number) - 1]] = True
    return marked


class Candidates(NamedTuple):
    """Each synset at or above a word of each cluster."""

    cluster: Ints
    synset: Ints
    score: Floats
    """Widdows': the sum of 1/distance², less 0.25 for each word not subsumed. -inf if it subsumes none."""
    cover: Floats
    """The share of the cluster at or under it. Typical words, and words in their usual sense, count more."""
    links: Floats
    """How far below it those words lie, on average."""
    words: Ints


def labels(words: Sequence[str], ancestry: Ancestry, clusters: list[Ints], method: str) -> list[Label]:
    """A label for each cluster. A cluster lists indices into `words`, the most typical first."""
    synsets, scores = hypernyms(ancestry, clusters, method)
    result = []
    for cluster, number, score in zip(clusters, synsets.tolist(), scores.tolist(), strict=True):
        if number >= 0:
            synset = ancestry.wordnet.synset(number)
            result.append(Label(synset.lemmas[0], synset, score))
        else:
            result.append(Label(", ".join(bare(words[word]) for word in cluster[:3])))
    return result


def hypernyms(ancestry: Ancestry, clusters: list[Ints], method: str) -> tuple[Ints, Floats]:
    """The synset that names each cluster, or -1, and Widdows' score for it."""
    synsets, scores = np.full(len(clusters), -1), np.zeros(len(clusters))
    if method == "words" or not clusters or not len(ancestry.sense):
        return synsets, scores
    found = _candidates(ancestry, clusters)
    information = taxonomy().information[found.synset]
    named = ancestry.wordnet.named(found.synset)
    chosen = _best(found.cluster, named & (found.score > -np.inf), found.score, information)
    if method == "specific":
        # Widdows' answer stands where the words sit close under it. Elsewhere, trade cover against information.
        sizes = np.array(list(map(len, clusters)))[found.cluster]
        fits = named & ~vague()[found.synset] & (found.cover >= _LEAST_COVER) & (found.words >= np.minimum(2, sizes))
        merit = found.cover**1.25 * information / np.sqrt(1 + found.links)
        merit[chosen[found.score[chosen] >= _GOOD_SCORE * sizes[chosen]]] = np.inf
        chosen = _best(found.cluster, fits, merit, information)
    synsets[found.cluster[chosen]], scores[found.cluster[chosen]] = found.synset[chosen], found.score[chosen]
    return synsets, scores


def _best(cluster: Ints, allowed: Bools, merit: Floats, information: Floats) -> Ints:
    """Each cluster's best candidate. Ties go to the higher information content, then the lower offset."""
    candidates = np.flatnonzero(allowed)
    if len(candidates):
        starts = firsts(cluster[candidates])
        top = np.maximum.reduceat(merit[candidates], np.flatnonzero(starts))
        candidates = candidates[merit[candidates] == top[np.cumsum(starts) - 1]]
    order = candidates[np.lexsort((-information[candidates], cluster[candidates]))]
    return order[firsts(cluster[order])]


def _candidates(ancestry: Ancestry, clusters: list[Ints]) -> Candidates:
    cluster, member = flatten(clusters)
    word = ancestry.word[ancestry.owner]
    entry, at = gather(np.searchsorted(word, np.arange(ancestry.size + 1)), member)
    keys = cluster[entry] * len(taxonomy()) + ancestry.ancestor[at]
    order = np.argsort(keys, kind="stable")
    keys, entry, at = keys[order], entry[order], at[order]

    # One row for each word and synset: its fewest links from any sense, and its commonest sense that leads there.
    rows = np.flatnonzero(firsts(keys) | firsts(entry))
    links = ancestry.distance[at].astype(np.int64)
    distance = np.minimum.reduceat(np.where(links > 0, links, _FAR), rows)
    usual = 1 / np.sqrt(1 + ancestry.rank[ancestry.owner[at[rows]]])
    keys, entry = keys[rows], entry[rows]

    starts = firsts(keys)
    pair = np.cumsum(starts) - 1
    owner, synset = np.divmod(keys[starts], len(taxonomy()))
    gain = np.bincount(pair, np.where(distance < _FAR, 1 / distance**2 + _PENALTY, 0))
    score = np.where(gain > 0, np.round(gain - _PENALTY * np.bincount(cluster)[owner], 9), -np.inf)
    known = np.bincount(word, minlength=ancestry.size)[member] > 0
    typical = np.where(known, 1, 0.5) / (1 + ranks(cluster) / 5)
    cover = np.bincount(pair, typical[entry] * usual) / np.bincount(cluster, typical)[owner]
    words = np.bincount(pair)
    return Candidates(owner, synset, score, cover, np.bincount(pair, np.minimum.reduceat(links, rows)) / words, words)


def distinct_names(names: Sequence[str], words: Sequence[Sequence[str]]) -> list[str]:
    """Tell senses with one label apart by their most typical words: "fruit (lime)", "fruit (plum)"."""
    result = list(names)
    for shown in (1, 2, 3, None):
        uses = Counter(result)
        for i, name in enumerate(names):
            if uses[result[i]] > 1:
                own = [word for word in map(bare, words[i]) if word not in name.split(", ")]
                result[i] = f"{name} ({', '.join(own[:shown])})" if shown and own else f"{name} ({i + 1})"
    return result
