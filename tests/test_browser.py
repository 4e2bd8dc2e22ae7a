"""The Explore view, driven in Chromium."""

import re
import signal
import socket
from urllib.parse import urlparse

import networkx as nx
import psutil
import pytest
from driving import MARKUP, SAMPLES, served
from playwright.sync_api import expect

import wsi_explorer as wsi

DRAWN = "name => Bokeh.documents[0].get_model_by_name(name).data_source.data"
SPAN = "() => { const range = Bokeh.index.roots[0].model.data.figure.x_range; return range.end - range.start }"


def labels(word, **settings):
    return [sense.label for sense in wsi.induce(None, word, **settings).senses]


def test_the_first_screen(visit):
    app = visit()
    assert app.names == labels("orange")
    assert {"lemon", "1  chromatic color"} <= set(app.page.evaluate(DRAWN, "picture.labels")["text"])
    for part in (".stage", "article >> nth=2", ".not-found", ".vertices tbody tr >> nth=4"):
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
        return int(re.search(r"(\d+)% stay", app.page.locator("aside").first.text_content())[1])

    before = share()
    app.page.locator("summary").first.click()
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
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 0


def test_uploading_a_corpus_and_reading_it_another_way(visit):
    app = visit()
    app.upload(SAMPLES / "hafen.txt")
    expect(app.remark).to_contain_text("does not look like English")
    app.remark.get_by_role("button", name="Read another way").click()
    app.page.get_by_label("Language", exact=True).fill("de")
    app.page.get_by_label("Relation").select_option("sentence")
    app.ask(app.page.get_by_role("button", name="Read again").click)
    expect(app.remark).to_contain_text("Found 7 sentences, by the sentence relation")
    assert app.query["word"] == "Bank"


def test_examples_contexts_and_a_new_sentence(visit):
    app = visit()
    card = app.page.locator(".senses article").nth(1)
    expect(card).to_contain_text("of noun lists")
    expect(card.locator(".kwic b")).to_have_text("orange")
    card.get_by_role("button", name="lemon", exact=True).click()
    expect(app.page.locator(".contexts h3")).to_contain_text("noun lists with orange and lemon")
    expect(app.page.locator(".contexts mark").first).to_have_text("lemon")

    app.page.locator(".senses").get_by_role("button", name="Zambezi").click()
    expect(app.page.locator(".selected")).to_contain_text("Zambezi")
    edges, stage = app.page.evaluate(DRAWN, "selection.edges"), app.page.locator(".stage")
    x, y = (0.45 * edges[f"{axis}0"][0] + 0.55 * edges[f"{axis}1"][0] for axis in "xy")
    size = stage.bounding_box()
    stage.click(position={"x": x / 700 * size["width"], "y": (1 - y / 660) * size["height"]})
    expect(app.page.locator(".selected")).to_contain_text("weight")

    app.page.get_by_label("A new sentence").fill("Oranges, lemons and ripe pears.")
    expect(app.page.locator(".assignment")).to_contain_text("It gets “edible fruit” (lemon, pear)")


def test_clustering_a_pasted_concordance(visit):
    app, (crane,) = visit(), wsi.read_usages(SAMPLES / "crane.csv")
    lines = [usage.text for usage in crane.usages]
    app.page.get_by_role("button", name="Cluster my concordance").click()
    app.page.get_by_label("Concordance lines").fill("\n".join(lines))
    app.click("Cluster")
    assert app.names == [group.label for group in wsi.cluster_usages(lines).senses]
    expect(app.page.locator(".lines .kwic b").first).to_contain_text("crane")
    app.remark.get_by_role("button", name="Dismiss").click()
    dots, stage = app.page.evaluate(DRAWN, "picture.dots"), app.page.locator(".stage")
    size = stage.bounding_box()
    stage.hover(position={"x": dots["x"][0] / 700 * size["width"], "y": (1 - dots["y"][0] / 660) * size["height"]})
    expect(app.page.locator(".tip")).to_have_text(lines[0])
    app.click("Explore its words")
    expect(app.page.locator(".status")).to_contain_text("sense")


def test_gold_senses_and_the_gap_statistic(visit):
    app = visit()
    app.upload(SAMPLES / "crane.csv")
    expect(app.page.locator(".gold")).to_contain_text(re.compile("bird.*machine.*V-measure"))
    app.choose("Method", "senseclusters")
    app.ask(app.page.locator(".figures .spot").nth(1).click)
    assert app.query["k"] == "2" and len(app.names) == 2
    assert app.export("Key").path().read_text().startswith("crane crane.1")
