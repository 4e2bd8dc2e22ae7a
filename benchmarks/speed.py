"""Inducing and redrawing, beside the plain script in `plain.py`.

    NLTK_DATA=FOLDER python benchmarks/speed.py

It needs the `benchmark` extra, Chromium on PATH, and NLTK's `wordnet` and `wordnet_ic`.
"""

import pickle
import shutil
import socket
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
from playwright.sync_api import Browser, Page, sync_playwright
from report import seconds, table

import wsi_explorer as wsi
from wsi_explorer.association import WeightedGraph

SIZES = (100, 500)
THRESHOLDS = (3.84, 5, 7.88, 9, 10.83, 6.63)

# Sets a box, then waits for the new result to be in the page and for the frame after that to be painted.
TIMED_CHANGE = """async ([input, value, marker]) => {
  const all = (root) => [...root.querySelectorAll("*")].flatMap((e) => e.shadowRoot ? [e, ...all(e.shadowRoot)] : [e]);
  const page = input.closest(".explorer"), before = page?.dataset.answered;
  const done = page ? () => page.dataset.answered && page.dataset.answered !== before
    : () => all(document).some((e) => e.tagName === "PRE" && e.textContent === marker)
      && Bokeh.index.roots[0].has_finished();
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const start = performance.now();
  input.value = value;
  input.dispatchEvent(new Event("change", { bubbles: true }));
  do await frame(); while (!done());
  await frame();
  return performance.now() - start;
}"""


def as_networkx(graph: wsi.WordGraph) -> nx.Graph:
    matrix = WeightedGraph(graph, "llr").rows(np.arange(len(graph)))
    return nx.relabel_nodes(nx.from_scipy_sparse_array(matrix), dict(enumerate(graph.words)))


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
def opened(browser: Browser, command: list[str], ready: str) -> Iterator[tuple[Page, float, psutil.Process]]:
    """A served page, and the seconds from the command to its first paint."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    start = time.perf_counter()
    server = psutil.Popen([sys.executable, *command, str(port)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        while not any(connection.status == "LISTEN" for connection in server.net_connections()):
            time.sleep(0.02)
        page.goto(f"http://127.0.0.1:{port}/", wait_until="commit")
        page.wait_for_selector(ready, timeout=120_000)
        page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))")
        yield page, time.perf_counter() - start, server
    finally:
        page.close()
        server.terminate()


def redraws(page: Page, words: list[str], size: int) -> list[float]:
    def change(label: str, value: object, marker: str) -> float:
        box = page.get_by_label(label, exact=True).element_handle()
        return page.evaluate(TIMED_CHANGE, [box, str(value), marker])

    times = []
    for word in words:
        page.get_by_label("Word", exact=True).fill(word)
        page.keyboard.press("Enter")
        page.wait_for_timeout(500)
        change("Neighbours", size - 1, f"done {word} {size - 1} 6.63.")
        times.append(change("Neighbours", size, f"done {word} {size} 6.63."))
        times += [change("Threshold", value, f"done {word} {size} {value:g}.") for value in THRESHOLDS]
    return times


def browser_tables(peer: nx.Graph, words: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        Path(folder, "graph").write_bytes(pickle.dumps(peer))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        apps = {
            "Plain script": ([plain.__file__, str(Path(folder, "graph"))], "text=done orange"),
            "WSI Explorer": (["-m", "wsi_explorer", "--no-browser", "--port"], "article"),
        }
        times, starts = {}, []
        for name, (command, ready) in apps.items():
            with opened(browser, command, ready) as (page, first_paint, server):
                times[name] = [np.percentile(redraws(page, words, size), [50, 95]) for size in SIZES]
                starts.append([name, first_paint, server.memory_info().rss // 10**6])
    rows = (
        [size, *(f"{median:.0f} / {p95:.0f}" for median, p95 in (theirs, ours)), f"{theirs[0] / ours[0]:.0f}×"]
        for size, theirs, ours in zip(SIZES, *times.values(), strict=True)
    )
    table("Control change to painted frame, ms (median / p95)", ["Neighbours", *apps, "Ratio of medians"], rows)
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
    browser_tables(peer, words[:3])
    command = [sys.executable, "-m", "wsi_explorer", "senses", "bass"]
    runs = [seconds(lambda: subprocess.run(command, capture_output=True, check=True)) for _ in range(5)]
    table("Command line", ["Command", "Median, s"], [["`senses bass`", f"{np.median(runs):.2f}"]])


if __name__ == "__main__":
    main()
