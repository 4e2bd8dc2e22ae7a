"""Graphs of collocations (Klapaftis and Manandhar 2008; Hope 2014, section 7.5.2)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import groups
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Trace
from wsi_explorer.clustering.chinese_whispers import whisper
from wsi_explorer.clustering.pairs import PairGraph
from wsi_explorer.network import MAX_VERTICES, Network, arcs, symmetric
from wsi_explorer.options import option


@dataclass(frozen=True)
class Parameters:
    smoothing: bool = option(
        True, "Smoothing", "Give each pair the links of the pair that is most like it, if that is mutual."
    )


def collocations(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Chinese Whispers on the graph of word pairs, with conditional probabilities as weights."""
    pairs = PairGraph.of(network.undirected)
    if not pairs.matrix.nnz:
        return Clustering([])
    labels = whisper(conditional_links(pairs.matrix, params.smoothing), rng)
    return Clustering(pairs.words(groups(labels)), notices=pairs.notices)


def conditional_links(links: csr_array, smoothing: bool) -> csr_array:
    """Weigh each link by max(p(i|j), p(j|i)), after any smoothing."""
    links = _smoothed(links) if smoothing else links
    source, target, weight = arcs(links)
    total = links.sum(axis=1)
    return csr_array((weight / np.minimum(total[source], total[target]), target, links.indptr), shape=links.shape)


def _smoothed(links: csr_array) -> csr_array:
    """Two vertices that are each other's nearest by Jaccard similarity are joined, and share their links."""
    joined = csr_array((links > 0).astype(float))
    degree = np.diff(joined.indptr)
    source, target, shared = arcs(joined @ joined)
    similarity = shared / (degree[source] + degree[target] - shared) * (source != target)
    best = np.zeros(len(degree))
    np.maximum.at(best, source, similarity)
    mutual = (similarity > 0) & (similarity == best[source]) & (similarity == best[target])
    nearest = np.full(len(degree), len(degree))
    np.minimum.at(nearest, source[mutual], target[mutual])
    twins = np.flatnonzero(nearest < len(degree))
    borrow = csr_array((np.ones(len(twins)), (twins, nearest[twins])), shape=links.shape)
    smoothed = symmetric(links.maximum(borrow @ links).maximum(borrow * links.data.min()).tocsr())
    smoothed.setdiag(0)
    smoothed.eliminate_zeros()
    return smoothed


ALGORITHM = Algorithm(
    "collocations",
    "Collocations",
    "Runs Chinese Whispers on pairs of words, after filling in likely links.",
    "Klapaftis and Manandhar 2008; Hope 2014, 7.5.2",
    collocations,
    Parameters,
    random=True,
    max_vertices=MAX_VERTICES + 1,
)
