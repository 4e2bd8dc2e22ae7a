import networkx as nx
import numpy as np
import pytest
from graphs import planted

import wsi_explorer as wsi
from wsi_explorer.evaluation import pseudowords
from wsi_explorer.evaluation.against_wordnet import checksum
from wsi_explorer.evaluation.scores import b_cubed, biemann_mapping, cluster_overlap, overlaps, pair_counting


def arrays(*rows):
    return [np.array(row) for row in rows]


def test_b_cubed():
    assert b_cubed(arrays([0, 1, 2], [3]), arrays([0, 1], [2, 3]), 4) == pytest.approx((2 / 3, 3 / 4))
    assert b_cubed(arrays([0, 1]), arrays([0, 1, 2]), 3) == pytest.approx((1, 5 / 9))
    overlapping = arrays([0, 1, 2], [1, 2, 3])
    assert b_cubed(overlapping, overlapping, 4) == (1, 1)
    assert b_cubed(arrays([0, 1], [0, 1]), arrays([0, 1]), 2) == (0.5, 1)


def test_pair_counting():
    assert pair_counting(arrays([0, 1, 2], [3]), arrays([0, 1], [2, 3]), 4) == pytest.approx((1 / 3, 1 / 2))


def test_biemanns_worked_mapping():
    table = np.array([[75, 0, 0, 0, 0], [5, 110, 40, 1, 20], [5, 120, 60, 30, 10], [15, 0, 280, 25, 0]], float)
    assert biemann_mapping(table) == {0: 0, 1: 1, 2: 3, 3: 2}


def test_cluster_overlap():
    assert cluster_overlap(*overlaps(arrays([0, 1], [2, 3]), arrays([0, 1, 2], [3]))) == pytest.approx(
        (2 / 3 + 1 / 2) / 2
    )


def test_evaluation_agrees_with_the_senses_shown(english):
    evaluation = wsi.evaluate(english, sample=40, pseudowords=0)
    results = [wsi.induce(english, score.word) for score in evaluation.words]
    found = [len({sense.match for sense in result.senses} - {None}) for result in results]
    precision = np.mean([n / max(1, len(result.senses)) for n, result in zip(found, results, strict=True)])
    recall = np.mean([n / len(result.wordnet_senses) for n, result in zip(found, results, strict=True)])
    assert evaluation.figures["strict_f"] == pytest.approx(2 * precision * recall / (precision + recall))
    assert evaluation.curve.loc[0.25, "strict_f"] == evaluation.figures["strict_f"]
    assert evaluation.curve["relaxed_f"].is_monotonic_decreasing
    assert all(checksum(score.word) % 2 for score in evaluation.words)


def test_only_the_thesis_protocol_drops_words_with_no_cluster(english):
    standard, thesis = (
        wsi.evaluate(english, protocol=p, sample=30, pseudowords=0, threshold=40).figures
        for p in ("standard", "thesis")
    )
    assert standard["words"] == 30 and thesis["words"] == round(30 * thesis["coverage"]) < 30


def test_the_default_beats_chance_and_maxmax(english):
    ours, maxmax = (
        wsi.evaluate(english, half="tune", sample=200, pseudowords=30, algorithm=a).figures
        for a in ("tie-merge", "maxmax")
    )
    assert ours["strict_f"] > max(ours["chance_strict_f"], maxmax["strict_f"])
    assert ours["pseudoword_f"] > maxmax["pseudoword_f"]


def test_dorows_whole_graph_senses():
    graph = nx.compose(
        nx.complete_graph(["orange", "lemon", "lime", "citron"]), nx.complete_graph(["orange", "red", "pink", "blue"])
    )
    evaluation = wsi.evaluate(graph, protocol="thesis", whole_graph=True, algorithm="curvature", cutoff=0.5)
    assert {score.word: score.clusters for score in evaluation.words if score.clusters > 1} == {"orange": 2}


def test_pseudowords_need_no_wordnet():
    graph = nx.relabel_nodes(nx.disjoint_union_all([nx.complete_graph(35)] * 2), lambda v: f"xq{v}")
    figures = wsi.evaluate(graph, half="all", pseudowords=1).figures
    assert (figures["words"], figures["pseudoword_f"]) == (0, 1)
    assert figures["pseudoword_one_cluster_f"] == pytest.approx(2 / 3)


def test_merging_moves_every_edge():
    graph = wsi.load(nx.Graph(["ax", "by", "bx"]))
    assert wsi.induce(pseudowords.merged(graph, np.array([[0, 1]])), "a").vertices["weight"].to_dict() == {
        "x": 2,
        "y": 1,
    }


def test_the_inventory_is_what_induce_finds_on_any_number_of_cores(english):
    nouns = wsi.load(wsi.induce(english, "head", neighbours=300).to_networkx())
    table = wsi.inventory(nouns, jobs=2)
    assert table.equals(wsi.inventory(nouns, jobs=1))
    for word in list(nouns.words)[::25]:
        rows, senses = table[table["word"] == word], wsi.induce(nouns, word).senses
        assert [[part.rpartition(":")[0] for part in row.split(", ")] for row in rows["cluster"]] == [
            s.words for s in senses
        ]
        assert rows["isas"].tolist() == [sense.hypernym.lemmas[0] if sense.hypernym else "" for sense in senses]


def test_nothing_to_score():
    with pytest.raises(wsi.SettingsError, match="nothing to score"):
        wsi.evaluate(planted(0))
