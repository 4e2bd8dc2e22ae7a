"""Building and loading at size, beside NLTK, networkx and igraph.

    python benchmarks/scale.py WIKIPEDIA SCRATCH [--tenfold]

WIKIPEDIA is a folder of WikiExtractor files. SCRATCH needs 3 GB, or 30 GB for `--tenfold`, which also builds
from ten differently shuffled copies of the text, so that no sentence repeats and the pairs keep growing.
"""

import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import psutil
from nltk.collocations import BigramCollocationFinder
from report import seconds, table

import wsi_explorer as wsi
from wsi_explorer.association import WeightedGraph
from wsi_explorer.corpus.documents import corpus_files, passages
from wsi_explorer.corpus.tokens import sentences
from wsi_explorer.usages.settings import METHODS

PEER_FILES = 12


def run(*arguments: object) -> tuple[float, int]:
    """A command's seconds, and the peak memory of all its processes in MB."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", "wsi_explorer", *map(str, arguments)], stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
        time.sleep(0.2)
    assert not process.returncode, arguments
    return time.perf_counter() - start, peak // 10**6


def built(corpus: Path, output: Path) -> list[float]:
    """The words read, the seconds and the memory."""
    measured = run("build", corpus, "-o", output, "--relation", "window", "--window", 4)
    return [int(re.sub(r"\D", "", wsi.load(output).notes[0].partition(" words")[0])), *measured]


def command_rows(scratch: Path) -> Iterator[list[object]]:
    yield ["`inventory --algorithm maxmax`", *run("inventory", "--algorithm", "maxmax", "-o", scratch / "senses.tsv")]
    lines, key = scratch / "time.txt", scratch / "time.key"
    examples = wsi.load(scratch / "1x.wsi").examples("time", limit=20_000)
    lines.write_text("\n".join(each.text for each in examples), encoding="utf-8")
    for name in (name for name, method in METHODS.items() if not method.extra):
        yield [
            f"`usages --method {name}`, {len(examples):,} usages",
            *run("usages", lines, "--word", "time", "--method", name, "-o", key),
        ]


def tenfold(corpus: Path, folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    for number, file in enumerate(corpus_files([corpus])):
        if (folder / f"9-{number}.txt").exists():
            continue
        text = [sentence.split() for passage in passages(file) for sentence in sentences(passage.text)]
        for copy in range(10):
            rng = random.Random(copy)
            for words in text if copy else ():
                at = rng.randrange(len(words))
                words[at], words[-1 - at // 2] = rng.choice(rng.choice(text)), words[at]
            (folder / f"{copy}-{number}.txt").write_text("\n\n".join(map(" ".join, text)), encoding="utf-8")
    return folder


def build_rows(corpus: Path, scratch: Path, larger: bool) -> Iterator[list[object]]:
    """NLTK's window of 5 is ours of 4: words up to four apart. It is timed on counting alone."""
    tokens = [word for file in corpus_files([corpus])[:PEER_FILES] for p in passages(file) for word in p.text.split()]
    peer = len(tokens) / seconds(lambda: BigramCollocationFinder.from_words(tokens, window_size=5))
    yield ["NLTK", f"{len(tokens):,}", "", f"{peer:,.0f}", "", "", ""]
    for name in ("1x", "10x")[: 1 + larger]:
        output = scratch / f"{name}.wsi"
        words, taken, memory = built(tenfold(corpus, scratch / name) if name == "10x" else corpus, output)
        rate = words / taken
        yield [
            "`build`",
            f"{words:,}",
            taken,
            f"{rate:,.0f}",
            f"{rate / peer:.1f}×",
            memory,
            f"{wsi.load(output).edge_count:,}",
        ]


def load_rows(scratch: Path) -> Iterator[list[object]]:
    graph, path = wsi.load(), scratch / "edges.tsv"
    edges = graph.edges_from(np.arange(len(graph)))
    edges = edges.take(edges.source < edges.target)
    words = [word.replace(" ", "_") for word in graph.words]
    rows = zip(edges.source, edges.target, WeightedGraph(graph, "dice").weigh(edges), strict=True)
    path.write_text("".join(f"{words[a]}\t{words[b]}\t{weight:.6g}\n" for a, b, weight in rows), encoding="utf-8")
    readers = {
        "`wsi.load`": lambda: wsi.load(path),
        "igraph": lambda: igraph.Graph.Read_Ncol(str(path), directed=False),
        "networkx": lambda: nx.read_weighted_edgelist(path, delimiter="\t", comments=None),
    }
    times = {name: min(seconds(read) for _ in range(3)) for name, read in readers.items()}
    for name, taken in times.items():
        yield [name, f"{taken:.2f}", f"{taken / times['`wsi.load`']:.1f}×"]


def explore_rows(scratch: Path) -> Iterator[list[object]]:
    words = ["orange", "mouse", "bass", "crane", "plant", "spring", "bank", "seal", "pitch", "court"]
    for path in [None, *sorted(scratch.glob("*x.wsi"), reverse=True)]:
        graph = wsi.load(path)
        wsi.induce(graph, "apple")
        median = np.median([seconds(lambda g=graph, w=word: wsi.induce(g, w).vertices) for word in words])
        yield [
            f"{graph.edge_count:,}",
            f"{1000 * seconds(lambda p=path: wsi.load(p)):.0f}" if path else "",
            1000 * median,
        ]


if __name__ == "__main__":
    wikipedia, scratch = map(Path, sys.argv[1:3])
    header = ["", "Words", "Seconds", "Words a second", "Ratio", "Peak MB", "Edges"]
    table("Building, window relation", header, build_rows(wikipedia, scratch, "--tenfold" in sys.argv))
    table("Loading the built-in graph as an edge list", ["Reader", "Seconds", "Against ours"], load_rows(scratch))
    table("Exploring", ["Edges", "Opening, ms", "`induce`, ms"], explore_rows(scratch))
    table("Other long commands", ["Command", "Seconds", "Peak MB"], command_rows(scratch))
