"""The Explore view: a word's senses, or a concordance's groups."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from wsi_explorer.app import usage_panels, word_panels
from wsi_explorer.app.cards import common_data
from wsi_explorer.app.selection import selection_data
from wsi_explorer.app.state import Request, Screen, fulfil, public, read_query
from wsi_explorer.app.uploads import Upload
from wsi_explorer.app.view import Data, View, citation_data, explained, to_json
from wsi_explorer.app.visit import Visit
from wsi_explorer.entries.entry import Entry
from wsi_explorer.entries.shelf import Source
from wsi_explorer.errors import UnknownWordError, WsiError, plural
from wsi_explorer.induction.examples import assign
from wsi_explorer.induction.result import Induction
from wsi_explorer.parallel import Progress, silent
from wsi_explorer.usages.grouping import Grouping
from wsi_explorer.usages.reading import sentences_of

Job = Callable[[Progress], tuple[Request, str]]
"""Gives the request to fulfil, and any remark for the visitor."""

_LONGEST_SENTENCE = 5000


class Outcome(NamedTuple):
    screen: Screen | None = None
    """None leaves the screen as it is."""
    data: str = ""
    remark: str = ""
    suggestions: tuple[str, ...] = ()

    @classmethod
    def of(cls, screen: Screen, remark: str, suggestions: tuple[str, ...] = ()) -> "Outcome":
        result, scene = screen.result, screen.scene
        own = word_panels.screen_data(result) if isinstance(result, Induction) else usage_panels.screen_data(result)
        common = common_data(result, scene) | {
            "graph": screen.request.source.fingerprint,
            "query": screen.request.query,
        }
        common["senses"] = [card | more for card, more in zip(common["senses"], own.pop("senses"), strict=True)]
        return cls(screen, to_json(common | own), remark, suggestions)


class Explore(View):
    name = "explore"

    def __init__(self, visit: Visit, home: Request, publish: Callable[[str], None]) -> None:
        super().__init__(visit)
        self._home = self._wanted = home
        self._publish, self._data, self._count = publish, "null", 0
        self._selected: Data = {}

    def open_at_once(self) -> None:
        self._finish(self._work(lambda _: (self._home, self.visit.look_at_shelf()), silent))

    def failed(self, error: WsiError) -> None:
        self._show(str(error))

    def asks_open(self, query: str, cookie: str) -> None:
        def job(_: Progress) -> tuple[Request, str]:
            complaint = self.visit.look_at_shelf()
            request, remark = read_query(query, self.visit.find, self._home)
            return request, remark or complaint

        self.visit.identify(cookie)
        self._start(job)

    def asks_word(self, word: str) -> None:
        self._request(replace(self._wanted, word=word))

    def asks_set(self, values: dict[str, object]) -> None:
        self._request(self._wanted.changed(values))

    def asks_reset(self) -> None:
        self._request(Request.opening(self._wanted.source, self._wanted.word))

    def asks_graph(self, fingerprint: str) -> None:
        self._start(lambda _: (self._wanted.moved_to(self.visit.source(fingerprint)), ""))

    def asks_remove(self, fingerprint: str) -> None:
        self.visit.remove(fingerprint)
        self._request(self._wanted.moved_to(self._home.source))

    def asks_upload(self, name: str, piece: str, first: bool) -> None:
        if first:
            self.visit.upload = Upload()
        self.visit.upload.add(name, piece)
        self.answer({"received": True}, final=False)

    def asks_read(self, values: dict[str, object], usages: bool = False) -> None:
        def job(progress: Progress) -> tuple[Request, str]:
            read = self.visit.upload.read(values, usages, progress)
            return self._imported(read) if isinstance(read, list) else self._opened(read)

        self._start(job)

    def asks_other_kind(self) -> None:
        """From a concordance to the graph of its words, or from a graph to a word's sentences."""
        result = self.visit.shown.result
        self._start(
            lambda _: self._opened(result.word_graph() if isinstance(result, Grouping) else sentences_of(result))
        )

    def asks_select(self, **selected: object) -> None:
        self._selected = selected
        self.answer({"selection": self._selection()}, final=False)

    def asks_complete(self, prefix: str) -> None:
        self.answer({"prefix": prefix, "completions": self._wanted.source.complete(prefix)}, final=False)

    def asks_assign(self, sentence: str) -> None:
        result = self.visit.shown.result
        found = assign(sentence[:_LONGEST_SENTENCE], result.word, result.senses, result.language)
        self.answer(
            {"assignment": {"sense": found.sense, "reason": found.reason, **citation_data(found.citation)}}, final=False
        )

    def asks_cancel(self) -> None:
        self.stop()
        self._finish(Outcome(remark="Cancelled. The settings are as they were."))

    def _opened(self, source: Source) -> tuple[Request, str]:
        kept, complaint = self.visit.keep(source)
        return self._wanted.moved_to(kept), " ".join(
            (f"Opened {source.name}: {source.summary}.", *source.notes, complaint)
        ).strip()

    def _imported(self, entries: list[Entry]) -> tuple[Request, str]:
        """Show the first entry's analysis again if its graph is here. One that was never edited needs no more."""
        origin, project = entries[0].origin, self.visit.project
        source, request = self.visit.find(str(origin.get("graph", {}).get("fingerprint"))), self._wanted
        if source is not None:
            request = Request.opening(source, origin["word"])
            request = replace(request, settings=type(request.settings).of(**public(origin["settings"])))
            if not entries[1:] and not entries[0].is_edited:
                return request, ""
        replaced = 0
        for entry in entries:
            saved = project.get(entry.lemma, entry.pos)
            project.save(replace(entry, revision=saved.revision if saved else 0))
            replaced += saved not in (None, entry)
        remark = f"Opened {plural(len(entries), 'word')} in the Entry view."
        return request, remark + f" {replaced} had another entry, which Undo brings back." * bool(replaced)

    def _request(self, request: Request) -> None:
        self._wanted = request
        self._start(lambda _: (request, ""))

    def _start(self, job: Job) -> None:
        self.start(lambda progress: self._work(job, progress), self._finish)

    def _work(self, job: Job, progress: Progress) -> Outcome:
        try:
            request, remark = job(progress)
            return Outcome.of(fulfil(request, self.visit.screen, progress), remark)
        except Exception as error:
            problem, suggestions = (
                str(explained(error)),
                error.suggestions if isinstance(error, UnknownWordError) else (),
            )
        if self.visit.screen is None:  # show something to carry on from
            return Outcome.of(fulfil(Request.opening(self._home.source), None), problem, suggestions)
        return Outcome(remark=problem, suggestions=suggestions)

    def _finish(self, outcome: Outcome) -> None:
        screen, data, remark, suggestions = outcome
        if screen:
            same_word = self.visit.screen is not None and self.visit.screen.result.word == screen.result.word
            self._selected = self._selected | {"sense": None} if same_word else {}
            self.visit.screen, self._data = screen, data
        if self.visit.screen:
            self._wanted = self.visit.screen.request
        self._show(remark, suggestions)

    def _selection(self) -> Data | None:
        screen = self.visit.screen
        return selection_data(screen.result, screen.scene, **self._selected) if screen else None

    def _show(self, remark: str, suggestions: tuple[str, ...] = ()) -> None:
        self._count += 1
        rest = {"count": self._count, "answers": self.asked, "remark": remark, "suggestions": suggestions}
        rest |= {"selection": self._selection(), "graphs": self.visit.menu()}
        self._publish(f'{{"screen":{self._data},{to_json(rest)[1:]}')
