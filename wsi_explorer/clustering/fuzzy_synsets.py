"""Fuzzy synsets (Oliveira and Gomes 2011; Hope 2014, section 5.4.2.2)."""

from dataclasses import dataclass

import numpy as np

from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Trace
from wsi_explorer.network import MAX_VERTICES, Network, with_loops
from wsi_explorer.options import option


@dataclass(frozen=True)
class Parameters:
    similarity: float = option(
        0.3, "Least similarity", "Words less alike than this do not share a cluster. The paper uses 0.", 0, 1
    )


def fuzzy_synsets(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Each word's cluster is the words with similar neighbours. A cluster inside another is added to it.

    Similarity is the cosine of two rows of weights. A word's degrees of membership sum to 1.
    """
    vectors = with_loops(network.undirected)
    vectors /= vectors.data.max()
    cosine = (vectors @ vectors.T).toarray()
    length = np.sqrt(cosine.diagonal()) + 1e-300
    cosine /= np.outer(length, length)
    cosine[cosine < params.similarity - 1e-9] = 0
    np.fill_diagonal(cosine, 1)
    degrees = cosine / cosine.sum(axis=0)

    held = degrees > 0
    kept: list[int] = []
    for row in np.argsort(-held.sum(axis=1), kind="stable").tolist():
        candidates = np.array(kept, np.int64)[held[kept, row]]
        holders = candidates[held[np.ix_(candidates, held[row])].all(axis=1)]
        if len(holders):
            degrees[holders[0]] += degrees[row]
        else:
            kept.append(row)
    return Clustering([np.flatnonzero(held[row]) for row in kept], degrees=[degrees[row, held[row]] for row in kept])


ALGORITHM = Algorithm(
    "fuzzy-synsets",
    "Fuzzy synsets",
    "Groups words with similar neighbours, and says how far each belongs.",
    "Oliveira and Gomes 2011; Hope 2014, 5.4.2.2",
    fuzzy_synsets,
    Parameters,
    max_vertices=MAX_VERTICES + 1,
)
