"""Each user's whole job, driven in Chromium."""

import json
import re
from urllib.parse import urlparse

from driving import MARKUP, SAMPLES, served
from playwright.sync_api import expect

import wsi_explorer as wsi


def names(app):
    return [box.input_value() for box in app.page.get_by_label("Name", exact=True).all()]


def start_entry(app):
    app.click("Entry")
    app.ask(app.page.get_by_role("button", name="Start from").click)


def define(app, text, number=0):
    app.ask(lambda: app.page.get_by_label("Definition").nth(number).fill(text))


def test_the_lexicographer_drafts_an_entry_that_survives_a_kill(visit, tmp_path):
    with served("--port", "0", home=tmp_path) as (url, process):
        app = visit(at=url)
        app.upload(SAMPLES / "bank.csv")
        app.choose("Graph", "English nouns")
        app.word("orange")
        start_entry(app)
        page, senses = app.page, app.page.locator(".draft")
        page.get_by_role("button", name="Add words").click()
        page.get_by_role("textbox", name="Words").fill("dog\nmetal\n")
        app.click("Add")

        page.get_by_label("Name", exact=True).first.fill(MARKUP)
        app.ask(lambda: page.keyboard.press("Enter"))
        define(app, "between red and yellow")
        for word in ("lemon", "lime"):
            senses.get_by_role("button", name=word, exact=True).click()
        app.click("Split off")
        assert names(app) == [MARKUP, "edible fruit", "lemon, lime", "river"]
        expect(page.get_by_label("Definition").first).to_have_value("between red and yellow")
        expect(senses.nth(2).locator(".chip.own")).to_have_count(2)
        app.click("Find examples", senses.nth(2))
        app.click("Add this example")
        expect(senses.nth(2).locator(".example.own")).to_have_count(1)
        app.click("Discard", senses.nth(3))
        app.click("Move up", senses.nth(2))
        app.ask(lambda: senses.nth(1).get_by_label("Merge into").select_option(label="edible fruit"))
        assert names(app) == [MARKUP, "edible fruit"]
        app.click("Undo")
        drafted = [MARKUP, "lemon, lime", "edible fruit"]
        assert names(app) == drafted

        page.get_by_role("button", name="Explore", exact=True).click()
        app.type("Neighbours", 200)
        app.click("Entry")
        assert names(app) == drafted
        expect(page.locator(".offer").first).to_be_visible()
        app.choose("Sort", "novelty")
        expect(page.locator(".word-list tbody th").first).to_contain_text("metalpopular music")
        app.ask(page.locator(".word-list tbody th", has_text="dog").click)
        expect(page.locator(".invitation")).to_contain_text("“dog” has no entry")
        app.ask(page.locator(".word-list tbody th", has_text="orange").click)
        app.choose("Status", "done")
        app.ask(lambda: page.get_by_label("Private note", exact=True).first.fill("secret"))
        expect(page.locator(".saved")).to_have_text("Saved")
        assert page.evaluate("window.hacked") is None
        process.kill()

    with served("--port", "0", home=tmp_path) as (url, _):
        app = visit("?word=orange&view=entry", at=url, visitor=1)
        assert names(app) == drafted
        expect(app.page.get_by_label("Private note", exact=True).first).to_have_value("secret")
        app.click("Undo")
        expect(app.page.get_by_label("Private note", exact=True).first).to_have_value("")
        app.click("Redo")
        xml = app.export("DMLex XML", "All entries").path().read_text(encoding="utf-8")
        assert "between red and yellow" in xml and "secret" not in xml
        app.export("JSON").save_as(tmp_path / "orange.json")
        app.choose("Graph", "bank.csv")
        assert app.query["graph"] == wsi.load(SAMPLES / "bank.csv").fingerprint

    app = visit()
    app.upload(tmp_path / "orange.json")
    app.click("Entry")
    assert names(app) == drafted


def test_two_tabs_never_overwrite_each_other_in_silence(visit):
    first = visit("?word=bass")
    start_entry(first)
    second = visit("?word=bass&view=entry")
    define(first, "from the first tab")
    define(second, "from the second tab")
    expect(second.remark).to_contain_text(re.compile("changed in another tab.*from the second tab"))
    expect(second.page.get_by_label("Definition").first).to_have_value("from the first tab")


def test_served_to_others_each_visitor_has_their_own_things(visit, tmp_path):
    with served("--port", "0", "--shared", home=tmp_path) as (url, _):
        one = visit(at=url)
        one.upload(SAMPLES / "bank.csv")
        start_entry(one)
        link = "?" + urlparse(one.page.url).query
        assert names(visit(link, at=url)) == names(one) != []
        other = visit(link, at=url, visitor=1)
        expect(other.remark).to_contain_text("not open here")
        expect(other.page.locator("header option")).to_have_text(["English nouns"])
        expect(other.page.locator(".word-list tbody th")).to_have_count(0)
        one.page.get_by_role("button", name="Export").click()
        one.click("Copy as Python")
        assert "wsi.load('bank.csv.wsi'" in one.page.get_by_label("Code").input_value()
    assert not wsi.Project(folder=tmp_path).words()


def test_the_researcher_compares_and_checks(visit, write, orange):
    app = visit()
    page = app.page
    app.click("Compare")
    expected = wsi.compare(orange, wsi.induce(None, "orange", algorithm="maxmax"))
    expect(page.locator(".scores")).to_contain_text(f"B-cubed F {expected.figures['b_cubed_f']:.2f}")
    expect(page.locator(".differences")).to_contain_text("Only on the first side: river")
    lemons = page.locator(".side text", has_text=re.compile("^lemon$"))
    assert len({each.get_attribute("y") for each in lemons.all()}) == 1
    lemons.first.click()
    expect(page.locator(".side text.chosen")).to_have_text(["lemon", "lemon"])
    assert "<svg" in app.download(lambda: page.get_by_label("Save What moved").select_option("svg")).path().read_text()

    app.ask(page.get_by_role("tab", name="All algorithms").click)
    expect(page.locator(".cell svg")).to_have_count(23)
    app.ask(page.get_by_title("Louvain").click)
    expect(page.locator(".second").get_by_label("Algorithm")).to_have_value("louvain")
    mine = write(
        "word,cluster\nred,hue\nblue,hue\ngreen,hue\nlemon,food\napple,food\npear,food\nzzz,food\n", "mine.csv"
    )
    app.ask(lambda: page.locator(".second input[type=file]").set_input_files(mine))
    expect(page.locator(".scores")).to_contain_text("Omega index 1.00")

    app.click("Check")
    expect(page.locator(".overall")).to_contain_text("beat chance")
    expect(page.locator(".verdict").nth(2)).to_contain_text("rests on only 3 lists")
    page.get_by_title(re.compile("^yellow:")).dispatch_event("click")
    expect(page.locator(".selected")).to_contain_text("yellow")
    expect(page.locator(".charts .spot.chosen")).to_have_count(1)
    report = json.loads(
        app.download(lambda: page.get_by_label("Save the check").select_option("json")).path().read_text("utf-8")
    )
    assert [sense["p"] for sense in report["senses"]] == [sense.p for sense in wsi.check(orange).senses]
    spot = page.get_by_title(re.compile("^Threshold .*covered")).nth(16)
    wanted = float(re.search(r"[\d.]+", spot.get_attribute("title"))[0])
    app.ask(spot.click)
    assert float(app.query["threshold"]) == wanted
    app.ask(lambda: page.locator(".verdicts input[type=file]").set_input_files(mine))
    expect(page.locator(".verdicts .name")).to_have_text(["hue", "food"])


def test_the_teacher_gives_a_lesson(visit):
    app = visit()
    page, caption = app.page, app.page.locator(".step")
    app.click("Learn")
    app.ask(lambda: page.keyboard.press("End"))
    expect(caption).to_have_text("The result has 2 clusters.")
    app.ask(page.get_by_label("Keep the target word").last.click)
    expect(caption).to_have_text("The result has 1 cluster.")

    app.click("A word in two clusters")
    for key in ("ArrowRight",) * 5 + ("ArrowLeft",):
        app.ask(lambda key=key: page.keyboard.press(key))
    expect(caption).to_contain_text("two roots reach each ringed word")
    expect(page.locator(".pill:has(.ring)")).to_have_text(["cherry"])
    expect(visit("?" + urlparse(page.url).query).page.locator(".step")).to_have_text(caption.text_content())
    app.ask(page.locator(".pill", has_text="cherry").click)
    expect(page.locator(".formula h3").first).to_have_text("CC0.333")
    assert page.locator(".formula mfrac").first.bounding_box()["height"] > 25
    for label, text in (("One word", "cherry"), ("Another word", "plum")):
        page.get_by_label(label).fill(text)
    app.type("Weight", 5)
    expect(page.locator(".pill:has(.ring)")).to_have_count(0)

    app.click("PMI favours rare pairs")
    app.ask(page.locator("text.weight", has_text="8.69").click)
    expect(page.locator(".working table")).to_contain_text("413")
    app.click("Remove the edge")
    expect(caption).to_contain_text("8 edges")

    app.click("From sentences to a graph")
    page.get_by_label("Sentences").fill("A bat flew from the cave.\nHe swung the bat at the ball.")
    app.click("Make the graph")
    expect(page.locator(".pill")).to_have_count(5)

    app.click("The current word")
    app.ask(lambda: page.locator(".desk").get_by_label("Algorithm").select_option("hyperlex"))
    app.ask(lambda: page.get_by_label("Step", exact=True).press("End"))
    expect(caption).to_contain_text(str(len(wsi.induce(None, "orange", algorithm="hyperlex").senses)))

    app.click("Why the scores mislead")
    expect(page.locator("td.best")).to_have_text(["60", "54"])
    expect(visit("?view=learn&lesson=nonsense&step=x").remark).to_contain_text("not to a step")
