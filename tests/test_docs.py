"""The examples in the docs and the notebooks run, and the links lead somewhere."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import nbclient
import nbformat
import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "sample_data" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


@each_page
def test_examples_run(page, cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    commands = re.findall(r"\| `(wsi-explorer [a-z]+ sample_data.*|wsi-explorer senses .*sample_data.*)` \|", text)
    for line in [*commands, *"".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)).splitlines()]:
        result = cli(*shlex.split(line)[1:])
        assert result.exit_code == 0, (line, result.stderr)
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        (tmp_path / "example.py").write_text(code, encoding="utf-8")
        runpy.run_path("example.py")


@each_page
def test_links_lead_somewhere(page):
    for file, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\(([^):]+)\)", page.read_text(encoding="utf-8"))
    ):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_reference_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "write_reference.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"](), "Run scripts/write_reference.py"


@pytest.mark.parametrize("name", ["explore", "lesson"])
def test_the_notebooks_run(name):
    book = nbclient.execute(nbformat.read(ROOT / "apps" / f"{name}.ipynb", 4), timeout=300)
    assert book.cells[-1].outputs
