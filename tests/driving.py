"""Serving the app, and driving it in Chromium."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlparse

MARKUP = '<img src=x onerror="window.hacked=1">'
SAMPLES = Path(__file__).parents[1] / "sample_data"


@contextmanager
def served(*arguments, home=None):
    command = [sys.executable, "-m", "wsi_explorer", "--no-browser", *arguments]
    environment = os.environ | ({"WSI_EXPLORER_HOME": str(home)} if home else {})
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, encoding="utf-8", env=environment) as process:
        try:
            yield next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line))), process
        finally:
            process.terminate()
        assert "Traceback" not in (log := process.stderr.read()), log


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

    def click(self, name, within=None):
        self.ask((within or self.page).get_by_role("button", name=name, exact=True).first.click)

    def download(self, action):
        with self.page.expect_download() as download:
            action()
        self.settle()
        return download.value

    def export(self, title, scope=None):
        self.page.get_by_role("button", name="Export").click()
        if scope:
            self.page.get_by_label(scope).check()
        return self.download(self.page.get_by_role("button", name=title, exact=True).click)

    @property
    def names(self):
        return self.page.locator("article button.name").all_text_contents()

    @property
    def query(self):
        return {name: value for name, (value,) in parse_qs(urlparse(self.page.url).query).items()}

    @property
    def remark(self):
        return self.page.get_by_role("alert")
