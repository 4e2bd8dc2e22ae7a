"""Dorow's iterative MCL (Dorow and Widdows 2003; Hope 2014, sections 7.2.1 and 8.2.2)."""

from dataclasses import dataclass

import numpy as np

from wsi_explorer.arrays import Ints
from wsi_explorer.clustering import mcl
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Step, Trace, bound_reached
from wsi_explorer.network import Network, submatrix
from wsi_explorer.options import option

_MAX_SENSES = 50


@dataclass(frozen=True)
class Parameters(mcl.Parameters):
    window: int = option(
        20, "Words at a time", "How many of the strongest remaining neighbours each round clusters.", 5, 100
    )
    stop: float = option(
        0.0, "Stop at", "Stop when the strongest neighbour left has less than this share of the top weight.", 0, 1
    )


def mcl_iterative(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Cluster the strongest neighbours, take the cluster most tied to the target, remove it, and repeat.

    The words that have most of their weight in the cluster go with it, so that its sense is not found twice.
    """
    matrix, ties = network.undirected, network.ties
    strength = matrix.sum(axis=1)
    left = np.ones(len(network), np.bool_)
    clusters: list[Ints] = []
    while len(clusters) < _MAX_SENSES:
        left &= matrix @ left > 0
        neighbours = np.flatnonzero(left & (ties > 0))
        if not len(neighbours) or ties[neighbours].max() < params.stop * ties.max():
            return Clustering(clusters)
        window = np.zeros(len(network), np.bool_)
        window[neighbours[np.argsort(-ties[neighbours], kind="stable")[: params.window]]] = True
        window |= left & (ties == 0) & (matrix @ window > 0)  # their own neighbours, at order 2
        words = np.flatnonzero(window)
        found = mcl.flow_clusters(submatrix(matrix, window), params).clusters
        taken = np.isin(np.arange(len(network)), words[max(found, key=lambda c: ties[words[c]].sum())])
        taken |= left & (matrix @ taken > strength / 2)
        clusters.append(np.flatnonzero(taken))
        left &= ~taken
        if trace:
            trace(Step("The cluster most strongly tied to the target is taken out.", clusters.copy(), marked=words))
    return Clustering(clusters, notices=bound_reached(f"the search stopped at {_MAX_SENSES} clusters"))


ALGORITHM = Algorithm(
    "mcl-iterative",
    "Iterative MCL",
    "Takes out the strongest sense, then looks again, so that rare senses get their turn.",
    "Dorow and Widdows 2003; Hope 2014, 8.2.2",
    mcl_iterative,
    Parameters,
    needs_target=True,
)
