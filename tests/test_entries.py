import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from driving import SAMPLES

import wsi_explorer as wsi
from wsi_explorer.entries.shelf import Shelf
from wsi_explorer.usages.concordance import Collection

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def entry(orange):
    return wsi.draft(orange)


@pytest.fixture
def project(tmp_path):
    return wsi.Project(folder=tmp_path)


def test_edits_keep_ids_and_definitions_together(entry):
    edited = entry.define(1, "a colour").define(3, "a river").reorder(3, 0).split(2, ["lemon", "lime"], label="citrus")
    assert [(s.id, s.definition) for s in edited.senses] == [(3, "a river"), (1, "a colour"), (2, ""), (4, "")]
    assert edited.sense(4).placed == {"lemon", "lime"} and "lemon" not in edited.sense(2).words
    assert edited.merge(3, into=1).sense(1).definition == "a colour; a river"
    assert edited.discard(4).add_sense("tree").senses[-1].id == 5
    assert edited.discard(3).restore(3).sense(3).definition == "a river"
    assert edited.add(4, "yuzu", "An orange is round.").move(4, 1, examples="An orange is round.").sense(1).examples[
        -1
    ].keyword == (3, 9)
    assert not entry.is_edited and edited.is_edited


@pytest.mark.parametrize(
    "edit",
    [
        lambda e: e.rename(1, "river"),
        lambda e: e.rename(1, " "),
        lambda e: e.merge(1, 1),
        lambda e: e.define(9, ""),
        lambda e: e.move(1, 2, ["Nile"]),
        lambda e: e.split(1),
    ],
)
def test_impossible_edits_are_refused(entry, edit):
    with pytest.raises(wsi.EditError):
        edit(entry)


def test_only_what_is_new_is_offered(english, orange, entry):
    assert wsi.offers(entry, orange) == wsi.offers(entry.discard(3).remove(2, ["lemon"]), orange) == []
    wider, defined = wsi.induce(english, "orange", neighbours=250), entry.define(2, "a fruit")
    offers = wsi.offers(defined, wider)
    assert any(offer.into == 2 for offer in offers)
    for offer in offers:
        defined = offer.accepted(defined)
    assert defined.sense(2).definition == "a fruit" and set(entry.sense(2).words) < set(defined.sense(2).words)
    assert wsi.offers(defined, wider) == []


def test_undo_redo_and_conflicts(project, entry):
    first = project.save(entry)
    second = project.save(project.save(first.define(1, "a")).define(1, "a colour"), amend=True)
    assert project.get("orange") == second and project.get("orange", "verb") is None
    for stale in (first.rename(1, "hue"), entry):
        with pytest.raises(wsi.ConflictError):
            project.save(stale)
    undone = project.undo(second)
    assert undone == entry and project.can_step(undone) == (False, True)
    with pytest.raises(wsi.EditError, match="nothing to undo"):
        project.undo(undone)
    assert project.redo(undone) == second


def test_the_word_list_is_by_project_and_owner(project, entry):
    project.add_words(["run#VERB", "orange", "orange"])
    project.save(entry)
    assert [word[:3] for word in project.words()] == [("run", "verb", "to do"), ("orange", "noun", "draft")]
    assert replace(project, name="other").words() == replace(project, owner="someone").words() == []
    with pytest.raises(wsi.EditError):
        project.remove_word("orange")


def test_a_folder_that_cannot_be_written_or_is_newer(project, entry, write):
    with pytest.raises(wsi.FileError, match="nothing was saved"):
        wsi.Project(folder=write("", "file") / "inside").save(entry)
    project.save(entry)
    with closing(sqlite3.connect(project.folder / "entries.sqlite")) as base:
        base.execute("PRAGMA user_version = 99")
    with pytest.raises(wsi.FileError, match="newer"):
        project.get("orange")


def test_the_shelf_gives_back_what_it_was_given(tmp_path):
    shelf, concordances = Shelf(tmp_path), wsi.read_usages(SAMPLES / "crane.csv")
    graph = wsi.build(SAMPLES / "market.txt")
    for source in (graph, graph, Collection("crane", concordances)):
        shelf.put(source)
    first, second = map(shelf.open, shelf.listed().values())
    assert first.examples("orange") == graph.examples("orange") and second["crane"].usages == concordances[0].usages
    assert len(list(tmp_path.glob("*.wsi"))) == 1 and not Shelf(tmp_path, "someone").listed()


def test_candidates_are_senses_that_wordnet_lacks(english):
    found = wsi.candidates(english, ["dog", "metal", "Europe", "kernel", "orange", "zzz"], jobs=1)
    assert list(found.word) == ["metal", "kernel"] and "punk" in found.words[0]


def test_what_format_version_1_stored_still_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "entries.sqlite")) as base:
        base.executescript((STORED / "entries-1.sql").read_text(encoding="utf-8"))
    project = wsi.Project(folder=tmp_path)
    (saved,) = project.entries()
    assert [saved] == wsi.read_entries(STORED / "entry-1.json")
    assert (saved.senses[0].definition, project.undo(saved).senses[0].definition) == ("a fruit", "")
    graph = wsi.load(STORED / "graph-1.wsi")
    assert graph.fingerprint == saved.origin["graph"]["fingerprint"] and graph.examples("orange")[0].text.endswith(".")


def test_a_damaged_or_newer_export_says_so(write):
    text = (STORED / "entry-1.json").read_text(encoding="utf-8")
    assert len(wsi.read_entries(write(json.dumps([json.loads(text)] * 2, indent=2), "a.json"))) == 2
    for content, message in (
        (text[:300], "cut off"),
        (text.replace('entry": 1', 'entry": 2'), "newer"),
        ("{}", "not a JSON export"),
    ):
        with pytest.raises(wsi.FileError, match=message):
            wsi.read_entries(write(content, "a.json"))
