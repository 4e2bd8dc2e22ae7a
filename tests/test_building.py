import gzip
import json
import re
import signal
import subprocess
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from distributed import Client
from graphs import arcs

import wsi_explorer as wsi
from wsi_explorer.association import STORED_EXTREMES, WeightedGraph
from wsi_explorer.corpus import building, merging, pairs, spill

SAMPLES = Path(__file__).parents[1] / "sample_data"
TEXT = "We sell apples, pears and plums.\nThe farm has goats and mice.\n"
TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><p>cats and dogs</p></teiHeader><text>{}</text></TEI>'


def edges(graph):
    return {f"{a} {b}": weight for (a, b), weight in arcs(graph).items() if a < b}


def random_text(seed=0, sentences=400):
    rng = np.random.default_rng(seed)
    return [[f"w{n}" for n in rng.zipf(1.5, rng.integers(2, 12)) % 300] for _ in range(sentences)]


@pytest.fixture
def small_batches(monkeypatch):
    """Many parts, buckets and blocks, as in a large build."""
    monkeypatch.setattr(building, "BATCH_CHARACTERS", 1000)
    for module in (spill, pairs, merging):
        monkeypatch.setattr(module, "KEYS_AT_ONCE", 300)


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("We bought oranges, lemons, or limes.", "lemon, lime, orange"),
        ("They saw lions and tigers and bears.", "bear, lion, tiger"),
        ("He studied Mars, Venus and the Philippines.", "Mars, Philippines, Venus"),
        ("She wore shorts, sandals and a hat.", "hat, sandal, shorts"),
        ("They grow sugar cane, sweet potatoes (a staple) and maize.", "maize, sugar cane, sweet potato"),
        ("The Vaal, Limpopo and Orange rivers flow there.", "Limpopo, Orange, Vaal"),
        ("The flag is red, orange and yellow.", "orange, red, yellow"),
        ("In France, wine and cheese are cheap.", "cheese, wine"),
        ("It has oak and pine forests.", "oak, pine"),
        ("They sell smartphones and laptops.", "laptop, smartphone"),
    ],
)
def test_lists_and_their_lemmas(write, sentence, words):
    assert ", ".join(wsi.build(write(sentence, "text.txt")).words) == words


@pytest.mark.parametrize("sentence", ["He sings and dances.", "Social and economic policies failed."])
def test_other_coordinations_are_not_noun_lists(write, sentence):
    with pytest.raises(wsi.FileError, match=r"No lists.*Try the window relation"):
        wsi.build(write(sentence, "text.txt"))


@pytest.mark.parametrize(
    "content",
    [
        TEXT * 2,
        TEXT.replace("pears ", "pears\r\n").encode("utf-16"),
        gzip.compress(TEXT.encode()),
        f'<doc id="1" url="x" title="Cats and dogs">\nCats and dogs\n\n{TEXT}</doc>\n',
        TEI.format("<p>We sell <hi>app</hi>les, pears and plums.</p><p>The farm has goats and mice.</p>"),
        "".join(json.dumps({"id": 1, "text": line}) + "\n" for line in TEXT.splitlines()),
        "id;text\n" + "".join(f"{i};{line}\n" for i, line in enumerate(TEXT.splitlines())),
        'A title\n\ntext,year\n"We sell apples, pears and plums.\nThe farm has goats and mice.",1999\n',
    ],
)
def test_every_untagged_format_gives_the_same_counts(write, content):
    assert edges(wsi.build(write(content, "input"))) == {
        "apple pear": 1,
        "apple plum": 1,
        "pear plum": 1,
        "goat mouse": 1,
    }


@pytest.mark.parametrize("relation", ["window", "sentence"])
def test_counts_are_exact_however_the_work_is_divided(write, small_batches, relation):
    text = random_text()
    expected = Counter()
    for words in dict.fromkeys(map(tuple, text)):
        near = [(a, b) for (i, a), (j, b) in combinations(enumerate(words), 2) if j - i <= 3]
        found = near if relation == "window" else combinations(set(words), 2)
        expected.update(" ".join(sorted(pair)) for pair in found if pair[0] != pair[1])
    path = write("\n\n".join(map(" ".join, text)), "text.txt")
    graph = wsi.build(path, relation=relation, window=3, language="xx", jobs=1)
    assert edges(graph) == expected
    assert graph.contexts.holders is not None
    both = [" ".join(words) for words in dict.fromkeys(map(tuple, text)) if {"w2", "w3"} <= set(words)]
    assert [example.text for example in graph.examples("w2", "w3", limit=None)] == both
    for measure in STORED_EXTREMES:
        weights = WeightedGraph(graph, measure).rows(np.arange(len(graph))).data
        assert graph.extremes[measure] == pytest.approx((weights.min(), weights.max()))


def test_parts_of_speech_stay_apart_and_filters_apply(write):
    path = write("The old dogs ran a long run.\nThe dog ran.\n", "text.txt")
    assert set(wsi.build(path, relation="sentence").words) == {"dog", "long#ADJ", "old#ADJ", "run", "run#VERB"}
    assert edges(wsi.build(path, relation="sentence", min_count=2)) == {"dog run#VERB": 2}
    assert edges(wsi.build(path, relation="sentence", pos="nouns")) == {"dog run": 1}
    assert "dog" not in wsi.build(path, relation="sentence", stop_words=["dog"])
    assert edges(wsi.build(write("They sang, danced and drank.", "text.txt"), pos="verb"))["dance#VERB sing#VERB"] == 1


def test_conllu(write):
    assert edges(wsi.build(SAMPLES / "orchard.conllu")) == {
        "lemon lime": 1,
        "lemon orange": 1,
        "lime orange": 1,
        "fig lemon": 1,
    }
    parsed = edges(wsi.build(SAMPLES / "orchard.conllu", relation="dependency"))
    assert {"grow#VERB orange", "lemon ripe#ADJ", "fall fall#VERB"} <= set(parsed) and "grow#VERB lime" not in parsed
    extras = (
        (SAMPLES / "orchard.conllu")
        .read_text()
        .replace("\n3\t", "\n3-4\tx" + "\t_" * 8 + "\n2.1\tx\tx\tNOUN" + "\t_" * 6 + "\n3\t")
    )
    assert edges(wsi.build(write(extras, "x.conllu"), relation="dependency")) == parsed


@pytest.mark.parametrize("relation", ["coordination", "window"])
def test_vertical_and_bnc_agree_with_conllu(write, relation):
    vertical = (SAMPLES / "orchard.vert").read_text()
    swapped = re.sub(r"\t(.*)\t(.*)", r"\t\2\t\1", re.sub(r"</?s>\n", "", vertical))
    c5 = {
        "PRP": "PNP",
        "VBP": "VVB",
        "NNS": "NN2",
        "CC": "CJC",
        "JJ": "AJ0",
        "VBD": "VVD-VVN",
        "IN": "PRP",
        "DT": "AT0",
        "NN": "NN1",
    }
    bnc = re.sub(
        r"(.*)\t(.*)\t(.*)",
        lambda t: f'<w c5="{c5[t[2]]}" hw="{t[3]}">{t[1]} </w>' if t[2] in c5 else f"<c>{t[1]}</c>",
        vertical,
    )
    expected = edges(wsi.build(SAMPLES / "orchard.conllu", relation=relation))
    for content in (vertical, swapped, f"<bncDoc>{bnc}</bncDoc>"):
        assert edges(wsi.build(write(content, "input"), relation=relation)) == expected


def test_other_languages_have_lemmas_and_stop_words_and_no_english_labels():
    graph = wsi.build(SAMPLES / "hafen.txt", language="de-DE", relation="sentence")
    assert {"Baum", "Kredit"} <= set(graph.words) and "die" not in graph and "Bäumen" not in graph
    result = wsi.induce(graph, "Bank", labels="specific", threshold=0)
    assert len(result.senses) > 1 and not result.wordnet_senses and not any(s.hypernym for s in result.senses)
    with pytest.raises(wsi.SettingsError, match="does not look like English"):
        wsi.build(SAMPLES / "hafen.txt")
    with pytest.raises(wsi.SettingsError, match="only in English"):
        wsi.build(SAMPLES / "hafen.txt", language="de", relation="coordination")


@pytest.mark.parametrize("words", ["किताब हिन्दी", "كتاب مدرسة", "книга школа", "银行 河", "می‌روم خانه"])
def test_any_script_survives(write, words):
    assert set(wsi.build(write(words + ".", "text.txt"), language="xx").words) == set(words.split())


def test_labels_come_from_the_languages_wordnet(write, german_wordnet):
    path = write("".join(f"{a}\t{b}\n" for a, b in combinations(["Maus", "Ratte", "Hamster", "Biber"], 2)))
    result = wsi.induce(wsi.load(path, language="de"), "Ratte")
    assert (result.senses[0].label, result.senses[0].match.name) == ("Nagetier", "rat.n.01")
    assert wsi.induce(wsi.load(path, language="fr"), "Ratte").senses[0].hypernym is None


def test_a_concordance_becomes_its_words_graph():
    graph = wsi.build(SAMPLES / "crane.csv")
    assert graph.focus == "crane" and len(graph.examples("crane", limit=None)) == 30
    senses = [set(sense.words) for sense in wsi.induce(graph, "crane").senses]
    assert any("marsh" in sense for sense in senses) and not any({"marsh", "steel"} <= sense for sense in senses)


def test_target_mode_uses_only_the_words_contexts():
    graph = wsi.build(SAMPLES / "market.txt", target="orange")
    assert "lemon" in graph and "church" not in graph


def test_sentences_stay_out_of_the_graph_file(cli, tmp_path):
    output = tmp_path / "market.wsi"
    run = cli("build", SAMPLES / "market.txt", "-o", output)
    assert "thin for this relation" in run.stderr and "Try the window" in run.stderr
    assert b"first stall" not in output.read_bytes() and str(SAMPLES).encode() not in output.read_bytes()
    assert "The first stall sells" in cli("contexts", "lime", "orange", "--graph", output).stdout
    (tmp_path / "market.sentences").unlink()
    assert wsi.load(output).examples("leek", "onion") == [("carrot, leek, onion", "market.txt")]
    assert wsi.build(SAMPLES / "market.txt", contexts="none").contexts is None


def test_an_unreadable_file_is_named_and_the_earlier_graph_survives(write, tmp_path):
    write(TEXT, "corpus/a.txt")
    output = tmp_path / "out.wsi"
    wsi.build(tmp_path / "corpus", output)
    before = output.read_bytes(), sorted(tmp_path.iterdir())
    write(b"\xff\xd8\0", "corpus/deep/b.txt")
    with pytest.raises(wsi.FileError, match=r"corpus/deep/b\.txt is not UTF-8"):
        wsi.build(tmp_path / "corpus", output)
    assert (output.read_bytes(), sorted(tmp_path.iterdir())) == before
    assert "corpus/deep/b.txt" in wsi.build(tmp_path / "corpus", skip_unreadable=True).notes[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_build_leaves_nothing_behind(write, tmp_path, how):
    corpus = write("".join(f"Sample {n} has apples, pears and plums.\n" for n in range(600_000)), "in/text.txt")
    output = write(b"earlier", "out/graph.wsi")
    command = [sys.executable, "-m", "wsi_explorer", "build", corpus, "-o", output, "--jobs", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        process.stderr.read(1)  # the progress bar
        process.send_signal(getattr(signal, how))
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode and list(output.parent.iterdir()) == [output] and output.read_bytes() == b"earlier"


def test_entities_never_reach_a_file(write):
    secret = write("cats and dogs", "secret.txt")
    document = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{secret.as_uri()}">]>' + TEI.format("<p>&x;</p>")
    with pytest.raises(wsi.FileError, match="not well-formed"):
        wsi.build(write(document, "text.xml"))


def test_limits_refuse_quickly(write, monkeypatch):
    with pytest.raises(wsi.FileError, match="line of over"):
        wsi.build(write("word " * 2_500_000, "long.txt"))
    monkeypatch.setattr("wsi_explorer.files.ALWAYS_UNPACKED", 10**6)
    with pytest.raises(wsi.FileError, match="unpacks to over 100 times"):
        wsi.load(write(gzip.compress(b"a\tb\t1\n" * 2_000_000), "bomb.tsv.gz"))


def test_a_missing_extra_gives_its_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(wsi.WsiError, match=r'pip install "\.\[spacy\]"'):
        wsi.build(SAMPLES / "market.txt", relation="dependency")


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers, each a process of its own, on loopback."""
    found = tmp_path / "scheduler.json"
    common = ["--host", "127.0.0.1", "--scheduler-file", found, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    roles = [["scheduler", "--port", "0"], *[["worker", "--nthreads", "1", "--no-nanny"]] * 2]
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *role, *common], stderr=subprocess.DEVNULL) for role in roles
    ]
    try:
        with Client(scheduler_file=found, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, 60)
            address = client.scheduler.address
        yield address, processes[1]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_dask_gives_an_identical_result_though_a_worker_is_lost(write, tmp_path, small_batches, cluster):
    address, worker = cluster
    corpus = write("\n\n".join(map(" ".join, random_text(sentences=1500))), "text.txt")
    settings = {"relation": "window", "language": "xx", "name": "same"}
    local = wsi.build(corpus, tmp_path / "local.wsi", jobs=1, **settings)

    def lose_a_worker(done, total):
        if total / 3 < done < total / 2:
            worker.kill()

    wsi.build(corpus, tmp_path / "dask.wsi", scheduler=address, progress=lose_a_worker, **settings)
    assert worker.poll() and (tmp_path / "dask.wsi").read_bytes() == (tmp_path / "local.wsi").read_bytes()
    assert wsi.inventory(local, scheduler=address).equals(wsi.inventory(local, jobs=1))
