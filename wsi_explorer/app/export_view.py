"""The Export menu."""

import tempfile
from dataclasses import replace
from pathlib import Path

from wsi_explorer.api.research import chart
from wsi_explorer.app.entry_view import Entries
from wsi_explorer.app.view import View
from wsi_explorer.app.visit import Visit
from wsi_explorer.errors import EditError
from wsi_explorer.export import recipes
from wsi_explorer.export.formats import FORMATS, exported
from wsi_explorer.export.groups import usage_lines
from wsi_explorer.export.sheets import Sheet
from wsi_explorer.files import file_name
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.graph.wsi_file import write_wsi
from wsi_explorer.usages.grouping import Grouping


class Exports(View):
    name = "export"

    def __init__(self, visit: Visit, entries: Entries) -> None:
        super().__init__(visit)
        self._entries = entries

    def asks_file(self, form: str, scope: str) -> None:
        screen, project, entry = self.visit.shown, self.visit.project, self._entries.entry
        if scope == "entry" and entry is None:
            raise EditError("This word has no entry yet. Start one, or export what is on screen.")

        def sheets() -> list[Sheet]:
            if scope == "all":
                return list(map(Sheet, project.entries()))
            return [Sheet(entry) if scope == "entry" and entry else Sheet(screen.result, screen.scene.colours)]

        stem = project.name if scope == "all" else entry.lemma if scope == "entry" and entry else screen.result.word
        self.download(file_name(stem, FORMATS[form].suffix), lambda: exported(sheets(), form))

    def asks_gap(self, form: str) -> None:
        result = self.visit.shown.result
        self.download(file_name(f"{result.word} gap", f".{form}"), lambda: chart(result, "gap").content(form))

    def asks_recipe(self, kind: str) -> None:
        result = self.visit.shown.result
        text = (recipes.as_python if kind == "python" else recipes.as_command)(result, self.visit.local)
        self.answer({"recipe": text, "needs": recipes.needed_file(result, self.visit.local)})

    def asks_source(self) -> None:
        """The file that a recipe names. A graph goes without its sentences."""
        screen = self.visit.shown
        source, result = screen.request.source, screen.result

        def content() -> bytes:
            if isinstance(result, Grouping):
                return usage_lines(result.concordance)
            assert isinstance(source, WordGraph)
            with tempfile.TemporaryDirectory() as folder:
                contexts = source.contexts and replace(source.contexts, text=None, text_starts=None)
                write_wsi(replace(source, contexts=contexts), path := Path(folder, "graph.wsi"))
                return path.read_bytes()

        self.download(recipes.needed_file(result, paths=False), content)
