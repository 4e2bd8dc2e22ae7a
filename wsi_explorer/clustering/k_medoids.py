"""k-medoids, by partitioning around medoids (Kaufman and Rousseeuw 1990; Hope 2014, section 5.3.1)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, eye_array

from wsi_explorer.arrays import Floats, groups
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Step, Trace
from wsi_explorer.network import Network, arcs
from wsi_explorer.options import option

_MAX_PASSES = 20


@dataclass(frozen=True)
class Parameters:
    medoids: int = option(5, "Clusters", "How many clusters to make.", 1, 50)


def k_medoids(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Choose the k words that bring the others nearest, where distance is 1 − weight / largest weight.

    A word with no edge to any medoid is equally far from all, and is left out.
    """
    matrix = network.undirected
    closeness = csr_array(matrix / matrix.data.max(initial=1e-300) + eye_array(len(network)))
    medoids: list[int] = []
    for _ in range(min(params.medoids, len(network))):
        medoids.append(int(_gains(closeness, medoids).argmax()))
    for _ in range(_MAX_PASSES):
        before = medoids.copy()
        for place, medoid in enumerate(before):
            gains = _gains(closeness, medoids[:place] + medoids[place + 1 :])
            if gains.max() > gains[medoid] + 1e-12:
                medoids[place] = int(gains.argmax())
        if medoids == before:
            break
    if trace:
        trace(Step("The medoids are the words that leave the others least far to go.", marked=np.array(medoids)))
    nearness = closeness[medoids].toarray()
    labels = np.where(nearness.max(axis=0) > 0, nearness.argmax(axis=0), -1)
    labels[medoids] = np.arange(len(medoids))
    return Clustering(groups(labels))


def _gains(closeness: csr_array, medoids: list[int]) -> Floats:
    """How much total distance each word would save as one more medoid."""
    nearest = closeness[medoids].max(axis=0).toarray() if medoids else np.zeros(closeness.shape[0])
    source, target, weight = arcs(closeness)
    gains = np.bincount(source, np.maximum(weight - nearest[target], 0)).astype(float)
    gains[medoids] = -1
    return gains


ALGORITHM = Algorithm(
    "k-medoids",
    "k-medoids",
    "Picks a set number of central words, and gives each the words nearest to it.",
    "Kaufman and Rousseeuw 1990; Hope 2014, 5.3.1",
    k_medoids,
    Parameters,
)
