"""The default method: join each usage to those most like it, and keep the groups that stand out."""

from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, Ints, flatten, incidence, ratio
from wsi_explorer.clustering.base import Clustering
from wsi_explorer.network import Network
from wsi_explorer.options import option
from wsi_explorer.usages.base import Found, Method, Run, of_usages
from wsi_explorer.usages.concordance import Concordance
from wsi_explorer.usages.similarity import usage_network


@dataclass(frozen=True)
class Parameters:
    detail: int = option(48, "Coarse to fine", "Higher lets less distinct groups stand apart.", 30, 70)


def context(concordance: Concordance, params: Parameters, run: Run) -> Found:
    matrix = usage_network(concordance)
    found = run.cluster(Network.of(matrix))
    clusters = merged(matrix, list(found.clusters), 1 - params.detail / 100, run.max_clusters or len(found.clusters))
    return of_usages(Clustering(clusters, notices=found.notices), len(concordance))


def merged(matrix: csr_array, clusters: list[Ints], distinct: float, most: int) -> list[Ints]:
    """Pool the groups that are not distinct, then join the most closely tied until few enough are left.

    A group's distinctness is the share of its ties that stay inside it, less what chance would give.
    """

    def ties() -> Floats:
        held = incidence(clusters, matrix.shape[0])
        return np.asarray((held.T @ matrix @ held).toarray())

    clusters = [cluster for cluster in clusters if len(cluster) > 1]
    total = ties().sum(axis=1)
    is_distinct = ratio(ties().diagonal(), total) - ratio(total, total.sum()) >= distinct
    pooled = [np.unique(flatten(list(compress(clusters, ~is_distinct)))[1])] * (not is_distinct.all())
    clusters = [*compress(clusters, is_distinct), *pooled]
    while len(clusters) > most:
        between = ties() + 1e-9
        pull = np.triu(between / np.sqrt(np.outer(*[between.sum(axis=1)] * 2)), 1)
        first, second = divmod(int(pull.argmax()), len(pull))
        clusters[first] = np.union1d(clusters[first], clusters.pop(second))
    return clusters


METHOD = Method(
    "context",
    "Similar contexts",
    "Groups usages whose words, topic and grammar are alike.",
    "WSI Explorer",
    context,
    Parameters,
    "louvain",
    max_clusters=8,
)
