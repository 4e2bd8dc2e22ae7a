"""The Entry view: the word list, and the editor."""

from dataclasses import replace
from typing import Any

from wsi_explorer.app.view import Data, View, citation_data
from wsi_explorer.app.visit import Visit
from wsi_explorer.entries.candidates import candidates, commonest, listed_words
from wsi_explorer.entries.entry import Entry, EntrySense
from wsi_explorer.entries.project import ListedWord
from wsi_explorer.entries.snapshots import Offer, draft, headword, headword_of, more_examples, offers
from wsi_explorer.errors import ConflictError, EditError, SettingsError
from wsi_explorer.files import whole_text
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.examples import Citation
from wsi_explorer.induction.settings import Settings
from wsi_explorer.parallel import Progress, Workers

_EDITS = (
    "add_sense",
    "rename",
    "define",
    "annotate",
    "reorder",
    "merge",
    "split",
    "discard",
    "restore",
    "remove",
    "move",
    "add",
)
_TYPED = ("define", "annotate")
_COMMONEST = 2000
_MOST_LISTED = 100_000


class Entries(View):
    name = "entry"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._key = ("", "noun")
        self._entry: Entry | None = None
        """As this page last showed it, so that a change made elsewhere is noticed."""
        self._typing: object = None
        self._offers: list[Offer] = []
        self._more: list[Citation] = []
        self._listed: list[ListedWord] | None = None

    def asks_show(self, project: str | None = None, lemma: str | None = None, pos: str | None = None) -> None:
        if project and project.strip():
            self.visit.project = replace(self.visit.project, name=" ".join(project.split())[:80])
        on_screen = headword_of(self.visit.shown.result)
        self._key = (lemma or on_screen[0], pos or on_screen[1])
        self._entry = self.visit.project.get(*self._key)
        self._show()

    def asks_start(self) -> None:
        """Where there is an entry already, this is one more step that can be undone."""
        result = self.visit.shown.result
        entry = draft(result, self._key[1]) if self._is_on_screen else Entry(*self._key, language=result.language)
        self._save(replace(entry, revision=self._entry.revision if self._entry else 0))

    def asks_edit(self, edit: str, arguments: Data) -> None:
        if edit not in _EDITS:
            raise EditError(f"“{edit}” is not an edit.")
        if "source" in arguments:
            arguments["examples"] = [self._open.citation(arguments["examples"], arguments.pop("source"))]
        typing = (self._key, edit, arguments["sense"]) if edit in _TYPED else None
        try:
            self._save(getattr(self._open, edit)(**arguments), typing, arguments)
        except EditError as error:
            self._show(str(error))

    def asks_offer(self, number: int, accept: bool) -> None:
        offer = self._offers[number]
        self._save(offer.accepted(self._open) if accept else offer.declined(self._open))

    def asks_more(self, sense: int) -> None:
        self._more = more_examples(self._open, sense, self.visit.shown.result) if self._is_on_screen else []
        self.answer({"more": list(map(citation_data, self._more)), "sense": sense})

    def asks_take(self, sense: int, number: int) -> None:
        self._save(self._open.add(sense, examples=[self._more[number]]))

    def asks_step(self, back: bool) -> None:
        project = self.visit.project
        try:
            self._entry = (project.undo if back else project.redo)(self._open)
        except ConflictError:
            return self._overtaken("")
        return self._show()

    def asks_status(self, status: str) -> None:
        self.visit.project.set_status(self._key[0], status, self._key[1])
        self._show()

    def asks_unlist(self) -> None:
        self.visit.project.remove_word(*self._key)
        self._show()

    def asks_add_words(self, text: str = "", kind: str = "typed") -> None:
        source = self.visit.shown.request.source
        if kind == "commonest":
            words = commonest(source, _COMMONEST) if isinstance(source, WordGraph) else source.complete("", _COMMONEST)
        else:
            words = listed_words(
                text if kind == "typed" else "\n".join(map(whole_text, self.visit.upload.paths.values()))
            )
        if len(words) > _MOST_LISTED:
            raise EditError(f"Up to {_MOST_LISTED:,} words can be added at a time.")
        self.start(lambda _: self.visit.project.add_words(words), lambda _: self._show())

    def asks_rank(self) -> None:
        graph, settings, project = (
            self.visit.shown.request.source,
            self.visit.shown.request.settings,
            self.visit.project,
        )
        if not isinstance(graph, WordGraph) or not isinstance(settings, Settings):
            raise SettingsError("New senses are looked for in a graph. Choose one at the top.")

        def rank(progress: Progress) -> None:
            nouns = [word.lemma for word in project.words() if word.pos == "noun"]
            found = {each.word: each for each in candidates(graph, nouns, settings, Workers(1), progress)}
            ranked = ((noun, found[graph.words[graph.lookup(noun)[0]]]) for noun in nouns if noun in graph)
            project.set_candidates((noun, "noun", each.novelty, str(each)) for noun, each in ranked)

        self.start(rank, lambda _: self._show())

    @property
    def entry(self) -> Entry | None:
        return self._entry

    @property
    def _open(self) -> Entry:
        if self._entry is None:
            raise EditError("Start the entry first.")
        return self._entry

    @property
    def _is_on_screen(self) -> bool:
        return headword(self.visit.shown.result.word)[0].casefold() == self._key[0].casefold()

    def _save(self, entry: Entry, typing: object = None, typed: Data | None = None) -> None:
        """Typing in one box is one step to undo, and does not redraw the box."""
        try:
            self._entry = self.visit.project.save(
                replace(entry, lemma=self._key[0]), amend=typing is not None and typing == self._typing
            )
        except ConflictError:
            return self._overtaken(" ".join(text for text in (typed or {}).values() if isinstance(text, str)))
        if typing is None:
            return self._show()
        self._typing = typing
        return self.answer({"steps": (True, False), "saved": True})

    def _overtaken(self, text: str) -> None:
        self._entry = self.visit.project.get(*self._key)
        typed = f" You had typed: {text}" if text else ""
        self._show(
            f"This entry was changed in another tab, so your last edit was not made. Here is the newer one.{typed}"
        )

    def _show(self, remark: str = "") -> None:
        project, entry, listed = self.visit.project, self._entry, self.visit.project.words()
        self._offers = offers(entry, self.visit.shown.result) if entry and self._is_on_screen else []
        data: Data = {"lemma": self._key[0], "pos": self._key[1], "onScreen": self._is_on_screen, "remark": remark}
        data |= {
            "project": project.name,
            "projects": project.names(),
            "list": None if listed == self._listed else listed,
        }
        data["entry"] = entry and {
            "senses": list(map(_sense_data, entry.senses)),
            "discarded": [{"id": each.id, "label": each.label} for each in entry.discarded],
            "note": entry.note,
            "from": entry.origin.get("graph", {}).get("name", ""),
            "offers": [_sense_data(offer.sense) | {"into": offer.into} for offer in self._offers],
        }
        self._typing, self._listed = None, listed
        self.answer(data | {"steps": project.can_step(entry) if entry else (False, False), "saved": True})


def _sense_data(sense: EntrySense) -> Data:
    plain: dict[str, Any] = {
        name: getattr(sense, name) for name in ("id", "label", "words", "definition", "note", "evidence", "wordnet")
    }
    examples = [citation_data(each) | {"text": each.text} for each in sense.examples]
    return plain | {"examples": examples, "edits": sorted(sense.edits), "placed": sorted(sense.placed)}
