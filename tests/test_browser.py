"""The app, driven in Chromium."""

import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlparse

import networkx as nx
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

import wsi_explorer as wsi

SAMPLES = Path(__file__).parents[1] / "sample_data"
MARKUP = '<img src=x onerror="window.hacked=1">'
DRAWN = "name => Bokeh.documents[0].get_model_by_name(name).data_source.data"
SPAN = "() => { const range = Bokeh.index.roots[0].model.data.figure.x_range; return range.end - range.start }"


@contextmanager
def served(*arguments):
    command = [sys.executable, "-m", "wsi_explorer", "--no-browser", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, encoding="utf-8") as process:
        try:
            yield next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line))), process
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()


@pytest.fixture(scope="module")
def url():
    with served("--port", "0") as (url, _):
        yield url


@pytest.fixture(scope="module")
def browser(program):
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


class App:
    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.wait_for_selector(".explorer[data-answered]:not([data-answered=''])", timeout=120_000)

    def ask(self, action):
        """Do something that asks the server for a new screen, and wait for it."""
        before = self.page.locator(".explorer").get_attribute("data-answered")
        action()
        self.page.wait_for_selector(f".explorer:not([data-answered='{before}'])")
        self.settle()

    def word(self, word):
        box = self.page.get_by_role("combobox", name="Word")
        box.fill(word)
        self.ask(lambda: box.press("Enter"))

    def choose(self, label, value):
        self.ask(lambda: self.page.get_by_label(label, exact=True).select_option(value))

    def type(self, label, value):
        box = self.page.get_by_label(label, exact=True)
        box.fill(str(value))
        self.ask(lambda: box.press("Enter"))

    def upload(self, path):
        self.ask(lambda: self.page.locator("header input[type=file]").set_input_files(path))

    @property
    def names(self):
        return self.page.locator("article button.name").all_text_contents()

    @property
    def query(self):
        return {name: value for name, (value,) in parse_qs(urlparse(self.page.url).query).items()}

    @property
    def remark(self):
        return self.page.get_by_role("alert")


@pytest.fixture
def visit(browser, url):
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    problems = []
    context.on("weberror", lambda error: problems.append(error.error))
    context.on(
        "request", lambda request: request.url.startswith((url, "blob:", "data:")) or problems.append(request.url)
    )

    def visit(query=""):
        app = App(context.new_page())
        app.page.goto(url + query)
        app.settle()
        return app

    yield visit
    context.close()
    assert not problems


def labels(word, **settings):
    return [sense.label for sense in wsi.induce(None, word, **settings).senses]


def test_the_first_screen(visit):
    app = visit()
    assert app.names == labels("orange")
    assert {"lemon", "1  chromatic color"} <= set(app.page.evaluate(DRAWN, "picture.labels")["text"])
    for part in (".stage", "article >> nth=2", ".not-found", "tbody tr >> nth=4"):
        expect(app.page.locator(part)).to_be_in_viewport()
    assert app.page.evaluate("document.documentElement.scrollWidth") <= 1366


def test_words_completion_and_back(visit):
    app = visit()
    app.page.get_by_role("combobox", name="Word").click()
    app.page.keyboard.type("mous")
    app.ask(app.page.get_by_role("option", name="mouse", exact=True).click)
    assert app.names == labels("mouse")
    app.word("basss")
    app.ask(app.remark.get_by_role("button", name="bass", exact=True).click)
    assert app.names == labels("bass")
    app.ask(app.page.go_back)
    assert (app.names, app.query["word"]) == (labels("mouse"), "mouse")


def test_controls_redraw_and_the_url_reproduces_them(visit):
    app = visit()
    app.page.get_by_role("button", name="Zoom in").click()
    span = app.page.evaluate(SPAN)
    app.choose("Algorithm", "mcl")
    app.type("Inflation", 1.5)
    app.type("Neighbours", 60)
    app.ask(lambda: app.page.get_by_label("Threshold slider").press("ArrowRight"))
    assert app.names == labels(
        "orange", algorithm="mcl", inflation=1.5, neighbours=60, threshold=app.query["threshold"]
    )
    assert app.page.evaluate(SPAN) == span < 700
    assert visit("?" + urlparse(app.page.url).query).names == app.names
    assert visit().names == labels("orange")  # another tab is unaffected
    app.ask(app.page.get_by_role("button", name="Reset").click)
    assert app.names == labels("orange")
    expect(app.page.get_by_label("Inflation", exact=True)).to_have_count(0)


def test_switching_measure_keeps_the_share_of_edges_and_can_keep_the_words(visit):
    app = visit()

    def share():
        return int(re.search(r"(\d+)% stay", app.page.locator("aside").text_content())[1])

    before = share()
    app.page.locator("summary").click()
    app.ask(app.page.get_by_label("Keep these neighbours").click)
    app.choose("Edge weight", "logdice")
    assert abs(share() - before) <= 1 and app.query["neighbours_by"] == "llr"


def test_a_drag_ends_on_its_last_value(visit):
    app = visit("?word=head")
    box = app.page.get_by_label("Neighbours slider").bounding_box()
    app.page.mouse.move(box["x"] + 40, box["y"] + 8)
    app.page.mouse.down()
    app.page.mouse.move(box["x"] + box["width"] + 20, box["y"] + 8, steps=40)
    app.page.mouse.up()
    expect(app.page.locator(".status")).to_contain_text("500 words")
    expect(app.page.get_by_label("Neighbours", exact=True)).to_have_value("500")


def test_selection_is_linked_and_leads_to_the_word(visit):
    app = visit()
    drawn, stage = app.page.evaluate(DRAWN, "picture.labels"), app.page.locator(".stage")
    at, size = drawn["text"].index("Nile"), stage.bounding_box()
    stage.click(
        position={"x": drawn["x"][at] / 700 * size["width"], "y": (1 - drawn["y"][at] / 660) * size["height"] - 10}
    )
    expect(app.page.locator(".selected")).to_contain_text("Nile · 3 edges")
    expect(app.page.locator("article.chosen")).to_contain_text("river")
    expect(app.page.locator("tr.chosen")).to_be_in_viewport()
    app.page.locator("article").get_by_role("button", name="lemon", exact=True).click()
    expect(app.page.locator("tr.chosen th")).to_have_text("lemon")
    assert "lime" in app.page.evaluate(DRAWN, "selection.labels")["text"]
    app.ask(app.page.get_by_role("button", name="Explore it").click)
    assert app.query["word"] == "lemon"


def test_an_empty_result_says_what_to_try(visit):
    expect(visit("?threshold=1e9").page.locator(".advice")).to_contain_text("Lower the threshold")


@pytest.mark.parametrize(
    ("query", "message"),
    [("?graph=abc", "not open here"), ("?neighbours=-4", "from 1 to 5000"), ("?word=" + MARKUP, MARKUP)],
)
def test_nonsense_in_the_url(visit, query, message):
    app = visit(query)
    expect(app.remark).to_contain_text(message)
    assert app.names == labels("orange")


def test_upload_markup_stays_text_and_a_broken_file_is_survived(visit, write):
    app = visit()
    app.upload(write("a,b,1\nb,c,oops\n", "broken.csv"))
    expect(app.remark).to_contain_text("broken.csv, line 2")
    assert app.names == labels("orange")
    graph = nx.complete_graph([MARKUP, "1984", "true", "</script>$$x$$"])
    app.upload(write("".join(f"{a}\t{b}\t0.5\n" for a, b in graph.edges), "mine.tsv"))
    expect(app.remark).to_contain_text("4 words, 6 edges")
    expect(app.page.locator("option[value=llr]")).to_have_attribute("disabled", "")
    app.word("true")
    app.page.locator("tbody th", has_text=MARKUP).click()
    expect(app.page.locator(".selected")).to_contain_text(MARKUP)
    app.word(MARKUP)
    assert app.page.evaluate("window.hacked") is None and not app.page.locator("img").count()
    app.ask(app.page.go_back)
    assert app.query["word"] == "true"


def test_slow_work_shows_progress_and_can_be_cancelled(visit):
    app = visit("?word=water&neighbours=300&order=2")
    before = app.names
    app.page.get_by_label("Algorithm").select_option("affinity-propagation")
    app.ask(app.page.get_by_role("button", name="Cancel").click)
    expect(app.page.get_by_label("Algorithm")).to_have_value("tie-merge")
    assert app.names == before


def test_it_listens_on_loopback_only_and_a_busy_port_is_no_obstacle():
    with socket.create_server(("127.0.0.1", 0)) as busy, served("--port", str(busy.getsockname()[1])) as (url, process):
        listening = [c.laddr for c in psutil.Process(process.pid).net_connections() if c.status == "LISTEN"]
        assert [tuple(address) for address in listening] == [("127.0.0.1", urlparse(url).port)]
        assert urlparse(url).port != busy.getsockname()[1]


def test_uploading_a_corpus_and_reading_it_another_way(visit):
    app = visit()
    app.upload(SAMPLES / "hafen.txt")
    expect(app.remark).to_contain_text("does not look like English")
    app.remark.get_by_role("button", name="Read another way").click()
    app.page.get_by_label("Language").fill("de")
    app.page.get_by_label("Relation").select_option("sentence")
    app.ask(app.page.get_by_role("button", name="Read again").click)
    expect(app.remark).to_contain_text("Found 7 sentences, by the sentence relation")
    assert app.query["word"] == "Bank"
