"""An entry, and every edit of one. An edit gives a new entry and leaves the old one as it was."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from wsi_explorer.errors import EditError
from wsi_explorer.induction.examples import Citation

PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb", "other")
MAX_TEXT = 100_000


@dataclass(frozen=True)
class EntrySense:
    id: int
    """It never changes, and no later sense gets it."""
    label: str
    words: tuple[str, ...] = ()
    examples: tuple[Citation, ...] = ()
    definition: str = ""
    note: str = ""
    """Private: only the JSON export has it."""
    share: float | None = None
    evidence: str = ""
    wordnet: str | None = None
    similarity: float | None = None
    edits: frozenset[str] = frozenset()
    """What the user did: added, renamed, merged, split, defined, reordered, words, examples."""
    placed: frozenset[str] = frozenset()
    """The words and examples that the user put here."""

    def marked(self, edit: str, **changes: Any) -> "EntrySense":
        return replace(self, edits=self.edits | {edit}, **changes)


@dataclass(frozen=True)
class Entry:
    lemma: str
    pos: str = "noun"
    senses: tuple[EntrySense, ...] = ()
    discarded: tuple[EntrySense, ...] = ()
    note: str = ""
    language: str = "en"
    seen: frozenset[str] = frozenset()
    """Words and examples that are not offered again."""
    last_id: int = 0
    origin: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """The settings, graph and version behind the snapshot, and its network."""
    revision: int = field(default=0, compare=False)
    """Which saved state it was made from, or 0."""

    @property
    def is_edited(self) -> bool:
        """Whether the user has changed anything."""
        return bool(self.note or self.discarded or any(each.edits or each.note for each in self.senses))

    def sense(self, sense: int) -> EntrySense:
        """By its id."""
        for each in self.senses:
            if each.id == sense:
                return each
        raise EditError(f"“{self.lemma}” has no sense with the id {sense}. It may have been merged or discarded.")

    def _with(self, *changed: EntrySense) -> "Entry":
        by_id = {each.id: each for each in changed}
        return replace(self, senses=tuple(by_id.get(each.id, each) for each in self.senses))

    def _without(self, sense: int) -> "Entry":
        return replace(self, senses=tuple(each for each in self.senses if each is not self.sense(sense)))

    def _unused(self, label: str) -> str:
        taken = {each.label for each in self.senses}
        return next(name for n in range(1, len(taken) + 2) if (name := label + f" ({n})" * (n > 1)) not in taken)

    def including(self, sense: EntrySense, place: int | None = None) -> "Entry":
        """With a sense under a new id, last unless `place` (from 0) says otherwise."""
        senses = list(self.senses)
        new = replace(sense, id=self.last_id + 1, label=self._unused(sense.label))
        senses.insert(len(senses) if place is None else place, new)
        seen = self.seen | {*new.words, *(example.text for example in new.examples)}
        return replace(self, senses=tuple(senses), last_id=new.id, seen=seen)

    def add_sense(self, label: str = "new sense") -> "Entry":
        """An empty sense, placed last."""
        return self.including(EntrySense(0, _line(label, "label"), edits=frozenset({"added"})))

    def rename(self, sense: int, label: str) -> "Entry":
        """No two senses may have the same label."""
        label = _line(label, "label")
        if any(each.label == label and each.id != sense for each in self.senses):
            raise EditError(f"Another sense is already called “{label}”. Choose another name, or merge the two.")
        return (
            self if label == self.sense(sense).label else self._with(self.sense(sense).marked("renamed", label=label))
        )

    def define(self, sense: int, definition: str) -> "Entry":
        """Set a sense's definition."""
        return self._with(self.sense(sense).marked("defined", definition=_text(definition)))

    def annotate(self, sense: int | None, note: str) -> "Entry":
        """A private note on a sense, or with None on the entry."""
        return (
            replace(self, note=_text(note))
            if sense is None
            else self._with(replace(self.sense(sense), note=_text(note)))
        )

    def reorder(self, sense: int, place: int) -> "Entry":
        """Move a sense to a place, counted from 0."""
        senses = list(self._without(sense).senses)
        senses.insert(max(0, place), self.sense(sense).marked("reordered"))
        return replace(self, senses=tuple(senses))

    def merge(self, sense: int, into: int) -> "Entry":
        """Both definitions and both notes are kept."""
        gone, kept = self.sense(sense), self.sense(into)
        if gone is kept:
            raise EditError("A sense cannot be merged with itself. Choose another.")
        merged = kept.marked(
            "merged",
            words=_joined(kept.words, gone.words),
            examples=tuple({each.text: each for each in (*kept.examples, *gone.examples)}.values()),
            definition="; ".join(filter(None, _joined([kept.definition], [gone.definition]))),
            note="\n".join(filter(None, (kept.note, gone.note))),
            share=None if kept.share is None or gone.share is None else kept.share + gone.share,
            evidence="; ".join(filter(None, (kept.evidence, gone.evidence))),
            placed=kept.placed | gone.placed,
        )
        return self._without(sense)._with(merged)

    def split(self, sense: int, words: Iterable[str] = (), examples: Iterable[str] = (), label: str = "") -> "Entry":
        """Move some words and examples (by their text) to a new sense. The definition stays behind."""
        words, examples = list(words), list(examples)
        if not words and not examples:
            raise EditError("Choose the words or examples for the new sense.")
        old = self.sense(sense)
        new = EntrySense(0, _line(label or ", ".join(words[:3]) or "new sense", "label"), edits=frozenset({"split"}))
        # The evidence was for the two together.
        entry = self._with(old.marked("split", share=None, evidence="")).including(new, self.senses.index(old) + 1)
        return entry.move(sense, entry.last_id, words, examples)

    def discard(self, sense: int) -> "Entry":
        """Set a sense aside. `restore` brings it back."""
        return replace(self._without(sense), discarded=(*self.discarded, self.sense(sense)))

    def restore(self, sense: int) -> "Entry":
        """Bring back a discarded sense."""
        back = [replace(each, label=self._unused(each.label)) for each in self.discarded if each.id == sense]
        if not back:
            raise EditError(f"“{self.lemma}” has no discarded sense with the id {sense}.")
        return replace(self, senses=(*self.senses, *back), discarded=tuple(s for s in self.discarded if s.id != sense))

    def add(self, sense: int, words: Iterable[str] = (), examples: Iterable[Citation | str] = ()) -> "Entry":
        """Put words and examples in a sense. An example may be plain text."""
        old = self.sense(sense)
        added = [_line(word, "word") for word in _listed(words)]
        cited = [each if isinstance(each, Citation) else self.citation(each) for each in _listed(examples)]
        cited = list(
            {each.text: each for each in cited if all(each.text != held.text for held in old.examples)}.values()
        )
        texts = {*added, *(each.text for each in cited)} - set(old.words)
        edits = old.edits | {name for name, some in (("words", added), ("examples", cited)) if some}
        new = replace(
            old,
            words=_joined(old.words, added),
            examples=(*old.examples, *cited),
            placed=old.placed | texts,
            edits=edits,
        )
        return replace(self._with(new), seen=self.seen | texts)

    def citation(self, text: str, source: str = "") -> Citation:
        return Citation.of(_line(text, "example"), " ".join(_text(source).split()), self.lemma, (), self.language)

    def remove(self, sense: int, words: Iterable[str] = (), examples: Iterable[str] = ()) -> "Entry":
        """Take words, and examples by their text, out of a sense."""
        old, words, examples = self.sense(sense), _listed(words), _listed(examples)
        for missing in {*words}.difference(old.words) | {*examples}.difference(each.text for each in old.examples):
            raise EditError(f"The sense “{old.label}” does not have “{missing}”.")
        new = replace(
            old,
            words=tuple(word for word in old.words if word not in words),
            examples=tuple(each for each in old.examples if each.text not in examples),
            placed=old.placed.difference(words, examples),
            edits=old.edits | {name for name, some in (("words", words), ("examples", examples)) if some},
        )
        return self._with(new)

    def move(self, sense: int, to: int, words: Iterable[str] = (), examples: Iterable[str] = ()) -> "Entry":
        """Move words, and examples by their text, to another sense."""
        words, examples = _listed(words), _listed(examples)
        cited = [each for each in self.sense(sense).examples if each.text in examples]
        return self.remove(sense, words, examples).add(to, words, cited)


def _listed(items: Iterable[Any]) -> list[Any]:
    return [items] if isinstance(items, str | Citation) else list(items)


def _joined(first: Iterable[str], second: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*first, *second)))


def _text(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise EditError(f"A text in an entry may have up to {MAX_TEXT:,} characters. Shorten it.")
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode())


def _line(text: str, what: str) -> str:
    if not (line := " ".join(_text(text).split())):
        raise EditError(f"The {what} is empty. Type one.")
    return line
