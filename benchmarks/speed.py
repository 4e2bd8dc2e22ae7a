"""Inducing and redrawing, beside the plain script in `plain.py`.

    NLTK_DATA=FOLDER python benchmarks/speed.py

It needs the `benchmark` extra, Chromium on PATH, and NLTK's `wordnet` and `wordnet_ic`.
"""

import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import networkx as nx
import numpy as np
import plain
import psutil
from browsing import APP, TIMED, chromium, serving
from playwright.sync_api import Browser, Page
from report import seconds, table

import wsi_explorer as wsi
from wsi_explorer.association import WeightedGraph

SIZES = (100, 500)
THRESHOLDS = (3.84, 10.83, 6.63)


def as_networkx(graph: wsi.WordGraph) -> nx.Graph:
    matrix = WeightedGraph(graph, "llr").rows(np.arange(len(graph)))
    peer, counts = (
        nx.from_scipy_sparse_array(matrix),
        WeightedGraph(graph, "frequency").rows(np.arange(len(graph))).todok(),
    )
    nx.set_edge_attributes(
        peer, {(a, b): {"llr": weight, "frequency": counts[a, b]} for a, b, weight in peer.edges(data="weight")}
    )
    return nx.relabel_nodes(peer, dict(enumerate(graph.words)))


def induce_rows(graph: wsi.WordGraph, peer: nx.Graph, words: list[str]) -> Iterator[list[object]]:
    for size in SIZES:
        runs = [
            lambda word, n=size: plain.induce(peer, word, n, 6.63),
            lambda word, n=size: wsi.induce(graph, word, neighbours=n, algorithm="chinese-whispers").vertices,
            lambda word, n=size: wsi.induce(graph, word, neighbours=n).vertices,
        ]
        for run in runs:
            run("orange")
        theirs, ours, default = (1000 * np.median([seconds(lambda r=r, w=w: r(w)) for w in words]) for r in runs)
        yield [size, theirs, ours, f"{theirs / ours:.0f}×", default]


@contextmanager
def opened(
    browser: Browser, command: list[str], ready: str, **environment: str
) -> Iterator[tuple[Page, float, psutil.Process]]:
    """A served page, and the seconds from the command to its first paint."""
    page, start = browser.new_page(viewport={"width": 1366, "height": 768}), time.perf_counter()
    with serving(command, **environment) as (url, server):
        page.goto(url, wait_until="commit")
        page.wait_for_selector(ready, timeout=120_000)
        page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))")
        yield page, time.perf_counter() - start, server
        page.close()


def redraws(page: Page, words: list[str], size: int) -> dict[str, list[float]]:
    """By control. The plain script has a marker that says which state it has drawn."""
    state = {"Word": "orange", "Neighbours": 100, "Threshold": 6.63, "Edge weight": "llr", "Algorithm": ""}
    times: dict[str, list[float]] = {label: [] for label in state}

    def change(label: str, value: object) -> None:
        state[label] = value
        marker = "done {Word} {Neighbours} {Threshold:g} {Edge weight} {Algorithm}.".format_map(state)
        box = page.get_by_label(label, exact=True).first.element_handle()
        times[label].append(page.evaluate(TIMED, [box, str(value), marker]))

    for word in words:
        change("Algorithm", "louvain")
        change("Algorithm", "chinese-whispers")
        change("Neighbours", size - 1)
        change("Word", word)
        change("Neighbours", size)
        for value in THRESHOLDS:
            change("Threshold", value)
        change("Threshold", 0)  # so that both apps keep the same edges under either weight
        change("Edge weight", "frequency")
        change("Edge weight", "llr")
        change("Threshold", 6.63)
    return {label: each[2 * (label == "Algorithm") :] for label, each in times.items()}  # the first two are at 100


def browser_tables(peer: nx.Graph, words: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        Path(folder, "graph").write_bytes(pickle.dumps(peer))
        apps = {
            "Plain script": ([plain.__file__, str(Path(folder, "graph"))], "text=done orange"),
            "WSI Explorer": (APP, "article"),
        }
        times, starts = {}, []
        for name, (command, ready) in apps.items():
            for size in SIZES:
                with opened(browser, command, ready) as (page, first_paint, server):
                    times[name, size] = redraws(page, words, size)
                    memory = server.memory_info().rss // 10**6
            starts.append([name, first_paint, memory])
        with opened(browser, APP, "article", NUMBA_CACHE_DIR=folder) as (_, first_paint, _):
            starts.append(["WSI Explorer, first run after installing", first_paint, ""])

    def rows() -> Iterator[list[object]]:
        for size in SIZES:
            for label in times["WSI Explorer", size]:
                theirs, ours = (np.percentile(times[name, size][label], [50, 95]) for name in apps)
                yield [size, label, *(f"{a:.0f} / {b:.0f}" for a, b in (theirs, ours)), f"{theirs[0] / ours[0]:.1f}×"]

    table("Control change to painted frame, ms (median / p95)", ["Neighbours", "Control", *apps, "Ratio"], rows())
    table("Start-up and memory", ["App", "Command to first paint, s", "Memory after the run, MB"], starts)


def main() -> None:
    graph = wsi.load()
    peer = as_networkx(graph)
    words = [word for word in peer if len(peer[word]) > max(SIZES) and plain.nouns(word)][::12]
    header = ["Neighbours", "Plain script", "Chinese Whispers", "Ratio", "The default"]
    table(
        f"`induce` with labels and coefficients, ms (median of {len(words)} words)",
        header,
        induce_rows(graph, peer, words),
    )
    browser_tables(peer, words[:4])
    command = [sys.executable, "-m", "wsi_explorer", "senses", "bass"]
    runs = [seconds(lambda: subprocess.run(command, capture_output=True, check=True)) for _ in range(5)]
    table("Command line", ["Command", "Median, s"], [["`senses bass`", f"{np.median(runs):.2f}"]])


if __name__ == "__main__":
    main()
