import networkx as nx
import numpy as np
import pytest
from graphs import random_graph, weighted
from scipy import stats

import wsi_explorer as wsi
from wsi_explorer import association
from wsi_explorer.association import MEASURES, Table, WeightedGraph


def table(o11, r1, c1, n):
    return Table(*(np.array([float(value)]) for value in (o11, r1, c1, n)))


def matrix(graph, measure, **more):
    return WeightedGraph(graph, measure, **more).rows(np.arange(len(graph))).toarray()


@pytest.mark.parametrize(
    ("measure", "expected"),
    {
        "frequency": 10, "conditional": 0.1, "llr": 43.813712, "pmi": 4.321928, "chi2": 183.239429,
        "fisher": 10.331232, "dice": 0.133333, "logdice": 11.093109,
    }.items(),
)  # fmt: skip
def test_worked_table(measure, expected):
    assert MEASURES[measure].of_table(table(10, 100, 50, 10_000)) == pytest.approx(expected, abs=1e-6)


def test_conditional_back():
    assert association.conditional(table(10, 50, 100, 10_000)) == pytest.approx(0.2)


@pytest.mark.parametrize("seed", range(40))
def test_against_scipy(seed):
    cells = np.random.default_rng(seed).integers(1, [[30, 200], [200, 3000]])
    pair = table(cells[0, 0], cells[0].sum(), cells[:, 0].sum(), cells.sum())
    attract = cells[0, 0] * cells[1, 1] > cells[0, 1] * cells[1, 0]
    g = stats.chi2_contingency(cells, correction=False, lambda_="log-likelihood").statistic
    assert association.llr(pair) == pytest.approx(g * attract)
    assert association.chi2(pair) == pytest.approx(stats.chi2_contingency(cells, correction=False).statistic * attract)
    p = stats.fisher_exact(cells, alternative="greater").pvalue
    assert association.fisher(pair) == pytest.approx(-np.log10(p), abs=1e-9)


def test_fisher_does_not_underflow():
    expected = -stats.hypergeom.logsf(4999, 10**7, 6000, 7000) / np.log(10)
    assert association.fisher(table(5000, 6000, 7000, 10**7)) == pytest.approx(expected)


@pytest.mark.parametrize("measure", sorted(set(MEASURES) - {"conditional"}))
def test_symmetric_to_the_bit(measure):
    weights = matrix(wsi.load(random_graph(1, whole=True)), measure, nearest=5)
    assert weights.any() and np.array_equal(weights, weights.T)


def test_shared_nearest_neighbours_by_the_definition():
    source = random_graph(2, p=0.4)
    nearest = {v: set(sorted(source[v], key=lambda u: -source[v][u]["weight"])[:6]) for v in source}
    expected = [[len(nearest[a] & nearest[b]) * (a in nearest[b] and b in nearest[a]) for b in source] for a in source]
    assert matrix(wsi.load(source), "snn", nearest=6).tolist() == expected


def test_weights_do_not_depend_on_the_neighbour_count(english):
    few, many = (wsi.induce(english, "orange", neighbours=n).to_networkx() for n in (20, 200))
    assert few.edges and all(many[a][b]["weight"] == weight for a, b, weight in few.edges(data="weight"))


def test_stored_extremes_are_the_true_ones(english):
    weights = WeightedGraph(english, "llr").rows(np.arange(len(english))).data
    assert english.extremes["llr"] == pytest.approx((weights.min(), weights.max()))


def test_count_measures_need_whole_numbers():
    with pytest.raises(wsi.SettingsError, match="needs counts"):
        wsi.induce(weighted("a-b 0.5"), "a", measure="llr")


def test_count_measures_add_the_two_directions():
    graph = wsi.load(weighted("a-b 2, b-a 3", nx.DiGraph))
    assert matrix(graph, "given").tolist() == [[0, 2], [3, 0]]
    assert matrix(graph, "frequency").tolist() == [[0, 5], [5, 0]]
