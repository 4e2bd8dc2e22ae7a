import networkx as nx
import numpy as np
import pytest

import wsi_explorer as wsi
from wsi_explorer.association import Table, WeightedGraph
from wsi_explorer.network import Network
from wsi_explorer.teaching import degenerate, workings
from wsi_explorer.teaching.lessons import LESSONS, TAUGHT
from wsi_explorer.teaching.walks import graph_of_sentences, with_edits


def clusters(lesson, *edits, **settings):
    return wsi.cluster(with_edits(wsi.lesson(lesson), edits), **LESSONS[lesson].settings | settings)


def companions(found, word):
    return set().union(*(cluster for cluster in found if word in cluster))


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_the_last_step_is_the_result(english, algorithm):
    def sets(found):
        return set(map(frozenset, found))

    for name in LESSONS:
        assert sets(wsi.steps(wsi.lesson(name), algorithm=algorithm)[-1][1]) == sets(
            wsi.cluster(wsi.lesson(name), algorithm)
        )
    senses = wsi.induce(english, "mouse", algorithm=algorithm).senses
    assert sets(wsi.steps(english, "mouse", algorithm=algorithm)[-1][1]) == sets(sense.words for sense in senses)


def test_each_lesson_makes_its_point_and_its_exercise_changes_that():
    assert len(clusters("hub")) == 1 and len(wsi.induce(wsi.lesson("hub"), "bank", algorithm="components").senses) == 2
    assert len(companions(clusters("shared"), "cherry")) == 7
    assert "oak" not in companions(clusters("shared", ("cherry", "plum", 5)), "cherry")
    assert len(clusters("equal")) == 1 and len(clusters("equal", ("rat", "cursor", 0.5))) == 2
    assert {"trout" in companions(clusters("seeds", seed=seed), "bass") for seed in range(6)} == {True, False}
    assert "pink" not in companions(clusters("flow"), "peach") and "pink" in companions(
        clusters("flow", ("peach", "pink", 30)), "peach"
    )
    assert (
        len(clusters("bridge")) == 1
        and len(clusters("bridge", cutoff=0.6)) == len(clusters("bridge", ("peach", "pink", 0))) == 2
    )
    assert "note" in companions(clusters("hubs"), "pitch") and "match" in companions(
        clusters("hubs", ("match", "pitch", 6)), "pitch"
    )
    for measure, heaviest in (("pmi", True), ("llr", False)):
        network = Network.whole(WeightedGraph(wsi.lesson("rare"), measure))
        assert (network.matrix[[network.words.index("yerba")]].max() == network.matrix.max()) == heaviest
    attempt, one, each = degenerate.answers()
    assert each.v_measure > attempt.v_measure > one.v_measure and one.paired_f > attempt.paired_f > each.paired_f


@pytest.mark.parametrize("seed", range(5))
def test_the_arithmetic_shown_gives_the_real_coefficients(seed):
    graph = nx.gnp_random_graph(8, 0.5, seed)
    nx.set_edge_attributes(graph, {edge: 1 + (7 * i) % 5 for i, edge in enumerate(graph.edges)}, "weight")
    network, expected = Network.whole(WeightedGraph(wsi.load(graph), "given")), wsi.coefficients(graph)
    for vertex, word in enumerate(network.words):
        shown = [
            sum(terms) / total if total else 0
            for _, terms, total in workings.coefficient_terms(network, vertex).values()
        ]
        assert shown == pytest.approx(list(expected.loc[word]))


def test_a_pairs_table_is_worked_out():
    table = Table.of(np.array([10]), np.array([100.0]), np.array([50.0]), 10_000)
    assert workings.cells(table) == ([10, 90, 40, 9860], [0.5, 99.5, 49.5, 9850.5])
    pmi = next(each for each in workings.measure_workings(table) if each.title == "PMI")
    assert (pmi.numbers, pmi.value) == (r"\log_2 \frac{10}{0.5}", pytest.approx(4.321928))


def test_sentences_become_a_graph_one_at_a_time():
    graph, steps, target = graph_of_sentences("Bats fly at night. A bat hit the ball at night.\nThe bat slept.")
    assert target == "bat" and [step.arcs.sum() / 2 for step in steps] == [3, 9, 10] and graph.given.max() == 2
    with pytest.raises(wsi.SettingsError):
        graph_of_sentences("the")
