"""The optional graph properties of Hope (2014), section 2.5."""

import numpy as np

from wsi_explorer.arrays import Floats
from wsi_explorer.network import Network

CENTRALITIES = {
    "closeness": "How few steps lead from a word to the others.",
    "betweenness": "The share of shortest paths that pass through a word.",
    "pagerank": "How often a random walk along the weights visits a word.",
}
EXACT_PATHS = 600
"""Above this many words, betweenness is estimated from 100 starting points."""


def centralities(network: Network) -> dict[str, Floats]:
    import networkx as nx
    from scipy.sparse.csgraph import shortest_path

    n = len(network)
    if not n:
        return {name: np.zeros(0) for name in CENTRALITIES}
    graph = nx.from_scipy_sparse_array(network.undirected)
    steps = shortest_path(network.undirected, unweighted=True)
    reached, total = np.isfinite(steps).sum(axis=1) - 1, steps.sum(axis=1, where=np.isfinite(steps))
    between = nx.betweenness_centrality(graph, k=100 if n > EXACT_PATHS else None, seed=0)
    return {
        "closeness": reached**2 / np.maximum(total * (n - 1), 1),
        "betweenness": np.array(list(between.values())),
        "pagerank": np.array(list(nx.pagerank(graph, max_iter=1000).values())),
    }


def density(network: Network) -> float:
    return network.undirected.nnz / max(1, len(network) * (len(network) - 1))


def entropy(network: Network) -> float:
    """Of the words' shares of the degrees, scaled so that equal degrees give 1."""
    shares = network.degrees[network.degrees > 0] / max(1, network.undirected.nnz)
    return float(-shares @ np.log(shares) / np.log(len(network))) if len(shares) else 0.0
