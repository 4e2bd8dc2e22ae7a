"""Single steps on ego networks, beside the libraries that people use for them.

    python benchmarks/peers.py

Each peer is given its own kind of graph ready made. Times are medians over common words that nothing was tuned on.
"""

from collections.abc import Iterator

import igraph
import markov_clustering
import networkx as nx
import numpy as np
from chinese_whispers import chinese_whispers
from report import seconds, table
from scipy.sparse import csr_matrix

import wsi_explorer as wsi
from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.cohesion import local_coefficients
from wsi_explorer.drawing.scene import Scene
from wsi_explorer.drawing.subjects import subject_of


def times(result: wsi.Result) -> dict[tuple[str, str], list[float]]:
    network, matrix = result.network, result.network.undirected
    theirs, dense = nx.from_scipy_sparse_array(matrix), matrix.toarray()
    fast = igraph.Graph.Weighted_Adjacency(dense.tolist(), mode="undirected")

    def ours(name: str):
        return lambda: ALGORITHMS[name].run(network, ALGORITHMS[name].parameters())

    def nine() -> object:
        return local_coefficients(matrix)

    work = {
        ("Chinese Whispers", "`chinese-whispers`"): (
            ours("chinese-whispers"),
            lambda: chinese_whispers(theirs, seed=0),
        ),
        ("MCL", "`markov-clustering`"): (ours("mcl"), lambda: markov_clustering.run_mcl(csr_matrix(matrix))),
        ("Louvain", "networkx"): (ours("louvain"), lambda: nx.community.louvain_communities(theirs, seed=0)),
        ("Louvain", "igraph's Leiden"): (ours("louvain"), lambda: fast.community_leiden("modularity", "weight")),
        ("Nine coefficients", "networkx's one"): (nine, lambda: nx.clustering(theirs, weight="weight")),
        ("Nine coefficients", "igraph's one"): (nine, lambda: fast.transitivity_local_undirected(weights="weight")),
        ("Layout", "networkx's spring layout"): (
            lambda: Scene.of(subject_of(result)),
            lambda: nx.spring_layout(theirs, seed=0),
        ),
    }
    return {name: [min(seconds(run) for _ in range(2)) for run in pair] for name, pair in work.items()}


def rows() -> Iterator[list[object]]:
    graph = wsi.load()
    words = graph.words.take(np.flatnonzero(np.diff(graph.indptr) > 650))[3::14]
    measured = [[times(wsi.induce(graph, word, neighbours=size)) for word in words] for size in (100, 500)]
    for name in measured[0][0]:
        medians = [1000 * np.median([each[name] for each in by_word], axis=0) for by_word in measured]
        yield [
            *name,
            *(cell for ours, theirs in medians for cell in (f"{ours:.2f} / {theirs:.2f}", f"{theirs / ours:.1f}×")),
        ]


if __name__ == "__main__":
    table("Ours / the peer's, ms", ["Work", "Peer", "100 neighbours", "Ratio", "500 neighbours", "Ratio"], rows())
