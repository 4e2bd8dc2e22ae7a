"""A word list and its entries, with every state that undo can return to."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from wsi_explorer.entries.database import data_folder, transaction
from wsi_explorer.entries.entry import Entry
from wsi_explorer.entries.records import from_record, to_record
from wsi_explorer.entries.snapshots import headword
from wsi_explorer.errors import ConflictError, EditError, either

STATUSES = ("to do", "draft", "done", "skipped")
DEFAULT = "My dictionary"
UNDO_STEPS = 500
_WORD = "owner = ? AND project = ? AND lemma = ? AND pos = ?"


class ListedWord(NamedTuple):
    lemma: str
    pos: str
    status: str
    novelty: float | None
    """How well supported its best sense outside WordNet is, once the list has been ranked."""
    candidate: str
    has_entry: bool


@dataclass(frozen=True)
class Project:
    name: str = DEFAULT
    folder: Path = field(default_factory=data_folder)
    owner: str = ""
    """Empty for the user of this computer."""

    def _key(self, lemma: str, pos: str) -> tuple[str, ...]:
        return self.owner, self.name, lemma, pos

    def names(self) -> list[str]:
        """This owner's projects."""
        with transaction(self.folder, write=False) as base:
            rows = base.execute("SELECT DISTINCT project FROM words WHERE owner = ?", [self.owner])
            return sorted({self.name, *(name for (name,) in rows)})

    def words(self) -> list[ListedWord]:
        """In the order that they were added."""
        query = "SELECT lemma, pos, status, novelty, candidate, step > 0 FROM words WHERE owner = ? AND project = ?"
        with transaction(self.folder, write=False) as base:
            return [ListedWord(*row) for row in base.execute(f"{query} ORDER BY id", [self.owner, self.name])]

    def add_words(self, words: Iterable[str]) -> None:
        """A word is a noun unless it has a suffix such as `#VERB` or `.v`."""
        with transaction(self.folder) as base:
            for word in filter(str.strip, words):
                self._row(base, *headword(" ".join(word.split())))

    def remove_word(self, lemma: str, pos: str = "noun") -> None:
        """Only a word with no entry can be removed."""
        with transaction(self.folder) as base:
            if not base.execute(f"DELETE FROM words WHERE {_WORD} AND step = 0", self._key(lemma, pos)).rowcount:
                raise EditError(f"“{lemma}” has an entry, or is not listed. An entry is kept: mark it as skipped.")

    def set_status(self, lemma: str, status: str, pos: str = "noun") -> None:
        """One of "to do", "draft", "done" and "skipped"."""
        if status not in STATUSES:
            raise EditError(f"“{status}” is not a status. Choose from {either(STATUSES)}.")
        with transaction(self.folder) as base:
            base.execute("UPDATE words SET status = ? WHERE id = ?", [status, self._row(base, lemma, pos)[0]])

    def set_candidates(self, found: Iterable[tuple[str, str, float, str]]) -> None:
        """Each lemma, part of speech, novelty and description."""
        with transaction(self.folder) as base:
            rows = ((novelty, text, *self._key(lemma, pos)) for lemma, pos, novelty, text in found)
            base.executemany(f"UPDATE words SET novelty = ?, candidate = ? WHERE {_WORD}", rows)

    def _row(self, base: sqlite3.Connection, lemma: str, pos: str) -> tuple[int, int, int]:
        """A word's id, revision and step. It is listed if it was not."""
        base.execute(
            "INSERT OR IGNORE INTO words (owner, project, lemma, pos) VALUES (?, ?, ?, ?)", self._key(lemma, pos)
        )
        row: tuple[int, int, int] = base.execute(
            f"SELECT id, revision, step FROM words WHERE {_WORD}", self._key(lemma, pos)
        ).fetchone()
        return row

    def get(self, lemma: str, pos: str = "noun") -> Entry | None:
        """The saved entry, or None."""
        with transaction(self.folder, write=False) as base:
            return self._read(base, lemma, pos)

    def entries(self) -> list[Entry]:
        """In order of spelling, without those marked as skipped."""
        listed = sorted(self.words(), key=lambda word: (word.lemma.casefold(), word.lemma, word.pos))
        wanted = (self.get(word.lemma, word.pos) for word in listed if word.has_entry and word.status != "skipped")
        return [entry for entry in wanted if entry]

    def _read(self, base: sqlite3.Connection, lemma: str, pos: str) -> Entry | None:
        joined = "words JOIN steps ON word = id AND steps.step = words.step JOIN origins ON digest = steps.origin"
        row = base.execute(
            f"SELECT entry, origins.origin, revision FROM {joined} WHERE {_WORD}", self._key(lemma, pos)
        ).fetchone()
        return from_record(json.loads(row[0]) | json.loads(zlib.decompress(row[1])), row[2]) if row else None

    def _current(self, base: sqlite3.Connection, entry: Entry) -> tuple[int, int]:
        """The word's id and step, if nothing has been saved since this entry was read. It takes the next revision."""
        word, revision, step = self._row(base, entry.lemma, entry.pos)
        if revision != entry.revision:
            since = "was changed elsewhere since it was opened" if entry.revision else "already has an entry"
            raise ConflictError(f"“{entry.lemma}” {since}, so this was not saved. Open the saved entry, and edit that.")
        base.execute("UPDATE words SET revision = revision + 1 WHERE id = ?", [word])
        return word, step

    def save(self, entry: Entry, *, amend: bool = False) -> Entry:
        """Keep what it returns for the next edit. `amend` joins this edit to the last, as one step to undo."""
        origin = json.dumps(entry.origin).encode()
        digest = hashlib.sha256(origin).digest()
        with transaction(self.folder) as base:
            word, step = self._current(base, entry)
            step += not (amend and step > 1)
            base.execute(
                "DELETE FROM steps WHERE word = ? AND (step >= ? OR step < ?)", [word, step, step - UNDO_STEPS]
            )
            base.execute("INSERT OR IGNORE INTO origins VALUES (?, ?)", [digest, zlib.compress(origin, 1)])
            base.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", [word, step, json.dumps(to_record(entry)), digest])
            base.execute(
                "UPDATE words SET step = ?, status = replace(status, 'to do', 'draft') WHERE id = ?", [step, word]
            )
        return replace(entry, revision=entry.revision + 1)

    def undo(self, entry: Entry) -> Entry:
        """The entry as it was one save earlier."""
        return self._stepped(entry, -1, "undo")

    def redo(self, entry: Entry) -> Entry:
        """The entry as it was before the last undo."""
        return self._stepped(entry, 1, "redo")

    def _stepped(self, entry: Entry, by: int, action: str) -> Entry:
        with transaction(self.folder) as base:
            word, step = self._current(base, entry)
            base.execute("UPDATE words SET step = ? WHERE id = ?", [step + by, word])
            if (found := self._read(base, entry.lemma, entry.pos)) is None:
                raise EditError(f"There is nothing to {action}.")
            return found

    def can_step(self, entry: Entry) -> tuple[bool, bool]:
        """Whether there is anything to undo, and to redo."""
        query = "SELECT min(steps.step) < words.step, max(steps.step) > words.step FROM words JOIN steps ON word = id"
        with transaction(self.folder, write=False) as base:
            back, forward = base.execute(f"{query} WHERE {_WORD}", self._key(entry.lemma, entry.pos)).fetchone()
        return bool(back), bool(forward)
