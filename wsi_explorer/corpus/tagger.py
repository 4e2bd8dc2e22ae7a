"""A small trigram tagger for English, after Brants (2000). It needs no download."""

from functools import cache, lru_cache
from typing import Any

import numpy as np

from wsi_explorer import container
from wsi_explorer.arrays import Floats, Ints, kernel
from wsi_explorer.corpus.tagsets import letter, letter_of_tag
from wsi_explorer.corpus.tokens import Tokens
from wsi_explorer.files import DATA
from wsi_explorer.wordnet.taxonomy import taxonomy

TAGGER_FILE = DATA / "english-tagger.bin.gz"


def word_classes(form: str) -> list[str]:
    """Classes that stand in for an unseen form, narrowest first. The space sets them apart from forms."""
    shape = "9" if form[0].isdigit() else "." if not form[0].isalpha() else "A" if form[0].isupper() else "a"
    key = form.lower()
    noun = "n" if key in taxonomy() else "s" if taxonomy().singulars(key) else "x"
    broad = f" {shape}{noun}{'-' if '-' in form else ''}"
    return [f"{broad} {key[-3:]}", f"{broad} {key[-2:]}", f"{broad} {key[-1:]}", broad, f" {shape}"]


class Tagger:
    def __init__(self, meta: dict[str, Any], arrays: container.Arrays) -> None:
        self.tags: list[str] = meta["tags"]
        """Penn Treebank tags. The first marks a sentence's edge."""
        self.plural_only = frozenset(meta["plural_only"])
        """Plurals that are words in their own right, like "shorts"."""
        self._rows = {form: row for row, form in enumerate(container.unpack_lines(arrays["forms"]))}
        self._counts: list[int] = arrays["counts"].tolist()
        self._lemmas: dict[str, dict[str, str]] = meta["lemmas"]
        self._class_row = lru_cache(100_000)(self._stand_in)
        self._can_be_noun = arrays["can_be_noun"]
        self._model = (arrays["candidates"], arrays["emissions"].astype(np.float32), arrays["transitions"])

    def tag(self, tokens: Tokens) -> tuple[Tokens, Ints, Ints]:
        """The tokens with each merely initial capital lowered, each one's tag, and its row in the lexicon."""
        forms, ids, starts = list(tokens.forms), tokens.ids.copy(), tokens.starts
        firsts = starts[:-1][np.diff(starts) > 0]
        initial, place = np.unique(ids[firsts], return_inverse=True)
        ids[firsts] = len(forms) + place
        forms += [form.lower() if self.is_usually_lower(form := forms[i]) else form for i in initial.tolist()]
        rows = np.array([self._rows.get(form) or self._class_row(form) for form in forms], np.int64)[ids]
        return Tokens(forms, ids, starts), _viterbi(rows, starts, *self._model), rows

    def letters(self, tokens: Tokens) -> tuple[Tokens, Ints]:
        """As `tag`, but with the letters of `tagsets`."""
        tokens, tags, rows = self.tag(tokens)
        letters = np.array([ord(letter_of_tag(tag)) for tag in self.tags], np.uint8)[tags]
        letters[(letters == ord("A")) & self._can_be_noun[rows]] = ord("B")
        marks = np.array([0 if form[0].isalnum() else ord(letter(form, "?")) for form in tokens.forms], np.uint8)[
            tokens.ids
        ]
        return tokens, np.where((marks == 0) | (marks == ord("x")), letters, marks)

    def knows(self, form: str) -> bool:
        return form in self._rows

    def lemma(self, form: str, part_of_speech: str) -> str:
        """Of a verb, an adjective or an adverb."""
        return self._lemmas.get(part_of_speech, {}).get(
            form.lower(), form.lower() if part_of_speech == "verb" else form
        )

    def is_usually_lower(self, form: str) -> bool:
        count, lower = (self._counts[self._rows[each]] if each in self._rows else 0 for each in (form, form.lower()))
        return form.istitle() and lower > count

    def _stand_in(self, form: str) -> int:
        return next(self._rows[name] for name in word_classes(form) if name in self._rows)


@cache
def tagger() -> Tagger:
    return Tagger(*container.read(TAGGER_FILE))


@kernel
def _viterbi(rows: Ints, starts: Ints, candidates: Ints, emissions: Floats, transitions: Floats) -> Ints:
    """The likeliest tags. A state is a pair of candidates: the previous token's, and this one's."""
    width = candidates.shape[1]
    tags = np.zeros(len(rows), np.uint8)
    came_from = np.zeros((len(rows), width, width), np.uint8)
    score, following = np.zeros((width, width)), np.zeros((width, width))
    for sentence in range(len(starts) - 1):
        start, end = starts[sentence], starts[sentence + 1]
        score[0, 0] = 0.0
        n_a = n_b = 1
        for at in range(start, end):
            n_c = 1
            while n_c < width and candidates[rows[at], n_c]:
                n_c += 1
            for b in range(n_b):
                tag_b = candidates[rows[at - 1], b] if at > start else 0
                for c in range(n_c):
                    best = -np.inf
                    for a in range(n_a):
                        tag_a = candidates[rows[at - 2], a] if at > start + 1 else 0
                        value = score[a, b] + transitions[tag_a, tag_b, candidates[rows[at], c]]
                        if value > best:
                            best, came_from[at, b, c] = value, a
                    following[b, c] = best + emissions[rows[at], c]
            score, following = following, score
            n_a, n_b = n_b, n_c
        last_but_one = last = 0
        for b in range(n_a):
            for c in range(n_b):
                if score[b, c] > score[last_but_one, last]:
                    last_but_one, last = b, c
        for at in range(end - 1, start - 1, -1):
            tags[at] = candidates[rows[at], last]
            last_but_one, last = int(came_from[at, last_but_one, last]), last_but_one
    return tags
