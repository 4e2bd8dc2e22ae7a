"""Splitting text into sentences and tokens."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

import numpy as np
import regex

from wsi_explorer.arrays import Ints, gather, offsets

MAX_SENTENCE = 250
"""In words. A longer run with no full stop is cut, since its pairs grow with the square of its length."""

_ABBREVIATIONS = "Mr Mrs Ms Dr St Mt Prof Rev Gen Col Capt Lt Jr Sr Messrs vs cf e.g i.e"
_NOT_AFTER = "".join(rf"(?<!\b{re.escape(word)}\.)" for word in _ABBREVIATIONS.split())
_SENTENCE_END = re.compile(
    rf"""([.!?।؟։።](?<!\b[A-Z]\.){_NOT_AFTER}["'”’“»«)\]]*) (?=["'“‘„«»¿¡(\[]*[^\Wa-zß-öø-ÿа-я])"""
)
_CJK_END = re.compile(r"([。！？][」』”]*) ?")
# Double quotation marks are not tokens: lists of titles and cited words are full of them.
_ENGLISH = regex.compile(r"""n't|\w+(?:(?:[-.]|'(?=[A-Z]))\w+)*[+#]*|'(?:s|ll|re|ve|d|m)\b|--+|[^\s"“”]""")
_OTHER = regex.compile(r"\w+(?:(?:[-·]|(?<=\w{3})(?<![qQ]u)')\w+)*|\S")


class Tokens(NamedTuple):
    """Token i is `forms[ids[i]]`, so whatever depends only on a form is worked out once."""

    forms: list[str]
    ids: Ints
    starts: Ints
    """Where each sentence starts, and the last one ends."""

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]]) -> "Tokens":
        return cls(*numbered(chain.from_iterable(sentences)), offsets(list(map(len, sentences))))


def numbered(items: Iterable[str]) -> tuple[list[str], Ints]:
    """The distinct items in order of first appearance, and each item's index among them."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, items), np.int64)
    return list(numbers), ids


def sentences(paragraph: str) -> list[str]:
    text = _SENTENCE_END.sub("\\1\n", " ".join(paragraph.split()))
    found = (text if text.isascii() else _CJK_END.sub("\\1\n", text)).splitlines()
    return [piece for sentence in found for piece in within_limit(sentence)]


def within_limit(sentence: str) -> list[str]:
    if len(sentence) < 2 * MAX_SENTENCE:
        return [sentence]
    words = sentence.split()
    return [" ".join(words[start : start + MAX_SENTENCE]) for start in range(0, len(words), MAX_SENTENCE)]


def tokens(text: str, english: bool = True) -> list[str]:
    """Words and punctuation. English clitics are split off as in the Penn Treebank."""
    text = text.replace("’", "'").replace("\xad", "").replace("\ufeff", "").replace("\u200b", " ")
    return _ENGLISH.findall(text.replace("n't", " n't")) if english else _OTHER.findall(text)


_chunk_tokens = lru_cache(maxsize=200_000)(tokens)


def tokenised(texts: Sequence[str], english: bool) -> Tokens:
    """Splitting at spaces is far quicker than the pattern, which then sees each distinct chunk once."""
    chunks = Tokens.of([text.split() for text in texts])
    inside = Tokens.of([[chunk] if chunk.isalpha() else _chunk_tokens(chunk, english) for chunk in chunks.forms])
    starts = offsets(np.diff(inside.starts)[chunks.ids])[chunks.starts]
    return Tokens(inside.forms, inside.ids[gather(inside.starts, chunks.ids)[1]], starts)
