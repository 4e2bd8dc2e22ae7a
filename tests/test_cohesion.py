from itertools import permutations

import igraph
import networkx as nx
import numpy as np
import pytest
from graphs import any_graph, random_graph, weighted
from hypothesis import given
from hypothesis import strategies as st

import wsi_explorer as wsi
from wsi_explorer import cohesion

EXAMPLE = weighted("v-a 4, v-b 2, v-c 1, v-d 3, a-b 5, b-c 2, c-e 1")
WORKED = {
    "unweighted": (0.333333, 0.666667),
    "barrat": (0.3, 0.611111),
    "lopez_fernandez": (0.233333, 0.333333),
    "onnela": (0.166912, 0.333824),
    "zhang_horvath": (0.251429, 0.366667),
    "opsahl_panzarasa": (0.305483, 0.620127),
    "hope": (0.058667, 0.117333),
    "hope_probability": (0.645267, 0.544444),
    "hope_integer": (0.194690, 0.308772),
}
TRIPLETS = {"geometric": lambda a, b: (a * b) ** 0.5, "mean": lambda a, b: (a + b) / 2, "maximum": max, "minimum": min}


@pytest.mark.parametrize("name", WORKED)
def test_worked_values(name):
    values = wsi.coefficients(EXAMPLE)[name]
    assert values[["v", "b", "d"]].tolist() == pytest.approx([*WORKED[name], 0], abs=1e-6)


def test_hope_probability_can_exceed_one():
    graph = weighted("v-a 9, v-b 9, a-b 9, v-c 1, v-d 1, v-e 1, v-f 1")
    assert wsi.coefficients(graph).loc["v", "hope_probability"] == pytest.approx(1.472727)


def test_directed_opsahl():
    graph = weighted("a-v 4, v-b 1, v-c 9, a-b 1", nx.DiGraph)
    assert wsi.coefficients(graph).loc["v", "opsahl_panzarasa"] == pytest.approx(0.25)


def test_against_networkx_and_igraph():
    graph = random_graph(3, 60)
    ours = wsi.coefficients(graph)
    assert ours["unweighted"].to_dict() == pytest.approx(nx.clustering(graph))
    assert ours["onnela"].to_dict() == pytest.approx(nx.clustering(graph, weight="weight"))
    barrat = igraph.Graph.from_networkx(graph).transitivity_local_undirected(weights="weight", mode="zero")
    assert ours["barrat"].tolist() == pytest.approx(barrat)


def test_equal_weights_give_the_unweighted_coefficient():
    ours = wsi.coefficients(nx.gnp_random_graph(30, 0.3, 1)).drop(columns="hope_probability")
    assert np.allclose(ours, ours[["unweighted"]])


def by_the_formulas(w, v, triplet):
    """Each equation as printed, with no shortcuts."""
    big = np.maximum(w, w.T)
    near = np.flatnonzero(big[v])
    pairs, k = list(permutations(near, 2)), len(near)
    if k < 2:
        return [0] * 9
    hat, arc = big / w.max(), w / w.max()
    p = w / np.maximum(w.sum(axis=1, keepdims=True), 1e-300)
    paths = [(triplet(w[i, v], w[v, j]), w[i, j] > 0) for i, j in pairs if w[i, v] and w[v, j]]

    def top(i, barred=None):
        return max([x for j, x in enumerate(w[i]) if j != barred and x], default=w[w > 0].min())

    def total(term):
        return sum(term(i, j) for i, j in pairs)

    return [
        total(lambda i, j: w[i, j] > 0) / len(pairs),
        total(lambda i, j: (big[i, j] > 0) * (big[v, i] + big[v, j]) / 2) / big[v].sum() / (k - 1),
        total(lambda i, j: hat[i, j]) / len(pairs),
        total(lambda i, j: np.cbrt(hat[v, i] * hat[i, j] * hat[j, v])) / len(pairs),
        total(lambda i, j: hat[v, i] * hat[i, j] * hat[j, v]) / total(lambda i, j: hat[v, i] * hat[v, j]),
        sum(value for value, closed in paths if closed) / sum(value for value, _ in paths) if paths else 0,
        total(lambda i, j: arc[v, i] * arc[i, j] * arc[j, v]) / len(pairs),
        total(lambda i, j: p[v, i] * p[i, j] * p[j, v]) / total(lambda i, j: k**-3.0),
        total(lambda i, j: w[v, i] * w[i, j] * w[j, v]) / total(lambda i, j: top(v) * top(i, v) * top(j, i)),
    ]


@given(any_graph, st.sampled_from(list(TRIPLETS)))
def test_any_graph_follows_the_formulas(graph, triplet):
    w = nx.to_numpy_array(graph)
    expected = [by_the_formulas(w, v, TRIPLETS[triplet]) for v in range(len(w))]
    assert np.allclose(wsi.coefficients(graph, triplet=triplet), expected)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("kept_whole", [0, 10**6])
def test_whole_graph_scope_matches_the_whole_graph(monkeypatch, directed, kept_whole):
    monkeypatch.setattr(cohesion, "_KEPT_WHOLE", kept_whole)
    graph = random_graph(4, 80, 0.08, directed)
    vertices = wsi.induce(graph, "w007", neighbours=4, scope="graph").vertices
    assert vertices.attrs["coefficients"] == "in the whole graph"
    assert np.allclose(vertices[list(WORKED)], wsi.coefficients(graph).loc[vertices.index])


def test_ego_scope_leaves_out_the_target(bank):
    vertices = wsi.induce(bank, "bank").vertices
    assert vertices["unweighted"].to_dict() == pytest.approx(nx.clustering(bank.subgraph(bank["bank"])))
