import json
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from graphs import arcs
from scipy.spatial.distance import cdist
from scipy.stats import chi2_contingency

import wsi_explorer as wsi
from wsi_explorer.graph import vectors

SAMPLES = Path(__file__).parents[1] / "sample_data"


@pytest.mark.parametrize("form", ["graphml", "gexf", "json", "xlsx"])
def test_exchange_formats_and_workbooks(tmp_path, bank, form):
    path = tmp_path / f"graph.{form}"
    numbered = nx.convert_node_labels_to_integers(bank, label_attribute="label")
    if form == "json":
        path.write_text(json.dumps(nx.node_link_data(numbered, edges="links"), indent=1))
    elif form == "xlsx":
        nx.to_pandas_edgelist(bank).to_excel(path, startrow=2, startcol=1, index=False)
    else:
        getattr(nx, f"write_{form}")(numbered, path)
    assert wsi.load(path).fingerprint == wsi.load(bank).fingerprint
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(wsi.FileError, match=path.name):
        wsi.load(path)


def test_jobimtext(write):
    graph = wsi.load(
        write("a#NN\ta#NN\t9\tx, y\na#NN\tb#NN\t0.5\tx\nb#NN\ta#NN\t0.5\tx\nb#NN\tc#NN\t0.25\n", "thesaurus.csv")
    )
    assert not graph.directed and sorted(arcs(graph).values()) == [0.25, 0.25, 0.5, 0.5]


def test_leipzig(write, tmp_path):
    pairs = write("1\t7\t4\t9.5\n7\t1\t4\t9.5\n9\t7\t3\t4.25\n7\t9\t3\t4.25\n", "xx_1K-co_s.txt")
    with pytest.raises(wsi.FileError, match="needs both"):
        wsi.load(pairs)
    write('1\tair\t10\n7\t"\t20\n9\tyang\t1500\n', "xx_1K-words.txt")
    assert wsi.induce(tmp_path, '"').vertices["weight"].to_dict() == {"air": 9.5, "yang": 4.25}
    expected = chi2_contingency([[4, 6], [16, 974]], correction=False, lambda_="log-likelihood").statistic
    assert wsi.induce(pairs, "air", measure="llr").vertices["weight"].tolist() == pytest.approx([expected])
    assert np.isfinite(wsi.coefficients(pairs, measure="fisher")).all().all()  # yang outnumbers the sentences


@pytest.mark.parametrize("header", [True, False])
def test_vectors(write, monkeypatch, header):
    monkeypatch.setattr(vectors, "NEAREST", 2)
    lines = (SAMPLES / "vectors.vec").read_text().splitlines()
    words, values = [line.split()[0] for line in lines[1:]], np.loadtxt(lines[1:], usecols=range(1, 6))
    cosine = 1 - cdist(values, values, "cosine")
    nearest = {(words[a], words[b]): cosine[a, b] for a in range(10) for b in np.argsort(-cosine[a])[1:3]}
    expected = nearest | {(b, a): value for (a, b), value in nearest.items()}
    assert arcs(wsi.load(write("\n".join(lines[not header :]), "vectors.txt"))) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("1\t3\tbank, river, shore\n2\t2\tbank, credit union\n", ["1", "2"]),
        ("cluster;word\nA;bank\nA;river\nA;shore\nB;bank\nB;credit union\n", ["A", "B"]),
        (
            "word\tcid\tcluster\tisas\nbank\t0\triver:0.5, shore:2\t\nbank\t1\tcredit union:1e-05\tx\n",
            ["bank#0", "bank#1"],
        ),
    ],
)
def test_clusters(write, content, names):
    assert wsi.read_clusters(write(content)) == dict(
        zip(names, (["bank", "river", "shore"], ["bank", "credit union"]), strict=True)
    )
    assert wsi.load(write(content)).edge_count == 4


def test_build_saves_any_graph_as_wsi(cli, tmp_path):
    cli("build", SAMPLES / "bank.csv", "-o", tmp_path / "bank.wsi")
    assert wsi.load(tmp_path / "bank.wsi").fingerprint == wsi.load(SAMPLES / "bank.csv").fingerprint


@pytest.mark.parametrize("name", ["letter.xml", "market.txt", "crane.csv"])
def test_a_corpus_is_not_mistaken_for_a_graph(name):
    with pytest.raises(wsi.FileError, match="with `build`"):
        wsi.load(SAMPLES / name)
