"""A small trigram tagger for English, after Brants (2000). It needs no download."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np

from wsi_explorer import container
from wsi_explorer.arrays import Bools, Floats, Ints, kernel, offsets
from wsi_explorer.files import DATA
from wsi_explorer.wordnet.taxonomy import taxonomy

TAGGER_FILE = DATA / "english-tagger.bin.gz"


class Tagged(NamedTuple):
    tokens: list[str]
    """A capital that only marks the start of a sentence is lowered."""
    starts: Ints
    tags: Ints
    """Indices into `Tagger.tags`."""
    can_be_noun: Bools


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
        self._can_be_noun = arrays["can_be_noun"]
        self._model = (arrays["candidates"], arrays["emissions"].astype(np.float32), arrays["transitions"])

    def tag(self, sentences: Sequence[list[str]]) -> Tagged:
        tokens = list(chain.from_iterable(sentences))
        starts = offsets(list(map(len, sentences)))
        for start in starts[:-1].tolist():
            tokens[start] = self._without_initial_capital(tokens[start])
        rows = np.fromiter(map(self._rows.get, tokens, repeat(-1)), np.int64, len(tokens))
        unseen = np.flatnonzero(rows < 0).tolist()
        stand_ins = {form: self._class_row(form) for form in {tokens[at] for at in unseen}}
        rows[unseen] = [stand_ins[tokens[at]] for at in unseen]
        return Tagged(tokens, starts, _viterbi(rows, starts, *self._model), self._can_be_noun[rows])

    def _count(self, form: str) -> int:
        return self._counts[self._rows[form]] if form in self._rows else 0

    def _without_initial_capital(self, form: str) -> str:
        lower = form.lower()
        return lower if form.istitle() and self._count(lower) > self._count(form) else form

    def _class_row(self, form: str) -> int:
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
