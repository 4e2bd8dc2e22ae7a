"""The default method: join each usage to those most like it, and keep the groups that stand out."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Ints, incidence
from wsi_explorer.clustering.base import Clustering
from wsi_explorer.network import Network
from wsi_explorer.options import option
from wsi_explorer.usages.base import Found, Method, Run, of_usages
from wsi_explorer.usages.concordance import Concordance
from wsi_explorer.usages.similarity import usage_network

_APART = 0.25


@dataclass(frozen=True)
class Parameters:
    detail: int = option(48, "Coarse to fine", "Higher lets less distinct groups stand apart.", 30, 70)


def context(concordance: Concordance, params: Parameters, run: Run) -> Found:
    matrix = usage_network(concordance)
    found = run.cluster(Network.of(matrix))
    clusters = merged(matrix, list(found.clusters), 1 - params.detail / 100, run.max_clusters or len(found.clusters))
    return of_usages(Clustering(clusters, notices=found.notices), len(concordance))


def merged(matrix: csr_array, clusters: list[Ints], distinct: float, most: int) -> list[Ints]:
    """Join the groups that are not distinct, unless they have far fewer ties than chance would give them.
    Then join the most closely tied until few enough are left.

    A group's distinctness is the share of its ties that stay inside it, less what chance would give.
    """
    clusters = [cluster for cluster in clusters if len(cluster) > 1]
    held = incidence(clusters, matrix.shape[0])
    ties = (held.T @ matrix @ held).toarray() + 1e-9
    loose = ties.diagonal() / ties.sum(axis=1) - ties.sum(axis=1) / ties.sum() < distinct
    while len(clusters) > 1:
        total = ties.sum(axis=1)
        pull = np.triu(ties * total.sum() / np.outer(total, total), 1)
        among_loose = pull * np.outer(loose, loose) * (pull >= _APART)
        if len(clusters) <= most and not among_loose.any():
            break
        first, second = divmod(int((among_loose if among_loose.any() else pull).argmax()), len(pull))
        clusters[first] = np.union1d(clusters[first], clusters.pop(second))
        ties[first] += ties[second]
        ties[:, first] += ties[:, second]
        ties, loose = np.delete(np.delete(ties, second, 0), second, 1), np.delete(loose, second)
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
