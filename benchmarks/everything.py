"""Every measure, algorithm, method, view, reader and export, through Python, the command line and the app.

    python benchmarks/everything.py [PART...]      measures, algorithms, usages, views, readers, exports

Each is timed at a usual size and at ten times that, on a word and on generated text that nothing was tuned to.
Times are in milliseconds. The command's include starting Python. The app's run from the change to the painted frame.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from xml.sax.saxutils import escape

import networkx as nx
import numpy as np
import pandas as pd
from browsing import APP, TIMED, chromium, serving
from playwright.sync_api import Locator, Page
from report import seconds, table

import wsi_explorer as wsi
from wsi_explorer.association import MEASURES
from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.export.formats import FORMATS
from wsi_explorer.usages.settings import METHODS

WORD, NEIGHBOURS, USAGES, LISTS = "man", (100, 1000), (300, 3000), (5000, 50_000)
GRAPH = wsi.load()
HEADER = ["", *(f"{way}{size}" for size in ("", " ×10") for way in ("Python", "Command", "App"))]

Timing = tuple[Callable[[], object], list[object], Callable[[], float]]


def timed(python: Callable[[], object], command: list[object], app: Callable[[], float]) -> list[str]:
    first = seconds(python)
    line = [sys.executable, "-m", "wsi_explorer", *map(str, command)]
    taken = (
        (seconds(python) if first < 1 else first),
        seconds(lambda: subprocess.run(line, capture_output=True, check=True)),
    )
    return [f"{each:,.0f}" for each in (1000 * taken[0], 1000 * taken[1], app())]


def act(control: Locator, value: object = None) -> float:
    return control.page.evaluate(TIMED, [control.first.element_handle(), value, ""])


def settled(page: Page, action: Callable[[], object]) -> float:
    before, start = page.locator(".explorer").get_attribute("data-answered"), time.perf_counter()
    action()
    page.wait_for_selector(f".explorer:not([data-answered='{before}'], [data-answered=''])", timeout=300_000)
    return 1000 * (time.perf_counter() - start)


def upload(page: Page, path: Path) -> float:
    return settled(page, lambda: page.locator("header input[type=file]").set_input_files(path))


def reopen(page: Page, size: int = 100) -> None:
    page.goto(f"{page.url.partition('?')[0]}?word={WORD}&neighbours={size}")
    page.wait_for_selector("article")


def word_lists(count: int) -> list[list[str]]:
    """Noun lists from the built-in graph, as material for generated files."""
    contexts = GRAPH.contexts
    lists = (
        GRAPH.words.take(contexts.words[contexts.indptr[i] : contexts.indptr[i + 1]]) for i in range(0, 13 * count, 13)
    )
    return [[word.replace(" ", "-") for word in words] for words in lists]


def setting(name: str, label: str, choices: list[str]) -> Callable[[Page, Path, int], dict[str, Timing]]:
    def part(page: Page, folder: Path, scale: int) -> dict[str, Timing]:
        reopen(page, size := NEIGHBOURS[scale])
        return {
            each: (
                lambda each=each: wsi.induce(GRAPH, WORD, neighbours=size, **{name: each}).vertices,
                ["senses", WORD, "--neighbours", size, f"--{name}", each],
                lambda each=each: act(page.get_by_label(label, exact=True), each),
            )
            for each in choices
        }

    return part


def usages(page: Page, folder: Path, scale: int) -> dict[str, Timing]:
    lines = [
        f"There were {', '.join(words[1:12])} by the crane with the {words[0]}." for words in word_lists(USAGES[scale])
    ]
    (path := folder / "lines.txt").write_text("\n".join(lines), encoding="utf-8")
    reopen(page)
    upload(page, path)
    (concordance,) = wsi.read_usages(path, "crane")
    return {
        name: (
            lambda name=name: wsi.cluster_usages(concordance, method=name).senses,
            ["usages", path, "--word", "crane", "--method", name],
            lambda name=name: act(page.get_by_label("Method", exact=True), name),
        )
        for name, method in METHODS.items()
        if not method.extra
    }


def views(page: Page, folder: Path, scale: int) -> dict[str, Timing]:
    reopen(page, size := NEIGHBOURS[scale])
    result, given = wsi.induce(GRAPH, WORD, neighbours=size), [WORD, "--neighbours", size]

    def click(name: str) -> Callable[[], float]:
        return lambda: act(page.get_by_text(name, exact=True))

    def maxmax() -> object:
        return wsi.compare(result, wsi.induce(GRAPH, WORD, neighbours=size, algorithm="maxmax")).figures

    return {
        "Entry": (
            lambda: wsi.draft(result),
            ["senses", *given, "--format", "json"],
            lambda: click("Entry")() and act(page.get_by_role("button", name="Start")),
        ),
        "Compare": (maxmax, ["compare", *given, "--with", "algorithm=maxmax"], click("Compare")),
        "All algorithms": (
            lambda: wsi.compare_algorithms(result),
            ["compare", *given, "--all-algorithms"],
            click("All algorithms"),
        ),
        "Check": (lambda: wsi.check(result), ["check", *given], click("Check")),
        "Learn": (
            lambda: wsi.steps(GRAPH, WORD, neighbours=size),
            ["senses", *given],
            lambda: click("Learn")() and click("The current word")(),
        ),
    }


def generated(folder: Path, count: int) -> dict[str, Path]:
    lists = word_lists(count)
    texts = [f"They had {', '.join(words[:-1])} and {words[-1]} there." for words in lists]
    tagged = [[*((word, "NOUN") for word in words[:-1]), ("and", "CCONJ"), (words[-1], "NOUN")] for words in lists]
    graph = nx.Graph([(a, b, {"weight": 1 + len(a)}) for words in lists for a, b in pairwise(words) if a != b])
    rng, edges = np.random.default_rng(0), nx.to_pandas_edgelist(graph)

    def joined(start: str, parts: Iterator[str], end: str = "") -> str:
        return start + "".join(parts) + end

    contents = {
        "edges.tsv": edges.to_csv(sep="\t", index=False),
        "graph.graphml": "\n".join(nx.generate_graphml(graph)),
        "graph.gexf": "\n".join(nx.generate_gexf(graph)),
        "graph.json": json.dumps(nx.node_link_data(graph, edges="links")),
        "clusters.tsv": joined("", (f"{i}\t{len(words)}\t{', '.join(words)}\n" for i, words in enumerate(lists))),
        "vectors.vec": joined(
            "", (f"{word} {' '.join(map(str, rng.normal(size=50).round(3)))}\n" for word in list(graph)[: count // 5])
        ),
        "text.txt": "\n".join(texts),
        "wiki.txt": joined("", (f'<doc title="{i}">\n{escape(text)}\n</doc>\n' for i, text in enumerate(texts))),
        "tei.xml": joined("<TEI><text>", (f"<p>{escape(text)}</p>\n" for text in texts), "</text></TEI>"),
        "text.jsonl": joined("", (json.dumps({"text": text}) + "\n" for text in texts)),
        "text.csv": pd.DataFrame({"text": texts}).to_csv(index=False),
        "text.conllu": joined(
            "",
            (
                joined(
                    "",
                    (
                        f"{i}\t{w}\t{w}\t{t}\t_\t_\t{min(1, i - 1)}\t{'conj' if t == 'NOUN' else 'cc'}\t_\t_\n"
                        for i, (w, t) in enumerate(s, 1)
                    ),
                    "\n",
                )
                for s in tagged
            ),
        ),
        "text.vert": joined("", (joined("<s>\n", (f"{w}\t{t}\t{w}\n" for w, t in s), "</s>\n") for s in tagged)),
        "bnc.xml": joined(
            "<bncDoc>",
            (joined("<s>", (f'<w c5="{t}" hw="{escape(w)}">{escape(w)} </w>' for w, t in s), "</s>\n") for s in tagged),
            "</bncDoc>",
        ),
    }
    for name, content in contents.items():
        (folder / name).write_text(content, encoding="utf-8")
    edges.to_excel(folder / "edges.xlsx", index=False)
    wsi.build(folder / "text.txt", folder / "built.wsi")
    return {name: folder / name for name in ("built.wsi", "edges.xlsx", *contents)}


def readers(page: Page, folder: Path, scale: int) -> dict[str, Timing]:
    return {
        name: (
            lambda path=path: wsi.build(path),
            ["build", path, "-o", folder / "out.wsi"],
            lambda path=path: upload(page, path),
        )
        for name, path in generated(folder, LISTS[scale]).items()
    }


def exports(page: Page, folder: Path, scale: int) -> dict[str, Timing]:
    reopen(page, size := NEIGHBOURS[scale])
    result, out = wsi.induce(GRAPH, WORD, neighbours=size), folder / "out"

    def in_app(title: str) -> float:
        page.get_by_role("button", name="Export").click()
        return act(page.get_by_role("button", name=title, exact=True))

    return {
        name: (
            lambda name=name: wsi.save(result, out, name),
            ["senses", WORD, "--neighbours", size, "--format", name, "-o", out],
            lambda form=form: in_app(form.title),
        )
        for name, form in FORMATS.items()
        if not form.needs_usages
    }


PARTS = {
    "measures": (setting("measure", "Edge weight", list(MEASURES)), "100 neighbours"),
    "algorithms": (setting("algorithm", "Algorithm", list(ALGORITHMS)), "100 neighbours"),
    "usages": (usages, "300 usages"),
    "views": (views, "100 neighbours"),
    "readers": (readers, "5,000 sentences, or their graph"),
    "exports": (exports, "100 neighbours"),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser, serving(APP) as (url, _):
        tab = browser.new_page(viewport={"width": 1366, "height": 768})
        tab.goto(url)
        reopen(tab)
        for title in sys.argv[1:] or PARTS:
            part, usual = PARTS[title]
            small, large = (
                {name: timed(*ways) for name, ways in part(tab, Path(scratch), scale).items()} for scale in (0, 1)
            )
            table(f"{title.capitalize()}: {usual}", HEADER, ([name, *small[name], *large[name]] for name in small))
