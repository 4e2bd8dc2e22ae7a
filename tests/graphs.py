"""Small graphs for tests."""

import networkx as nx
import numpy as np
from hypothesis import strategies as st


def weighted(text, kind=nx.Graph):
    """From "a-b 3, b-c 1"."""
    graph = kind()
    for edge in text.split(", "):
        ends, weight = edge.split()
        graph.add_edge(*ends.split("-"), weight=float(weight))
    return graph


def random_graph(seed, n=30, p=0.2, directed=False, whole=False):
    rng = np.random.default_rng(seed)
    graph = nx.relabel_nodes(nx.gnp_random_graph(n, p, seed, directed), lambda v: f"w{v:03}")
    for _, _, data in graph.edges(data=True):
        data["weight"] = int(rng.integers(1, 5)) if whole else float(rng.uniform(0.1, 5))
    return graph


def planted(seed, groups=4, size=12):
    rng = np.random.default_rng(seed)
    graph = nx.planted_partition_graph(groups, size, 0.7, 0.03, seed)
    for a, b, data in graph.edges(data=True):
        data["weight"] = float(rng.uniform(1, 2) * (2 if a // size == b // size else 1))
    return nx.relabel_nodes(graph, lambda v: f"w{v:03}")


def as_sets(clusters):
    return {frozenset(cluster) for cluster in clusters}


def sets(text):
    """From "abc de"."""
    return as_sets(text.split())


any_graph = st.builds(
    random_graph,
    st.integers(0, 999),
    st.integers(1, 14),
    st.sampled_from([0, 0.15, 0.4, 1]),
    st.booleans(),
    st.booleans(),
)


def arcs(graph):
    edges = graph.edges_from(np.arange(len(graph)))
    return {
        (graph.words[a], graph.words[b]): w
        for a, b, w in zip(edges.source, edges.target, graph.given, strict=True)
        if w
    }
