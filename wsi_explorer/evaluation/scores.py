"""How well a clustering agrees with gold classes. Each is a list of arrays of item numbers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, Ints, flatten, ratio


class Score(NamedTuple):
    precision: float
    recall: float

    @property
    def f(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


def incidence(clusters: Sequence[Ints], size: int) -> csr_array:
    """Items by clusters. An item in no cluster gets one of its own."""
    cluster, item = flatten(clusters)
    alone = np.setdiff1d(np.arange(size), item)
    cluster, item = np.append(cluster, len(clusters) + np.arange(len(alone))), np.append(item, alone)
    return csr_array((np.ones(len(item)), (item, cluster)), shape=(size, len(clusters) + len(alone)))


def _kinds(found: csr_array, gold: csr_array) -> tuple[Floats, Floats, Floats]:
    """Items with the same memberships score alike. For each two kinds: the clusters and the classes they share;
    and how many items each kind has."""
    keys = [
        (found.indices[a:b].tobytes(), gold.indices[c:d].tobytes())
        for a, b, c, d in zip(found.indptr, found.indptr[1:], gold.indptr, gold.indptr[1:], strict=False)
    ]
    example = {key: item for item, key in enumerate(keys)}
    items, count = np.unique([example[key] for key in keys], return_counts=True)
    return ((found[items] @ found[items].T).toarray(), (gold[items] @ gold[items].T).toarray(), count.astype(float))


def b_cubed(clusters: Sequence[Ints], classes: Sequence[Ints], size: int) -> Score:
    """B-cubed, in Amigó et al.'s (2009) form for overlapping clusters, which is the usual one if none overlap."""
    together, alike, count = _kinds(incidence(clusters, size), incidence(classes, size))
    right = np.minimum(together, alike)
    precision, recall = (
        count @ (ratio(right, shared) @ count / ((shared > 0) @ count)) / size for shared in (together, alike)
    )
    return Score(float(precision), float(recall))


def pair_counting(clusters: Sequence[Ints], classes: Sequence[Ints], size: int) -> Score:
    """Of the pairs that share a cluster, those that share a class; and the reverse (Hope 2014, eq. 5.3, 5.4)."""
    together, alike, count = _kinds(incidence(clusters, size), incidence(classes, size))
    right, claimed, wanted = (
        float(count @ pairs @ count) - size for pairs in (together * alike > 0, together > 0, alike > 0)
    )
    return Score(right / claimed if claimed else 0.0, right / wanted if wanted else 0.0)


def biemann_mapping(table: Floats) -> dict[int, int]:
    """A cluster for each class, from a table of classes by clusters: largest share first (Hope 2014, table 8.2)."""
    shares = ratio(table, table.sum(axis=1, keepdims=True))
    mapping: dict[int, int] = {}
    while shares.max(initial=0) > 0:
        gold, cluster = divmod(int(shares.argmax()), shares.shape[1])
        mapping[gold] = cluster
        shares[gold, :] = shares[:, cluster] = 0
    return mapping


def cluster_overlap(first: Sequence[Ints], second: Sequence[Ints]) -> float:
    """The mean, over the first clusters, of the best Jaccard similarity to one of the second (eq. 8.17)."""
    best = [max((len(np.intersect1d(a, b)) / len(np.union1d(a, b)) for b in second), default=0) for a in first]
    return float(np.mean(best)) if best else 0.0
