"""How well a clustering agrees with gold classes.

Clusters that may overlap are lists of arrays of item numbers. Those that do not are a table of classes by clusters.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, Ints, flatten, incidence, ratio

_CELLS_AT_ONCE = 4_000_000


class Score(NamedTuple):
    precision: float
    recall: float

    @property
    def f(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


def _with_singletons(clusters: Sequence[Ints], size: int) -> csr_array:
    """Items by clusters. An item in no cluster gets one of its own."""
    return incidence([*clusters, *np.setdiff1d(np.arange(size), flatten(clusters)[1])[:, None]], size)


def _kinds(
    clusters: Sequence[Ints], classes: Sequence[Ints], size: int
) -> Iterator[tuple[Floats, Floats, Floats, Floats]]:
    """Items with the same memberships score alike. For some such kinds against all of them: how many items each
    has, the clusters and the classes that each two share, and how many items each of the others has."""
    found, gold = _with_singletons(clusters, size), _with_singletons(classes, size)
    keys = [
        (found.indices[a:b].tobytes(), gold.indices[c:d].tobytes())
        for a, b, c, d in zip(found.indptr, found.indptr[1:], gold.indptr, gold.indptr[1:], strict=False)
    ]
    example = {key: item for item, key in enumerate(keys)}
    items, count = np.unique([example[key] for key in keys], return_counts=True)
    found, gold, weight = found[items], gold[items], count.astype(float)
    for some in np.array_split(np.arange(len(items)), len(items) ** 2 // _CELLS_AT_ONCE + 1):
        yield weight[some], (found[some] @ found.T).toarray(), (gold[some] @ gold.T).toarray(), weight


def b_cubed(clusters: Sequence[Ints], classes: Sequence[Ints], size: int) -> Score:
    """B-cubed, in Amigó et al.'s (2009) form for overlapping clusters, which is the usual one if none overlap."""
    sums = np.zeros(2)
    for own, together, alike, count in _kinds(clusters, classes, size):
        right = np.minimum(together, alike)
        sums += [own @ (ratio(right, shared) @ count / ((shared > 0) @ count)) for shared in (together, alike)]
    return Score(*(sums / size).tolist())


def pair_counting(clusters: Sequence[Ints], classes: Sequence[Ints], size: int) -> Score:
    """Of the pairs that share a cluster, those that share a class; and the reverse (Hope 2014, eq. 5.3, 5.4)."""
    sums = np.full(3, -float(size))
    for own, together, alike, count in _kinds(clusters, classes, size):
        sums += [own @ pairs @ count for pairs in (together * alike > 0, together > 0, alike > 0)]
    return Score(*ratio(sums[:1], sums[1:]).tolist())


def omega(clusters: Sequence[Ints], classes: Sequence[Ints], size: int) -> float:
    """Collins and Dent's (1988) index: how often two items share as many clusters as classes, beyond chance."""
    most = 2 + max(len(clusters), len(classes))
    agreeing, done, first, second = 0.0, 0, np.zeros(most), np.zeros(most)
    for own, together, alike, count in _kinds(clusters, classes, size):
        pairs = np.outer(own, count)
        pairs[np.arange(len(own)), done + np.arange(len(own))] -= own  # no item pairs with itself
        done += len(own)
        agreeing += pairs[together == alike].sum()
        first += np.bincount(together.astype(np.int64).ravel(), pairs.ravel(), most)
        second += np.bincount(alike.astype(np.int64).ravel(), pairs.ravel(), most)
    total = size * (size - 1)
    expected = first @ second / total**2
    return float((agreeing / total - expected) / (1 - expected)) if expected < 1 - 1e-12 else 1.0


def contingency(classes: Ints, clusters: Ints) -> Floats:
    """From each item's class and cluster, both numbered from 0."""
    return csr_array((np.ones(len(classes)), (classes, clusters))).toarray()


def v_measure(classes: Ints, clusters: Ints) -> tuple[float, float, float]:
    """Homogeneity, completeness, and their harmonic mean."""
    from sklearn.metrics import homogeneity_completeness_v_measure

    homogeneity, completeness, mean = (max(0.0, each) for each in homogeneity_completeness_v_measure(classes, clusters))
    return homogeneity, completeness, mean


def paired(table: Floats, self_pairs: bool = False) -> Score:
    """Paired precision and recall (eq. 10.3, 10.4). SemEval-2010 gives a lone item a pair with itself."""
    classes, clusters = table.sum(axis=1), table.sum(axis=0)
    pairs = np.array([(sizes * (sizes - 1)).sum() / 2 for sizes in (table, clusters, classes)])
    if self_pairs:
        pairs += table[classes == 1][:, clusters == 1].sum(), np.sum(clusters == 1), np.sum(classes == 1)
    return Score(*ratio(pairs[:1], pairs[1:]).tolist())


def set_matching_f(table: Floats) -> float:
    """Each class's F with the cluster that suits it best, weighted by the class's size."""
    classes = table.sum(axis=1)
    return float(classes @ (2 * table / np.add.outer(classes, table.sum(axis=0))).max(axis=1) / table.sum())


def purity(table: Floats) -> float:
    return float(table.max(axis=0).sum() / table.sum())


def entropy(table: Floats) -> float:
    """Of the classes within each cluster, as a share of the most that their number allows."""
    within = -(table * np.log(np.where(table > 0, table / table.sum(axis=0), 1))).sum() / table.sum()
    return float(abs(within) / np.log(len(table))) if len(table) > 1 else 0.0


def one_to_one_accuracy(table: Floats) -> float:
    """Pedersen's: the share of items that are right under the best pairing of classes with clusters."""
    from scipy.optimize import linear_sum_assignment

    return float(table[linear_sum_assignment(table, maximize=True)].sum() / table.sum())


def biemann_mapping(table: Floats) -> dict[int, int]:
    """A cluster for each class, from a table of classes by clusters: largest share first (Hope 2014, table 8.2)."""
    shares = ratio(table, table.sum(axis=1, keepdims=True))
    mapping: dict[int, int] = {}
    while shares.max(initial=0) > 0:
        gold, cluster = divmod(int(shares.argmax()), shares.shape[1])
        mapping[gold] = cluster
        shares[gold, :] = shares[:, cluster] = 0
    return mapping


def cluster_overlap(shared: Floats, rows: Floats | None = None, columns: Floats | None = None) -> float:
    """The mean, over the rows' clusters, of the best Jaccard similarity to a column's (eq. 8.17).

    Clusters that overlap need their sizes given, since the table's sums are not those.
    """
    if rows is None or columns is None:
        rows, columns = shared.sum(axis=1), shared.sum(axis=0)
    return float(jaccard(shared, rows, columns).max(axis=1, initial=0).mean()) if len(shared) else 0.0


def jaccard(shared: Floats, rows: Floats, columns: Floats) -> Floats:
    """From how many items each two sets share, and the sets' sizes."""
    return ratio(shared, np.add.outer(rows, columns) - shared)


def overlaps(first: Sequence[Ints], second: Sequence[Ints]) -> tuple[Floats, Floats, Floats]:
    """How many items each first cluster shares with each second one, and the sizes of both."""
    size = 1 + max((int(cluster.max(initial=0)) for cluster in (*first, *second)), default=0)
    a, b = (incidence(side, size) for side in (first, second))
    return (a.T @ b).toarray(), a.sum(axis=0), b.sum(axis=0)
