import bz2
import gzip
import lzma
import unicodedata

import networkx as nx
import pandas as pd
import pytest
from graphs import arcs
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import wsi_explorer as wsi
from wsi_explorer import container
from wsi_explorer.graph.wsi_file import write_wsi

CLEAN = "café\tnull\t0.5\nnull\tNA\t2\nbank building\t1984\t1.25\ntrue\tbank#NN\t3\nnan\tcafé\t1\n"
COMMAS = CLEAN.replace("\t", ",")
VARIANTS = {
    "commas": COMMAS,
    "header": "source,target,weight\n" + COMMAS,
    "unknown header": "Wort,Nachbar,Gewicht\n" + COMMAS,
    "title": "My network, 2027\n\nword1,word2,score\n" + COMMAS,
    "title and no header": "My network\n" + CLEAN,
    "semicolons": CLEAN.replace("\t", ";").replace(".", ","),
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.encode("utf-16"),
    "blank rows": "\n" + COMMAS.replace("\n", "\n,,\n\n"),
    "spaces": COMMAS.replace(",", " , "),
    "quoted": "".join(",".join(f'"{cell}"' for cell in line.split("\t")) + "\n" for line in CLEAN.splitlines()),
    "quoted tabs": CLEAN.replace("bank building", '"bank building"'),
    "trailing commas": COMMAS.replace("\n", ",,\n"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "index column": ",source,target,weight\n" + "".join(f"{i},{line}\n" for i, line in enumerate(COMMAS.splitlines())),
    "reversed": "".join(reversed(CLEAN.splitlines(keepends=True))),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
}


def test_awkward_words_stay_words(write):
    graph = wsi.load(write(CLEAN + '"\t#tag\t1\nMaße\tMasse\t1\n'))
    assert set(graph.words) == {
        *["café", "null", "NA", "1984", "true", "bank#NN", "nan", "#tag", "Maße", "Masse"],
        '"',
        "bank building",
    }


@pytest.mark.parametrize("variant", VARIANTS)
def test_files_as_people_save_them(write, variant):
    assert arcs(wsi.load(write(VARIANTS[variant], "edges.csv"))) == arcs(wsi.load(write(CLEAN)))


def test_a_legacy_encoding_is_named_not_guessed(write):
    path = write(CLEAN.encode("cp1252"))
    with pytest.raises(wsi.FileError, match="not UTF-8"):
        wsi.load(path)
    assert "café" in wsi.load(path, encoding="windows-1252")


def test_both_directions_are_one_edge_unless_they_differ(write):
    graph = wsi.load(write("a b 2\nb a 2\nb c 1\nc c 9\n"))
    assert not graph.directed and arcs(graph) == {("a", "b"): 2, ("b", "a"): 2, ("b", "c"): 1, ("c", "b"): 1}
    assert graph.notes == (
        "1 row dropped for joining a word to itself.",
        "1 pair listed both ways and read as one edge.",
    )
    graph = wsi.load(write("a b 2\nb a 3\nb c 1\n"))
    assert graph.directed and arcs(graph) == {("a", "b"): 2, ("b", "a"): 3, ("b", "c"): 1}


def test_counts(write):
    graph = wsi.load(write('word1,word2,count\na,b,"1,200"\na,b,3\n'))
    assert graph.counted and arcs(graph)["a", "b"] == 1203
    assert not wsi.load(write("a,b,3\n")).counted
    assert arcs(wsi.load(write("source,target\na,b\n"))) == {("a", "b"): 1, ("b", "a"): 1}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b,1\n\nb,c,-1\n", "line 3: the weight -1"),
        ("a,b,1\nb,c,inf\n", "line 2: the weight inf"),
        ("a,b,nan\nb,c,1\n", "line 1: the weight “nan”"),
        ("a,b,oops\nb,c,1\n", "line 1: the weight “oops”"),
        ("a,b,1\nb,c\nc,d,1\n", "line 2: the weight is missing"),
        ("b,c\na,b,1\nc,d,1\n", "line 1: the weight is missing"),
        ("a,b,1\n,c,1\n", "line 2: an edge needs two words"),
        ("a,b,0,5\nb,c,1,5\n", "line 1: this row has too many cells"),
        ("a;b;1,234\nb;c;2\n", "line 1: “1,234” could be"),
        ("a,b,0.5\na,b,0.7\n", "line 2: this pair already has another weight"),
        ('a,b,1\n"b,c,1\nc,d,1\n', "line 2: a quotation mark"),
        ("word1,word2,count\na,b,1.5\n", "line 2: the weight 1.5 is not a whole"),
        ("source,target,weight\n", "holds no edges"),
        ("one\ntwo\n", "not an edge list"),
        ("", "is empty"),
        (b"\x89PNG\0\0\xff", "not UTF-8"),
        (gzip.compress(CLEAN.encode())[:30], "damaged or cut off"),
    ],
)
def test_a_broken_file_is_named_with_its_line(write, content, message):
    with pytest.raises(wsi.FileError, match=f"edges.tsv.*{message}"):
        wsi.load(write(content))


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text('ab1.,;\t \n\n"-#', max_size=40))
def test_any_text_gives_a_graph_or_our_error(write, text):
    try:
        graph = wsi.load(write(text))
    except wsi.FileError as error:
        assert "edges.tsv" in str(error)
    else:
        assert all(graph.words) and (graph.given >= 0).all()


def test_frames_and_networkx_give_the_same_graph(write, bank):
    frame = nx.to_pandas_edgelist(bank)
    assert wsi.load(bank).fingerprint == wsi.load(frame).fingerprint == wsi.load(write(frame.to_csv())).fingerprint
    with pytest.raises(wsi.FileError, match="Row 1 of the frame lacks a word"):
        wsi.load(pd.DataFrame([["a", "b"], ["b", None]]))


@pytest.mark.parametrize("name", ["graph.wsi", "graph.wsi.gz"])
@pytest.mark.parametrize("content", [CLEAN, "a b 2\nb a 3\n"])
def test_a_saved_graph_opens_whole(write, tmp_path, name, content):
    graph = wsi.load(write(content))
    write_wsi(graph, tmp_path / name)
    again = wsi.load(tmp_path / name)
    assert (arcs(again), again.fingerprint, again.directed) == (arcs(graph), graph.fingerprint, graph.directed)


def test_a_cut_off_or_newer_wsi_file_says_so(write, tmp_path, monkeypatch):
    path = tmp_path / "graph.wsi"
    write_wsi(wsi.load(write(CLEAN)), path)
    for length in (12, 200, path.stat().st_size - 70):
        with pytest.raises(wsi.FileError, match="cut off"):
            wsi.load(write(path.read_bytes()[:length], "cut.wsi"))
    monkeypatch.setattr(container, "VERSION", 0)
    with pytest.raises(wsi.FileError, match="newer WSI Explorer"):
        wsi.load(path)
