"""Naming a cluster by a WordNet hypernym, or by its own words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsi_explorer.arrays import Ints, flatten, gather
from wsi_explorer.wordnet.taxonomy import Ancestry, Synset, taxonomy

METHODS = ("widdows", "words")
_PENALTY = 0.25


@dataclass(frozen=True)
class Label:
    text: str
    synset: Synset | None = None
    """None where the cluster is named by its own words."""
    score: float = 0
    """Widdows' score for the synset."""

    def __str__(self) -> str:
        return self.text


def labels(words: Sequence[str], ancestry: Ancestry, clusters: list[Ints], method: str) -> list[Label]:
    """A label for each cluster. A cluster lists indices into `words`, the most typical first."""
    chosen = {} if method == "words" else _widdows(ancestry, clusters)
    result = []
    for number, cluster in enumerate(clusters):
        if number in chosen:
            synset = taxonomy().synset(chosen[number][0])
            result.append(Label(synset.lemmas[0], synset, chosen[number][1]))
        else:
            result.append(Label(", ".join(words[word] for word in cluster[:3])))
    return result


def _widdows(ancestry: Ancestry, clusters: list[Ints]) -> dict[int, tuple[int, float]]:
    """The hypernym with the highest sum of 1/distance², less 0.25 for each word that it does not subsume."""
    n = len(taxonomy())
    above = ancestry.distance > 0
    keys = ancestry.word[ancestry.owner[above]] * n + ancestry.ancestor[above]
    ordered = np.sort(keys * 32 + ancestry.distance[above])
    ordered = ordered[np.diff(ordered // 32, prepend=-1) > 0]
    word, hypernym, distance = ordered // 32 // n, ordered // 32 % n, ordered % 32

    cluster, member = flatten(clusters)
    entry, at = gather(np.searchsorted(word, np.arange(ancestry.size + 1)), member)
    pairs, pair = np.unique(cluster[entry] * n + hypernym[at], return_inverse=True)
    owner, synset = pairs // n, pairs % n
    sizes = np.bincount(cluster, minlength=len(clusters))
    score = np.round(np.bincount(pair, 1 / distance[at] ** 2 + _PENALTY) - _PENALTY * sizes[owner], 9)
    order = np.lexsort((-taxonomy().information[synset], -score, owner))
    best = order[np.diff(owner[order], prepend=-1) > 0]
    return {int(owner[i]): (int(synset[i]), float(score[i])) for i in best}


def distinct_names(names: Sequence[str], words: Sequence[Sequence[str]]) -> list[str]:
    """Tell senses with one label apart by their most typical words: "fruit (lime)", "fruit (plum)"."""
    result = list(names)
    for shown in (1, 2, 3, None):
        uses = Counter(result)
        for i, name in enumerate(names):
            if uses[result[i]] > 1:
                own = [word for word in words[i] if word not in name.split(", ")]
                result[i] = f"{name} ({', '.join(own[:shown])})" if shown and own else f"{name} ({i + 1})"
    return result
