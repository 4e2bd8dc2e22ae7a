import csv
import json
import random
import shutil

import numpy as np
import pytest
from driving import SAMPLES
from hypothesis import given
from hypothesis import strategies as st

import wsi_explorer as wsi
from wsi_explorer.usages import senseclusters, substitutes
from wsi_explorer.usages.settings import METHODS

PLAIN = [name for name, method in METHODS.items() if not method.extra]
TOPICS = (
    "river water mud reed fish boat shore stream otter willow bridge meadow",
    "money loan cash credit manager account debt cheque profit clerk mortgage deposit",
    "blood donor plasma hospital nurse organ tissue patient surgeon clinic vein sample",
)


def planted(count=120, topics=TOPICS):
    rng = random.Random(0)
    return [
        " ".join([*(w := rng.sample(topics[i % len(topics)].split(), 6))[:3], "bank", *w[3:]]) for i in range(count)
    ]


@pytest.fixture(scope="module")
def crane():
    return wsi.read_usages(SAMPLES / "crane.csv")[0]


def test_the_default_names_pure_groups(crane):
    result = wsi.cluster_usages(crane)
    assert result.scores["purity"] == 1 and 2 <= len(result.senses) <= 4
    assert {"wing", "lift"} <= {word for group in result.senses for word in group.label.split(", ")}
    assert result.confusion.to_numpy().sum() == len(result.usages) == 30
    assert "lift" in result.senses[result.assign("It lifted a steel beam.").sense].label
    assert result.assign("Nothing fits.").sense is None


@pytest.mark.parametrize("method", PLAIN)
def test_no_method_mixes_planted_senses(method):
    result = wsi.cluster_usages(planted(), method=method, **{"least_ratio": 1} if method == "senseclusters" else {})
    assert len(result.senses) >= 3 and len(result.unassigned) < 40
    assert all(len(set(group.members % 3)) == 1 for group in result.senses)


@pytest.mark.parametrize(
    "settings", [{"method": "hyperlex", "second_stage": True}, {"method": "word-overlap", "algorithm": "mcl"}]
)
def test_planted_senses_come_back_whole(settings):
    assert sorted(len(group.members) for group in wsi.cluster_usages(planted(), **settings).senses) == [40, 40, 40]


@pytest.mark.parametrize("count", [2, 3])
def test_the_gap_statistic_finds_the_number_of_senses(count):
    result = wsi.cluster_usages(planted(topics=TOPICS[:count]), method="senseclusters", least_ratio=1)
    assert len(result.senses) == count == 1 + np.argmax(result.found.gap @ (1, -1))


def test_senseclusters_pairs_are_ordered_near_repeated_and_strong():
    far = " ".join(f"w{letter}" for letter in "abcdefghijk")
    lines = [
        f"red wine bank in 1984 a 77 {far} end",
        "red wine bank 1984 77",
        "wine red bank",
        "red bank " + far + " end",
    ]
    (concordance,) = wsi.read_usages(lines, "bank", language="en")
    _, pairs = senseclusters.associations(concordance, senseclusters.Parameters(least_ratio=0))
    forms, cells = concordance.tokens.forms, pairs.tocoo()
    kept = {(forms[a], forms[b]) for a, b in zip(cells.row, cells.col, strict=True)}
    assert {("red", "wine"), ("wine", "1984"), ("wa", "end")} <= kept
    assert not {("wine", "red"), ("red", "77"), ("bank", "end")} & kept


def test_a_usage_lists_all_its_groups_with_the_thesis_weights():
    result = wsi.cluster_usages(
        [*planted(60, TOPICS[:2]), "river mud reed bank loan"], method="word-overlap", algorithm="mcl"
    )
    assert list(result.key["bank"]["bank.61"].values()) == [0.75, 0.25]


@pytest.mark.parametrize("method", PLAIN)
@given(st.lists(st.text("ab c.é\"'[]*-", max_size=12), min_size=1, max_size=8), st.integers(1, 3))
def test_any_lines_give_a_valid_grouping_within_the_cap(method, lines, most):
    result = wsi.cluster_usages(
        [f"{line} bank {line}" for line in lines], "bank", language="en", method=method, max_clusters=most
    )
    assert len(result.senses) <= most and all(len(group.members) > 1 for group in result.senses)
    assert sum(len(group.members) for group in result.senses) + len(result.unassigned) == len(result.concordance)


def test_the_cap_holds_where_a_method_finds_more():
    assert len(wsi.cluster_usages(planted(), method="snn", max_clusters=2).senses) == 2


@pytest.mark.parametrize("shape", ["{} {} {}", "{}\t{}\t{}", "{} <{}> {}", "{}    [{}]    {}\r"])
def test_lines_as_people_paste_them(crane, write, shape):
    lines = [shape.format(usage.left.strip(), usage.keyword, usage.right.strip()) for usage in crane.usages]
    result = wsi.cluster_usages(write("\n".join(lines), "lines.txt"))
    assert result.word == "crane" and (result.home == wsi.cluster_usages(crane).home).all()


def test_another_language_and_a_corpus():
    assert len(wsi.read_usages(SAMPLES / "hafen.txt", "Bank", language="de")[0]) >= 4
    (lemon,) = wsi.read_usages(SAMPLES / "orchard.conllu", "lemon")
    assert [usage.keyword for usage in lemon.usages] == ["lemons", "lemons"]


@pytest.mark.parametrize(
    ("source", "settings", "message"),
    [
        (["One line here.", "Another one there.", "Cats purr."], {}, "not clear which word"),
        (SAMPLES / "crane.csv", {"word": "heron"}, "No line"),
        (SAMPLES / "letter.xml", {}, "Give the word"),
        (SAMPLES / "crane.csv", {"window": 3}, "does not apply to context"),
        (SAMPLES / "crane.csv", {"method": "hyperlex", "algorithm": "mcl"}, "algorithm of its own"),
    ],
)
def test_mistakes_name_their_cause(source, settings, message):
    with pytest.raises(wsi.WsiError, match=message):
        wsi.cluster_usages(source, **settings)


def test_the_command_writes_a_key_that_scores(cli, tmp_path):
    key, source = tmp_path / "crane.key", shutil.copy(SAMPLES / "crane.csv", tmp_path)
    assert cli("usages", source, "-o", key).exit_code == 0
    assert json.loads(cli("score", key, "--gold", source, "--format", "json").stdout)["purity"] == 1
    assert "one per usage" in cli("usages", source).stdout
    assert len(list(csv.DictReader(cli("usages", source, "--format", "csv").stdout.splitlines()))) == 30
    assert "input itself" in cli("usages", source, "-o", source).stderr


def test_stand_ins_form_a_graph_that_any_algorithm_clusters(monkeypatch, tmp_path):
    def stand_ins(usages, *_):
        return [
            [
                "banks",
                "the",
                *(("shores", "edge", "side") if left.split()[0] in TOPICS[0] else ("firm", "lender", "fund")),
            ]
            for left, _, _ in usages
        ]

    monkeypatch.setattr(substitutes, "stand_ins", stand_ins)
    result = wsi.cluster_usages(planted(40, TOPICS[:2]), method="substitutes", algorithm="chinese-whispers")
    assert sorted(sorted(group.words) for group in result.senses) == [
        ["edge", "shore", "side"],
        ["firm", "fund", "lender"],
    ]
    senses = wsi.induce(result.graph(), "bank")
    assert len(senses.senses) == 2 and "bank" in senses.examples(0)[0].text


def test_a_model_loads_from_a_folder_and_its_answers_are_kept(tmp_path, monkeypatch):
    transformers = pytest.importorskip("transformers")
    from wsi_explorer.usages import language_model

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "##s", "bank", *" ".join(TOPICS).split()]
    (folder := tmp_path / "model").mkdir()
    (folder / "vocab.txt").write_text("\n".join(words))
    config = transformers.BertConfig(
        vocab_size=len(words), hidden_size=8, num_hidden_layers=1, num_attention_heads=1, intermediate_size=8
    )
    transformers.BertForMaskedLM(config).save_pretrained(folder)
    monkeypatch.setattr(language_model.platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
    first = wsi.cluster_usages(planted(6), "bank", method="substitutes", model=folder).graph()
    monkeypatch.delattr(language_model, "_predict")
    assert set(first.words) < set(words[6:])
    assert (
        wsi.cluster_usages(planted(6), "bank", method="substitutes", model=folder).graph().fingerprint
        == first.fingerprint
    )


def test_examples_mark_the_keyword_and_the_cues(orange):
    graph = wsi.build(SAMPLES / "market.txt")
    example = wsi.induce(graph, "orange").examples(0)[0]
    kinds = {kind: text for text, kind in example.pieces()}
    assert kinds["key"].lower().startswith("orange") and "cue" in kinds and example.source == "market.txt"
    assert "".join(text for text, _ in example.pieces()) == example.text
    assert orange.senses[orange.assign("Sour cherries, kiwi fruits and red oranges").sense].label == "edible fruit"
    assert "equally" in orange.assign("a red lemon").reason
