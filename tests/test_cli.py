import csv
import json
import subprocess
import sys

import networkx as nx
import pytest

import wsi_explorer as wsi


@pytest.fixture
def edges(write, bank):
    return write(nx.to_pandas_edgelist(bank).to_csv(index=False), "bank.csv")


def test_senses_as_json_match_python(cli, english):
    run = cli("senses", "orange", "mouse", "--format", "json", "--algorithm", "mcl", "--inflation", "1.6")
    printed = [json.loads(line) for line in run.stdout.splitlines()]
    assert [each["word"] for each in printed] == ["orange", "mouse"]
    result = wsi.induce(english, "mouse", **printed[1]["settings"])
    assert result.settings.parameters.inflation == 1.6
    assert [(s["label"], s["words"]) for s in printed[1]["senses"]] == [(s.label, s.words) for s in result.senses]


def test_senses_as_text(cli):
    text = cli("senses", "orange").stdout
    assert "chromatic color" in text and "orange.n.02" in text and "WordNet senses not found" in text


def test_the_extension_chooses_the_format_and_formulas_stay_text(cli, write, tmp_path):
    graph = write("".join(f"{a}\t{b}\n" for a, b in nx.complete_graph(["=t", "@a", "+b", "-c"]).edges))
    cli("senses", "=t", "--graph", graph, "-o", tmp_path / "out.csv")
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert row["word"] == "'=t" and row["words"].startswith("'") and row["label"].startswith("'")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["senses", "ornage"], "Did you mean orange"),
        (["senses", "orange", "--neighbours", "x"], "whole number"),
        (["senses", "orange", "--inflation", "2"], "does not apply"),
        (["senses", "orange", "--graph", "missing.tsv"], "no file at missing.tsv"),
        (["senses", "orange", "-o", "out.doc"], "which format"),
        (["senses", "orange", "-o", "no/such/folder.json"], "cannot be written"),
        (["--graph", "a.tsv", "senses", "orange"], "after the command"),
        (["--word", "ornage"], "Did you mean orange"),
    ],
)
def test_mistakes_get_a_sentence_and_a_failing_status(cli, arguments, message):
    run = cli(*arguments)
    assert run.exit_code and message in run.stderr and not run.stdout


def test_one_unknown_word_does_not_lose_the_others(cli):
    run = cli("senses", "qqqq", "mouse")
    assert run.exit_code == 1 and run.stdout.startswith("mouse")


def test_the_graph_is_never_overwritten(cli, edges):
    before = edges.read_bytes()
    assert cli("senses", "bank", "--graph", edges, "-o", edges).exit_code and edges.read_bytes() == before


def test_cluster(cli, write):
    run = cli("cluster", write("a b 3\nb c 2\nx y 1\n"), "--algorithm", "maxmax")
    assert run.stdout == "1\t3\ta, b, c\n2\t2\tx, y\n"


def test_coefficients(cli, edges, bank):
    rows = list(csv.DictReader(cli("coefficients", edges).stdout.splitlines(), delimiter="\t"))
    assert {row["word"]: float(row["onnela"]) for row in rows} == pytest.approx(nx.clustering(bank, weight="weight"))
    assert cli("coefficients", edges, "--percolation").stdout.startswith("cutoff\tlargest")


def test_inventory(cli, edges):
    lines = cli("inventory", "--graph", edges).stdout.splitlines()
    assert lines[0] == "word\tcid\tcluster\tisas"
    assert any(line.startswith("bank\t") and "river:20" in line for line in lines)


def test_evaluate(cli):
    arguments = ("evaluate", "--sample", 20, "--pseudowords", 5)
    figures = json.loads(cli(*arguments, "--format", "json").stdout)
    assert f"{100 * figures['strict_f']:.1f}" in cli(*arguments).stdout
    assert figures["pseudowords"] == 5 and len(figures["curve"]) == 21


def test_senses_loads_no_heavy_library():
    code = (
        "import sys; from wsi_explorer.cli import main; main(['senses', 'bass'], standalone_mode=False);"
        "sys.exit(len({'panel', 'bokeh', 'pandas', 'networkx', 'sklearn'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).returncode == 0
