import numpy as np
import pytest

import wsi_explorer as wsi
from wsi_explorer.evaluation.against_wordnet import AT_MATCH, precision_and_recall
from wsi_explorer.wordnet import definitions
from wsi_explorer.wordnet.labels import distinct_names, vague
from wsi_explorer.wordnet.mapping import best_senses, word_similarities
from wsi_explorer.wordnet.taxonomy import taxonomy

MAPPINGS = [
    ("orange", "lime, guava, lemon, grapefruit, grape", 1, 0.785),
    ("orange", "red, purple, pink, yellow, ultramarine", 2, 0.662),
    (
        "orange",
        "apple, kiwi, pear, avocado, banana, nut, carrot, melon, pineapple, sugar cane, fig, mango, plantain, "
        "blackberry",
        1,
        0.648,
    ),
    ("orange", "lollipop, biro", 1, 0.187),
    ("mouse", "hamster, gerbil", 1, 0.796),
    ("mouse", "mole, shrew, vole, lemming", 1, 0.637),
    ("mouse", "trackball, joystick, keyboard", 4, 0.460),
    ("mouse", "icon, cursor, menu, pointer, key", 4, 0.309),
    ("mouse", "modem, keyboard, monitor, adapter, memory", 4, 0.448),
]


@pytest.mark.parametrize(
    ("words", "text", "score"),
    [
        ("apple pear banana orange lemon", "edible fruit", 3.5),
        ("chestnut mahogany rosewood walnut", "wood", 4.0),
        ("ayrshire friesland holstein", "dairy cattle", 1.75),
        ("basketball baseball court handball volleyball", "ball", 3.75),
    ],
)
def test_widdows_worked_labels_and_the_default_keeps_them(words, text, score):
    label = wsi.label(words.split(), method="widdows")
    assert (str(label), label.score) == (text, score)
    assert str(wsi.label(words.split())) == text


@pytest.mark.parametrize(("target", "words", "sense", "similarity"), MAPPINGS)
def test_worked_mappings(target, words, sense, similarity):
    words = words.split(", ")
    found, value = best_senses(word_similarities(target, taxonomy().ancestry(words)), [np.arange(len(words))])
    assert (found[0] + 1, round(value[0], 3)) == (sense, similarity)


def test_worked_precision_and_recall():
    rows = [row[1].split(", ") for row in MAPPINGS[:4]]
    words = [word for row in rows for word in row]
    clusters = [np.array([words.index(word) for word in row]) for row in rows]
    scores = precision_and_recall(word_similarities("orange", taxonomy().ancestry(words)), clusters)
    assert scores[:, AT_MATCH].tolist() == [0.5, 0.75, 0.4]


def test_a_word_outside_wordnet_scores_nothing():
    similarities = word_similarities("orange", taxonomy().ancestry(["zzyzx", "lemon", "run#VB"]))
    assert similarities.max(axis=1).astype(bool).tolist() == [False, True, False]


def test_the_taxonomy():
    nouns = taxonomy()
    river = nouns.synset(nouns.senses("orange")[4])
    assert len(nouns) == 82_115
    assert (river.name, river.offset, river.lemmas, river.hypernyms[0]) == (
        "orange.n.05",
        9379705,
        ("Orange", "Orange River"),
        "river",
    )
    assert nouns.senses("mice").tolist() == nouns.senses("Mouse#NN").tolist()


def test_the_default_label_does_not_drift_up(english):
    words = english.words.take(np.flatnonzero(np.diff(english.indptr) > 200)[::20])

    def share_vague(method):
        senses = [sense for word in words for sense in wsi.induce(english, word, labels=method).senses]
        return np.mean([bool(sense.hypernym and vague()[sense.hypernym.number]) for sense in senses])

    assert share_vague("specific") < 0.03 < share_vague("widdows")


def test_words_name_a_cluster_that_no_hypernym_fits():
    assert str(wsi.label(["tuesday", "hammer", "jealousy", "otter"])) == "tuesday, hammer, jealousy"
    assert str(wsi.label(["zzyzx"], method="widdows")) == "zzyzx"


def test_names_are_distinct():
    names = distinct_names(["fruit", "fruit", "fruit", "tree"], [["lime", "a"], ["lime", "b"], ["plum"], ["oak"]])
    assert names == ["fruit (lime, a)", "fruit (lime, b)", "fruit (plum)", "tree"]


@pytest.fixture
def computer_mouse(monkeypatch, tmp_path):
    monkeypatch.setattr(definitions, "_places", lambda: [tmp_path])
    for cached in (definitions.definition, definitions._folder):
        cached.cache_clear()
    yield taxonomy().synset(taxonomy().senses("mouse")[3])
    for cached in (definitions.definition, definitions._folder):
        cached.cache_clear()


def test_definitions_from_a_folder_with_other_offsets(write, computer_mouse):
    write('00000000 06 n 02 mouse 0 computer_mouse 0 000 | a pointing device; "an example"\n', "data.noun")
    write("mouse n 1 0 1 0 00000000\n", "index.noun")
    assert definitions.definition(computer_mouse) == "a pointing device"


def test_definitions_from_any_wn_lexicon(german_wordnet, computer_mouse):
    assert definitions.definition(computer_mouse) == "ein Zeigegerät"
