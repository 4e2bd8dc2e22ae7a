import os
import subprocess
import sys

import holoviews as hv
import networkx as nx
import numpy as np
import pytest
from graphs import random_graph, weighted

import wsi_explorer as wsi
from wsi_explorer.files import DATA
from wsi_explorer.induction.thresholds import matching_threshold
from wsi_explorer.wordnet.taxonomy import taxonomy


def sense_with(result, word):
    return next(sense for sense in result.senses if word in sense.words)


def test_the_shipped_data(english):
    nouns = [word for word in english.words if word.lower() in taxonomy()]
    assert len(nouns) >= 40_000 and english.edge_count >= 500_000
    assert {"sugar cane", "Mars", "Philippines", "shorts"} <= set(nouns)
    assert sum(path.stat().st_size for path in DATA.iterdir()) < 15_000_000


@pytest.mark.parametrize(
    ("word", "cues"),
    [("orange", "red lemon Nile"), ("mouse", "rat keyboard"), ("bass", "guitar perch"), ("squash", "bean tennis")],
)
def test_the_default_finds_common_and_rare_senses(english, word, cues):
    result = wsi.induce(english, word)
    assert len({sense_with(result, cue).label for cue in cues.split()}) == len(cues.split())
    assert len(result.senses) <= 4
    shares = [sense.evidence.share for sense in result.senses]
    assert shares == sorted(shares, reverse=True) and sum(shares) <= 1


def test_a_finer_setting_opens_the_fruit(english):
    assert "peach" in sense_with(wsi.induce(english, "orange"), "lemon").words
    citrus = sense_with(wsi.induce(english, "orange", granularity=48), "lemon")
    assert citrus.label == "citrus" and "peach" not in citrus.words


def test_wordnet_senses_found_and_not(english):
    result = wsi.induce(english, "mouse")
    assert [sense_with(result, cue).match.name for cue in ("rat", "keyboard")] == ["mouse.n.01", "mouse.n.04"]
    assert [synset.name for synset in result.not_found] == ["shiner.n.01", "mouse.n.03"]
    assert sense_with(wsi.induce(english, "python"), "Perl").match is None


def test_evidence_counts_the_lists_and_documents(english):
    river = sense_with(wsi.induce(english, "orange"), "Nile")
    contexts, ids = english.contexts, {english.words.find(word) for word in river.words}
    lists = [
        c
        for c in contexts.of(english.words.find("orange"))
        if ids & set(contexts.words[slice(*contexts.indptr[c : c + 2])])
    ]
    assert (river.evidence.contexts, river.evidence.documents) == (len(lists), len(set(contexts.source[lists])))


def test_the_threshold_is_inclusive_and_does_not_choose_neighbours(bank):
    assert wsi.induce(bank, "bank", threshold=1).to_networkx().has_edge("lake", "fund")
    result = wsi.induce(bank, "bank", threshold=1000)
    assert len(result.unassigned) == 9 and "Lower the threshold" in result.advice


def test_ties_at_the_cut_off_go_by_llr_then_spelling():
    graph = weighted("t-a 2, t-c 2, t-b 2, a-x 3, y-z 50")
    chosen = [set(wsi.induce(graph, "t", measure="frequency", neighbours=n).vertices.index) for n in (1, 2)]
    assert chosen == [{"b"}, {"b", "c"}]


def test_order_two_adds_each_neighbours_strongest():
    graph = weighted("t-a 9, t-b 8, t-c 1, a-x 3, a-y 2, b-z 1")
    result = wsi.induce(graph, "t", neighbours=2, order=2, second_neighbours=1)
    assert result.vertices["weight"].to_dict() == {"a": 9, "b": 8, "x": 0, "z": 0}


def test_pruning_repeats_and_counts_the_target():
    graph = weighted("t-a 1, t-b 1, a-b 1, t-c 1, c-x 1")
    assert set(wsi.induce(graph, "t", order=2, prune=True).vertices.index) == {"a", "b"}


def test_triangles_and_keeping_the_target(bank):
    assert not wsi.induce(bank, "bank", triangles=True).to_networkx().has_edge("lake", "fund")
    result = wsi.induce(bank, "bank", keep_target=True, algorithm="maxmax")
    assert len(result.senses) == 1 and "bank" in result.senses[0].words


def test_keeping_the_neighbours_under_another_measure(english):
    by_llr, by_pmi, kept = (
        set(wsi.induce(english, "orange", **settings).vertices.index)
        for settings in ({}, {"measure": "pmi"}, {"measure": "pmi", "neighbours_by": "llr"})
    )
    assert by_llr == kept != by_pmi


def test_matching_threshold_keeps_the_share():
    assert matching_threshold(np.arange(1.0, 11), 8, np.arange(100.0) / 7) == 10


def test_the_result_records_what_was_chosen(english, bank):
    chosen = [wsi.induce(graph, "bank").settings for graph in (english, bank)]
    assert [(each.measure, each.threshold) for each in chosen] == [("llr", 6.63), ("given", 0)]
    assert wsi.Settings.of(**chosen[0].to_dict()) == chosen[0]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"algorithm": "maxmx"}, "Did you mean maxmax"),
        ({"neighbors": 5}, "Did you mean neighbours"),
        ({"algorithm": "maxmax", "inflation": 2}, "does not apply to maxmax. It is a setting of mcl"),
        ({"neighbours": 0}, "from 1 to 5000"),
        ({"neighbours": 2.5}, "whole number"),
        ({"threshold": "nan"}, "must be a number"),
        ({"prune": "maybe"}, "true or false"),
    ],
)
def test_bad_settings(bank, settings, message):
    with pytest.raises(wsi.SettingsError, match=message):
        wsi.induce(bank, "bank", **settings)


@pytest.mark.parametrize(("typed", "offered"), [("ornage", "orange"), ("mice", "mouse"), ("Oranges", "orange")])
def test_an_unknown_word_offers_spellings_and_its_lemma(english, typed, offered):
    with pytest.raises(wsi.UnknownWordError) as caught:
        wsi.induce(english, typed)
    assert caught.value.suggestions[0] == offered


def test_lookup_prefers_the_exact_spelling_and_a_verb_gets_no_noun_label():
    graph = nx.complete_graph(["May", "may", "fly#VB", "apple", "pear", "plum", "sugar cane"])
    assert (wsi.induce(graph, "may").word, wsi.induce(graph, "may").other_spellings) == ("may", ["May"])
    assert wsi.induce(graph, "Sugar_Cane").word == "sugar cane"
    verb = wsi.induce(graph, "fly")
    assert (verb.word, verb.wordnet_senses, verb.senses[0].hypernym) == ("fly#VB", [], None)


def test_centralities_against_networkx():
    result = wsi.induce(random_graph(1, 40, 0.25), "w001", centrality=True)
    graph = result.to_networkx()
    assert result.vertices["closeness"].to_dict() == pytest.approx(nx.closeness_centrality(graph))
    assert result.vertices["betweenness"].to_dict() == pytest.approx(nx.betweenness_centrality(graph))


def test_the_hash_seed_changes_nothing():
    code = (
        "import wsi_explorer as w; from wsi_explorer.drawing.scene import Scene;"
        "from wsi_explorer.drawing.subjects import subject_of;"
        "r = w.induce(None, 'bass', algorithm='chinese-whispers'); "
        "print(r.to_dict(), Scene.of(subject_of(r)).positions.tolist(), w.check(r, resamples=20))"
    )
    runs = [
        subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], env=os.environ | {"PYTHONHASHSEED": s})
        for s in "12"
    ]
    assert runs[0] == runs[1]


@pytest.mark.parametrize("settings", [{}, {"threshold": 1e9}, {"algorithm": "cliques"}])
def test_plot_renders_on_canvas(english, settings):
    figure = hv.render(wsi.induce(english, "orange", **settings).plot(), backend="bokeh")
    assert figure.output_backend == "canvas" and "lemon" in figure.renderers[-1].data_source.data["text"]


def test_markup_stays_text_in_a_notebook():
    html = wsi.induce(nx.complete_graph(["<b>t", "<script>", "x", "y"]), "<b>t")._repr_html_()
    assert "<script>" not in html and "&lt;script&gt;" in html and "&lt;b&gt;t" in html
