"""Renew the pictures in docs/images. It needs the `test` extra, and Chromium on PATH."""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from driving import SAMPLES, App, served  # noqa: E402


def take(app: App, name: str) -> None:
    app.page.mouse.move(0, 0)
    app.page.wait_for_timeout(500)
    app.page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")


def tour(app: App) -> None:
    page = app.page
    take(app, "explore")
    for view in ("Compare", "Check"):
        app.click(view)
        take(app, view.lower())

    app.click("Entry")
    app.ask(page.get_by_role("button", name="Start from").click)
    page.get_by_role("button", name="Add words").click()
    page.get_by_role("textbox", name="Words").fill("bass, kernel, library, metal, mouse, salsa, squash, tablet")
    app.click("Add")
    app.choose("Sort", "novelty")
    page.get_by_label("Definition").first.fill("the colour between red and yellow")
    for word in ("lemon", "lime", "grapefruit"):
        page.locator(".draft").get_by_role("button", name=word, exact=True).click()
    app.click("Split off")
    app.click("Move up", page.locator(".draft").nth(2))
    page.locator(".entry-body").evaluate("body => body.scrollTo(0, 0)")
    take(app, "entry")

    app.click("Learn")
    app.click("A word in two clusters")
    for _ in range(4):
        app.click("Next →")
    app.ask(page.locator(".pill", has_text="cherry").click)
    take(app, "learn")

    page.get_by_role("button", name="Explore", exact=True).click()
    app.upload(SAMPLES / "crane.csv")
    page.get_by_role("button", name="Dismiss").click()
    take(app, "concordance")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        served("--port", "0", home=home) as (url, _),
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        shown = App(browser.new_page(viewport={"width": 1366, "height": 768}))
        shown.page.goto(url)
        shown.settle()
        tour(shown)
