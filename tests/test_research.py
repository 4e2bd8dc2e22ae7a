import json
import random

import networkx as nx
import numpy as np
import pytest
from driving import SAMPLES

import wsi_explorer as wsi
from wsi_explorer.evaluation.resampling import Shuffler
from wsi_explorer.graph.cluster_lists import graph_of_sets


def lists(seed, senses=1):
    """Random lists of words with Zipfian frequencies. With several senses, each list keeps to one's words."""
    rng, words = random.Random(seed), range(120)
    sets = [
        [f"{i % senses}-{word}" for word in rng.choices(words, [1 / (rank + 5) for rank in words], k=rng.randint(2, 6))]
        + ["t"] * (i < 60)
        for i in range(500)
    ]
    return graph_of_sets(sets, list(map(str, range(500))), "list", "random")


def test_agreement_uses_the_shared_words_and_allows_overlap(bank):
    result = wsi.induce(bank, "bank")
    same = wsi.compare(
        result, {"water": ["River", "shore", "sea"], "cash": ["money", "loan"], "tilt": ["turn", "piggy"]}
    )
    assert same.figures == {"b_cubed_f": 1, "omega": 1, "overlap": pytest.approx(5 / 6), "shared": 5 / 11}
    assert same.only_second == ["tilt"] and same.only_first == []
    soft = wsi.compare(result, [{"river", "shore", "loan"}, {"money", "loan"}])
    assert soft.figures["omega"] == pytest.approx(0.4)  # 4 of 6 pairs agree, and 16/36 would by chance
    assert [flow.items for flow in soft.moved] == [["loan"]]
    assert wsi.compare(result, [{"river", "sea"}]).figures["omega"] is None


def test_two_graphs_with_few_shared_words(orange):
    found = wsi.compare(orange, wsi.induce(wsi.build(SAMPLES / "market.txt"), "orange"))
    assert "river" in found.only_first and "edible fruit" not in found.only_first
    first, second = found.scenes()
    places = [dict(zip(scene.subject.items, scene.positions.tolist(), strict=True)) for scene in (first, second)]
    assert all(places[0][word] == places[1][word] for word in found.shared)
    assert all(first.colours[a] == second.colours[b] for a, b in found.matches) and found.matches


def test_usages_against_each_other_and_every_algorithm(orange):
    groups = wsi.cluster_usages(SAMPLES / "crane.csv")
    assert wsi.compare(groups, groups).figures["omega"] == 1
    table = wsi.compare_algorithms(orange)
    assert len(table) == 23 and table.b_cubed_f["tie-merge"] == 1 > table.b_cubed_f["maxmax"]


@pytest.mark.parametrize("seed", range(3))
def test_planted_senses_pass(seed):
    check = wsi.check(wsi.induce(lists(seed, 3), "t", threshold=0, granularity=10), resamples=40)
    assert len(check.senses) == 3 and check.beats_chance
    assert all(sense.p < 0.05 and sense.resampling > 0.9 for sense in check.senses)


@pytest.mark.parametrize("algorithm", ["tie-merge", "maxmax"])
def test_random_lists_pass_no_more_often_than_the_level(algorithm):
    results = (wsi.induce(lists(seed), "t", algorithm=algorithm, neighbours=30, threshold=1) for seed in range(60))
    checks = [wsi.check(result, resamples=29, level=0.1) for result in results]
    # Of 60 fair trials at 0.1, more than 11 pass about once in 70.
    assert sum(check.beats_chance for check in checks) <= 11
    assert sum(any(sense.p <= 0.1 for sense in check.senses) for check in checks) <= 11


def test_shuffling_keeps_each_contexts_size_and_each_words_frequency(orange):
    shuffler = Shuffler(orange, orange.network.ids, np.random.default_rng(0))
    before = np.bincount(shuffler._words[: shuffler._boundary], minlength=100), np.bincount(shuffler._words)
    together, _ = shuffler.shuffled()
    assert (
        together.sum() == shuffler.observed.sum()
        and (together != shuffler.observed).nnz
        and not together.diagonal().any()
    )
    assert (np.bincount(shuffler._words[: shuffler._boundary], minlength=100) == before[0]).all() and (
        np.bincount(shuffler._words) == before[1]
    ).all()


def test_imported_clusters_are_checked_and_a_mixture_fails(orange):
    clusters = {"hue": orange.senses[0].words, "mixed": ["red", "lemon", "Nile", "banana"], "odd": ["zzz"]}
    hue, mixed = (check := wsi.check(orange, clusters, resamples=30)).senses
    assert hue.p < 0.05 < mixed.p and mixed.resampling < 0.5 < hue.resampling and check.left_out == ["zzz"]


def test_a_word_between_two_senses_wavers_with_the_seed():
    graph = nx.Graph(
        [(a, b, {"weight": 0.5}) for words in ("abcx", "defx", "t") for a in words for b in words if a < b]
    )
    graph.add_weighted_edges_from(("t", word, 0.5) for word in "abcdefx")
    check = wsi.check(wsi.induce(graph, "t", algorithm="louvain"), resamples=40)
    assert all(0.7 < sense.seeds < 1 for sense in check.senses) and any("x" in sense.wavering for sense in check.senses)
    assert "cannot show" in " ".join(str(check).split())


@pytest.mark.parametrize(
    "settings",
    [
        {"measure": "snn"},
        {"measure": "conditional", "order": 2, "neighbours": 10},
        {"algorithm": "swcc", "prune": True, "neighbours": 30},
        {"keep_target": True},
    ],
)
def test_any_settings_can_be_checked_and_repeatably(english, settings):
    first, second = (wsi.check(wsi.induce(english, "mouse", **settings), resamples=20) for _ in range(2))
    assert first.senses == second.senses and all(0 <= sense.resampling <= 1 for sense in first.senses)


def test_the_sweep_agrees_with_induce(english, orange):
    threshold, row = list(wsi.sweep(orange).iterrows())[15]
    result = wsi.induce(english, "orange", threshold=threshold)
    largest = max(map(len, nx.connected_components(result.to_networkx())))
    assert list(row) == pytest.approx([len(result.senses), 1 - len(result.unassigned) / 100, largest / 100])


def test_the_commands_write_reports(cli, tmp_path):
    assert json.loads(cli("check", "orange", "--format", "json").stdout)["beats_chance"]
    assert "Only on the first side: river" in cli("compare", "orange", "--with", "algorithm=maxmax").stdout
    files = ("--graph", SAMPLES / "bank.csv", "--clusters", SAMPLES / "bank-clusters.tsv")
    for command, name, start in (
        ("check", "a.html", b"<!doctype"),
        ("compare", "b.pdf", b"%PDF"),
        ("compare", "b.html", b"<!doctype"),
    ):
        assert cli(command, "bank", *files, "-o", tmp_path / name).exit_code == 0
        assert (tmp_path / name).read_bytes().startswith(start)
    assert cli("sweep", "orange", "-o", tmp_path / "c.png").exit_code == 0
    assert "Give one comparison" in cli("compare", "orange").stderr
