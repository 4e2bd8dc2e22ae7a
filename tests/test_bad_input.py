"""Any input gives a result or one of our own errors."""

import gzip
import os
import sys
from contextlib import suppress
from pathlib import Path

import networkx as nx
import pytest
from driving import SAMPLES
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import wsi_explorer as wsi
from wsi_explorer.app.state import Request, fulfil, read_query
from wsi_explorer.app.uploads import Upload
from wsi_explorer.induction.settings import algorithm_options
from wsi_explorer.options import options

STORED = Path(__file__).parent / "stored"
TRIANGLE = nx.Graph([("a", "b", {"weight": 2}), ("b", "c", {"weight": 1}), ("a", "c", {"weight": 3})])
FILES = {
    path.name: path.read_bytes() for path in [*SAMPLES.iterdir(), STORED / "entry-1.json", STORED / "graph-1.wsi"]
} | {
    "a.graphml": "\n".join(nx.generate_graphml(TRIANGLE)).encode(),
    "a.gexf": "\n".join(nx.generate_gexf(TRIANGLE)).encode(),
    "a.json": b'{"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": "a", "target": "b", "weight": 2}]}',
    "a.csv.gz": gzip.compress((SAMPLES / "bank.csv").read_bytes(), mtime=0),
    "a.key": b"w.n 1 a/0.5 b/0.5 !! so\nw.n 2 a\nw.n 3\n",
    "bnc.xml": b'<bncDoc><s><w c5="NN1" hw="cat">cat </w>'
    b'<w c5="CJC" hw="and">and </w><w c5="NN1" hw="dog">dog</w></s></bncDoc>',
    "senseval.xml": b'<corpus>\n<lexelt item="a.n"><instance id="1"><answer senseid="x"/>'
    b"<context>a <head>b</head> c</context></instance></lexelt></corpus>",
    "semeval.xml": b"<air.n.test><air.n.1>So. <TargetSentence>Cold air came.</TargetSentence></air.n.1></air.n.test>",
    "a.jsonl": b'{"usage": {"left": "a ", "keyword": "cat", "right": " sat", "word": "cat", "gold": ["x"]}}\n',
}
JUNK = st.sampled_from(
    [b"", b"\0", b"\xff", b'"', b"\t", b"\n", b",", b"<", b"-1", b"9" * 30, b"nan", b"null", b"[", b"_", b"0"]
)
REUSING = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=int(os.environ.get("EXAMPLES", 12))
)


def read_every_way(path):
    def explored(graph):
        fulfil(Request.opening(graph), None)

    ways = (
        lambda: explored(wsi.build(path, jobs=1)),
        lambda: [wsi.cluster_usages(each).senses for each in wsi.read_usages(path)],
        lambda: wsi.read_clusters(path),
        lambda: wsi.save(wsi.read_entries(path), path.with_name("out.csv")),
        lambda: wsi.score(path, path, random=()),
    )
    for way in ways:
        with suppress(wsi.WsiError):
            way()
    assert not [each.name for each in path.parent.iterdir() if each.name.startswith(".")]


@pytest.mark.parametrize("name", sorted(set(FILES) - {"README.md"}))
@REUSING
@given(st.randoms(use_true_random=True), JUNK, st.sampled_from([0, 1, 7, 10**6]))
def test_a_damaged_or_cut_off_file(write, name, rng, junk, lost):
    at = rng.randrange(len(FILES[name]))
    read_every_way(write(FILES[name][:at] + junk + FILES[name][at + lost :], name))


@REUSING
@given(
    st.sampled_from(sorted(FILES)),
    st.sampled_from([*sorted(FILES), "a.xlsx", "a-words.txt", "a.bz2"]),
    st.none() | st.binary(),
)
def test_a_wrongly_named_empty_or_binary_file(write, content, name, noise):
    read_every_way(write(FILES[content] if noise is None else noise, name))


@given(
    st.dictionaries(
        st.sampled_from([*options(wsi.Settings), *algorithm_options(), "word", "graph"]),
        st.text(max_size=4) | st.sampled_from(["1e999", "-1", "nan", "2", "true"]),
        max_size=3,
    )
)
def test_nonsense_in_a_link(english, values):
    home = Request.opening(english)
    request, _ = read_query("&".join(map("=".join, values.items())), {english.fingerprint: english}.get, home)
    with suppress(wsi.UnknownWordError):
        assert fulfil(request, None).result.word


@given(st.text() | st.sampled_from(["../../x", "/etc/x", "C:\\x", "..", "a/../../b"]))
def test_a_visitor_does_not_choose_where_an_upload_goes(name):
    upload = Upload()
    upload.add(name, "eA==")
    assert upload.paths[name].resolve().parent.name.startswith("wsi-upload-") and upload.paths[name].read_text() == "x"
    upload.close()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_full_disk_loses_nothing(orange, tmp_path):
    import resource

    project = wsi.Project(folder=tmp_path)
    saved = project.save(wsi.draft(orange))
    wsi.save(orange, tmp_path / "a.json")
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    attempts = (
        lambda: wsi.save(saved.rename(1, "x"), tmp_path / "a.json"),
        lambda: project.save(saved.define(1, "x" * 50_000)),
        lambda: wsi.build(SAMPLES / "market.txt", tmp_path / "a.wsi"),
    )
    for attempt in attempts:
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
        try:
            with pytest.raises(wsi.FileError, match="cannot be written"):
                attempt()
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert project.get("orange") == saved and {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_json_is_never_taken_for_running_text(write):
    lines = (SAMPLES / "notes.jsonl").read_text(encoding="utf-8").splitlines()
    listed = write(f"[{','.join(lines)}]", "notes.json")
    assert (
        wsi.build(listed, relation="window").fingerprint
        == wsi.build(SAMPLES / "notes.jsonl", relation="window").fingerprint
    )
    with pytest.raises(wsi.FileError, match="line 1"):
        wsi.build(write("\n".join(["// notes", *lines]), "notes.jsonl"))


def test_a_frequency_list_is_not_an_edge_list(write):
    with pytest.raises(wsi.FileError, match="needs two words"):
        wsi.load(write("word,count\napple,3\npear,4\n", "a.csv"))


@pytest.mark.parametrize("weight", ["", ",2"])
def test_words_that_could_be_headings_are_still_edges(write, weight):
    rows = ["body,soul", "left,right", "text,image", "soul,mind", "mind,body"]
    assert wsi.build(write("".join(f"{row}{weight}\n" for row in rows), "a.csv")).edge_count == 5


def test_a_document_full_of_figures_is_still_text(write):
    write("Net 34,000 vs 12,000\nRevs 100,000 vs 90,000\n", "corpus/1")
    folder = write("They sell apples and pears.", "corpus/2").parent
    assert "apple" in wsi.build(folder)


@pytest.mark.parametrize("start", ["", "A review\n\n"])
def test_a_sentence_that_lists_a_heading_is_no_header(write, start):
    text = 'It has style, content, and wit.\nThey sell apples and pears, "cheap" and fresh, all the year round.\n'
    assert "apple" in wsi.build(write(start + text, "a.txt"))
