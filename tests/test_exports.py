import csv
import json
import shlex

import networkx as nx
import openpyxl
import pytest
from driving import MARKUP, SAMPLES
from lxml import etree

import wsi_explorer as wsi
from wsi_explorer.app.state import Request
from wsi_explorer.export import recipes
from wsi_explorer.export.dictionaries import NAMESPACE
from wsi_explorer.export.formats import FORMATS
from wsi_explorer.export.groups import usage_lines
from wsi_explorer.usages.concordance import Collection

AWKWARD = f"=1+1 {MARKUP} $x_1$ 50% \\ \x07--"


@pytest.fixture
def entry(bank):
    drafted = wsi.draft(wsi.induce(bank, "bank"))
    return (
        drafted.rename(1, AWKWARD)
        .define(1, "land by\na river")
        .annotate(1, "secret")
        .annotate(None, "secret")
        .add(1, "brink", "On the bank.")
    )


@pytest.fixture
def saved(tmp_path):
    def saved(items, name, form=None):
        wsi.save(items, tmp_path / name, form)
        return tmp_path / name

    return saved


@pytest.mark.parametrize("form", sorted(set(FORMATS) - {"key"}))
def test_every_format_takes_anything_and_keeps_notes_private(form, entry, bank, saved):
    others = [wsi.induce(bank, "bank", threshold=99), wsi.Entry("empty"), wsi.cluster_usages(SAMPLES / "crane.csv")]
    for items in (entry, [entry, *others]):
        content = saved(items, "out", form).read_bytes()
        assert len(content) > 50 and (b"secret" in content) == form.startswith("json")


@pytest.mark.parametrize("suffix", ["csv", "xml", "nvh", "svg", "pdf", "png", "tex", "html", "graphml", "gexf", "json"])
def test_exports_record_their_graph_and_settings(suffix, orange, saved):
    content = saved(orange, f"orange.{suffix}").read_bytes()
    assert (
        orange.graph.fingerprint.encode() in content and b"tie-merge" in content and wsi.__version__.encode() in content
    )


def test_dmlex_follows_the_schema(entry, saved):
    root = etree.parse(saved([entry, entry], "a.xml")).getroot()
    assert (root.tag, root.get("langCode")) == (f"{{{NAMESPACE}}}lexicographicResource", "en")
    first, second = root.findall("{*}entry")
    assert [etree.QName(each).localname for each in first.iter()][1:8] == [
        "headword",
        "partOfSpeech",
        "sense",
        "indicator",
        "definition",
        "text",
        "example",
    ]
    assert (first.get("homographNumber"), second.get("homographNumber")) == ("1", "2")
    ids = root.xpath("//@id")
    assert len(set(ids)) == len(ids) == 6 and first.findtext(".//{*}definition/{*}text") == "land by a river"


def test_nvh(entry, saved):
    lines = saved(entry, "a.nvh").read_text(encoding="utf-8").splitlines()
    assert lines[1:4] + lines[5:7] == [
        "entry: bank",
        "  partOfSpeech: noun",
        "  sense: 1",
        "    definition: land by a river",
        "    example: On the bank.",
    ]


def test_text_stays_text(entry, saved):
    cell = openpyxl.load_workbook(saved(entry, "a.xlsx"))["Senses"]["C2"]
    assert cell.data_type == "s" and cell.value.startswith("=1+1")
    assert next(csv.DictReader(saved(entry, "a.csv").read_text(encoding="utf-8-sig").splitlines()))["label"].startswith(
        "'="
    )
    page = saved(entry, "a.html").read_text(encoding="utf-8")
    assert "<img" not in page and "<script" not in page and "<svg" in page
    assert r"\$x\_1\$ 50\% \textbackslash{}" in saved(entry, "a.tex").read_text(encoding="utf-8")
    assert "brink" in [text.text for text in etree.parse(saved(entry, "a.svg")).iter("{*}text")]


def test_gephi_gets_senses_positions_and_colours(orange, saved):
    lemon = nx.read_graphml(saved(orange, "a.graphml")).nodes["lemon"]
    assert (lemon["senses"], lemon["onnela"], lemon["r"]) == ("edible fruit", orange.vertices.onnela["lemon"], 0xE6)
    graph = nx.read_gexf(path := saved(orange, "a.gexf"))
    assert (
        graph.number_of_edges() == orange.network.matrix.nnz // 2
        and graph.nodes["lemon"]["viz"]["position"]["x"] == lemon["x"]
    )
    assert b' a="' not in path.read_bytes()


def test_json_opens_again(entry, orange, saved):
    assert wsi.read_entries(saved([entry, orange], "a.json")) == [entry, wsi.draft(orange)]
    assert len(json.loads(saved(orange, "a.json").read_text(encoding="utf-8"))["vertices"]) == 100


def test_the_entries_command(cli, entry, tmp_path):
    wsi.Project("for the command").save(entry)
    assert "land by a river" in cli("entries", "--project", "for the command", "--format", "nvh").stdout
    assert "no entries" in cli("entries", "--project", "none").stderr


def test_recipes_give_the_same_senses_and_notice_another_graph(cli, english, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    groups = wsi.cluster_usages(SAMPLES / "crane.csv", method="word-overlap", algorithm="mcl", inflation=3)
    (tmp_path / recipes.needed_file(groups, True)).write_bytes(usage_lines(groups.concordance))
    tuned = wsi.induce(
        english, "bass", measure="dice", threshold=0.0123456789, algorithm="mcl", inflation=1.7, prune=True
    )
    for result in (tuned, wsi.induce(SAMPLES / "bank.csv", "bank"), groups):
        exec(recipes.as_python(result), {})
        printed = cli(*shlex.split(recipes.as_command(result))[1:]).stdout
        assert str(result).split("\n", 2)[2] in printed and str(result).split("\n", 2)[2] in capsys.readouterr().out
    assert "differs" in cli(*shlex.split(recipes.as_command(tuned))[1:], "--graph", SAMPLES / "bank.csv").stderr


def test_a_visitor_cannot_name_a_path():
    request = Request.opening(Collection("crane", wsi.read_usages(SAMPLES / "crane.csv")))
    assert request.changed({"method": "substitutes", "model": "/etc"}).settings.parameters.model is None
    assert request.changed({"method": "snn-gr", "parser": "/etc"}).settings.parameters.parser is None
