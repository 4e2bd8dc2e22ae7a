"""What must hold of every algorithm."""

import random

import networkx as nx
import pytest
from graphs import any_graph, as_sets
from hypothesis import example, given, settings

import wsi_explorer as wsi
from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.options import options

every_algorithm = pytest.mark.parametrize("name", ALGORITHMS)


def with_target(graph):
    graph = nx.relabel_nodes(graph, str)
    graph.add_weighted_edges_from([("target", word, 1 + i % 3) for i, word in enumerate(sorted(graph))])
    return graph


@pytest.mark.parametrize("name", [name for name, algorithm in ALGORITHMS.items() if not algorithm.needs_contexts])
@settings(max_examples=12)
@given(any_graph)
@example(nx.empty_graph(4))
@example(nx.complete_graph(6))
@example(nx.star_graph(4))
@example(nx.DiGraph(["ab", "bc", "ca", "cd"]))
def test_any_graph_gives_valid_senses_whatever_its_row_order(name, graph):
    graph = with_target(graph)
    result = wsi.induce(graph, "target", algorithm=name, min_size=1)
    words = [sense.words for sense in result.senses]
    assert set(result.unassigned).union(*words) == set(graph) - {"target"}
    assert len(as_sets(words)) == len(words) == len({sense.label for sense in result.senses})
    assert all(len(set(sense)) == len(sense) for sense in words)
    edges = list(graph.edges(data=True))
    random.Random(0).shuffle(edges)
    assert [s.words for s in wsi.induce(type(graph)(edges), "target", algorithm=name, min_size=1).senses] == words


@every_algorithm
def test_defaults_part_the_colour_from_the_fruit(english, name):
    senses = [set(sense.words) for sense in wsi.induce(english, "orange", algorithm=name).senses]
    assert any(sense & {"red", "yellow", "purple", "violet", "pink"} for sense in senses)
    one_bridge_merges = name in ("components", "curvature", "squat")  # the thesis's "infections"
    assert one_bridge_merges or not any({"blue", "grape"} <= sense for sense in senses)


@every_algorithm
def test_the_last_step_traced_is_the_result(english, name):
    steps = []
    result = wsi.induce(english, "mouse", algorithm=name, min_size=1, trace=steps.append)
    assert as_sets(cluster.tolist() for cluster in steps[-1].clusters) == as_sets(m.tolist() for m in result.members)
    assert result.senses == wsi.induce(english, "mouse", algorithm=name, min_size=1).senses


@every_algorithm
def test_the_ends_of_every_range_work(english, name):
    trials = [{"threshold": 1e9}, {"neighbours": 1}, {"keep_target": True}, {"measure": "conditional"}]
    for option in options(ALGORITHMS[name].parameters).values():
        values = option.choices or ((False, True) if option.kind is bool else (option.low, option.high))
        trials += [{option.name: value} for value in values]
    for trial in trials:
        result = wsi.induce(english, "bass", algorithm=name, **{"neighbours": 25} | trial)
        assert len(set(result.unassigned).union(*(sense.words for sense in result.senses))) == len(result.network)


@pytest.mark.parametrize("name", ["link", "collocations", "edge-hyperlex", "semclu"])
def test_dense_networks_reach_a_bound_and_say_so(name):
    assert "Bound reached" in wsi.induce(nx.complete_graph(101), "0", algorithm=name).notices[0]


def test_a_method_for_ego_networks_refuses_a_whole_graph(bank):
    with pytest.raises(wsi.SettingsError, match="one word's neighbours"):
        wsi.cluster(bank, "swcc")


def test_a_dense_method_refuses_a_large_graph(english):
    with pytest.raises(wsi.SettingsError, match="takes up to"):
        wsi.cluster(english, "affinity-propagation")
