import os
import shutil

import networkx as nx
import pytest
from click.testing import CliRunner
from driving import App, served
from hypothesis import settings
from playwright.sync_api import sync_playwright

import wsi_explorer as wsi
from wsi_explorer.cli import main
from wsi_explorer.wordnet.taxonomy import taxonomy

settings.register_profile("quick", max_examples=25, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WSI_EXPLORER_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def url(_own_data_folder):
    with served("--port", "0") as (url, _):
        yield url


@pytest.fixture(scope="module")
def browser(program):
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture
def visit(browser, url):
    """Opens a page as one of several visitors. A script error or a call to another host fails the test."""
    visitors, problems = {}, []

    def visit(query="", at=url, visitor=0):
        if visitor not in visitors:
            visitors[visitor] = context = browser.new_context(viewport={"width": 1366, "height": 768})
            context.on("weberror", lambda error: problems.append(error.error))
            context.on(
                "request",
                lambda sent: sent.url.startswith(("http://127.0.0.", "blob:", "data:")) or problems.append(sent.url),
            )
        app = App(visitors[visitor].new_page())
        app.page.goto(at + query)
        app.settle()
        return app

    yield visit
    for context in visitors.values():
        context.close()
    assert not problems


@pytest.fixture(scope="session")
def orange(english):
    return wsi.induce(english, "orange")


@pytest.fixture(scope="session")
def english():
    return wsi.load()


@pytest.fixture
def cli():
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def write(tmp_path):
    def write(content, name="edges.tsv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture(scope="session")
def program():
    """Finds a program that the tests can do without, except in CI."""

    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not on PATH")
        return found

    return find


@pytest.fixture
def bank():
    """A word with two senses of four words each, and one loose neighbour."""
    graph = nx.Graph()
    for words in (["river", "shore", "stream", "lake"], ["money", "loan", "credit", "fund"]):
        for i, a in enumerate(words):
            graph.add_edge("bank", a, weight=20 - i)
            graph.add_weighted_edges_from((a, b, 12 - i - j) for j, b in enumerate(words[:i]))
    graph.add_weighted_edges_from([("bank", "piggy", 2), ("lake", "fund", 1)])
    return graph


@pytest.fixture
def german_wordnet(tmp_path, monkeypatch):
    """A model-written lexicon of a few nouns, linked to English by the Interlingual Index."""
    import wn

    ili = {}
    for word, english, sense in (
        ("Maus", "mouse", 3),
        ("Ratte", "rat", 0),
        ("Hamster", "hamster", 0),
        ("Biber", "beaver", 6),
        ("Nagetier", "rodent", 0),
    ):
        ili[word] = 35_545 + taxonomy().senses(english)[sense]
    entries = "".join(
        f'<LexicalEntry id="t-{w}"><Lemma writtenForm="{w}" partOfSpeech="n"/>'
        f'<Sense id="t-{w}-1" synset="t-{w}-n"/></LexicalEntry>'
        for w in ili
    )
    defined = {"Maus": "<Definition>ein Zeigegerät</Definition>"}
    synsets = "".join(
        f'<Synset id="t-{w}-n" ili="i{n}" partOfSpeech="n">{defined.get(w, "")}</Synset>' for w, n in ili.items()
    )
    path = tmp_path / "lexicon.xml"
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">\n'
        '<LexicalResource><Lexicon id="t" label="Test" language="de" email="" license="MIT" version="1">'
        f"{entries}{synsets}</Lexicon></LexicalResource>",
        encoding="utf-8",
    )
    monkeypatch.setattr(wn.config, "data_directory", tmp_path / "wn")
    monkeypatch.setattr(wn.config, "allow_multithreading", True)
    wn.add(path, progress_handler=None)
