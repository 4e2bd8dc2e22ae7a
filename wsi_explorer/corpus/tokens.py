"""Splitting text into sentences and tokens."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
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
_ENGLISH = regex.compile(r"""n't|\w+(?:(?:[-.]|'(?=[A-Z]))\w+)*[+#]*|'(?:s|ll|re|ve|d|m)\b|--+|[^\s"“”]|\n""")
_OTHER = regex.compile(r"\w+(?:(?:[-·]|(?<=\w{3})(?<![qQ]u)')\w+)*|\S|\n")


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
    text = _SENTENCE_END.sub(_break_after, " ".join(paragraph.split()))
    found = (text if text.isascii() else _CJK_END.sub(_break_after, text)).splitlines()
    return [piece for sentence in found for piece in within_limit(sentence)]


def _break_after(found: re.Match[str]) -> str:
    return found[1] + "\n"


def within_limit(sentence: str) -> list[str]:
    if len(sentence) < 2 * MAX_SENTENCE:
        return [sentence]
    words = sentence.split()
    return [" ".join(words[start : start + MAX_SENTENCE]) for start in range(0, len(words), MAX_SENTENCE)]


def tokenised(texts: Sequence[str], english: bool) -> Tokens:
    """Words and punctuation. English clitics are split off as in the Penn Treebank.

    Splitting at spaces is far quicker than the pattern, which then sees each distinct chunk once.
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    chunked = pc.utf8_split_whitespace(pa.array(texts, pa.large_string()))
    chunks = chunked.values.dictionary_encode()
    plain = pc.utf8_is_alpha(chunks.dictionary)
    rest = "".join(f"{chunk}\n" for chunk in chunks.dictionary.filter(pc.invert(plain)).to_pylist())
    pieces = pa.array(_pieces(rest, english), pa.large_string())
    is_break = np.asarray(pc.equal(pieces, "\n"))
    forms = pa.concat_arrays([chunks.dictionary.filter(plain), pieces.filter(~is_break)]).dictionary_encode()

    is_plain = np.asarray(plain)
    lengths = np.append(np.ones(is_plain.sum(), np.int64), np.diff(np.flatnonzero(is_break), prepend=-1) - 1)
    row = np.argsort(np.argsort(~is_plain, kind="stable"))[np.asarray(chunks.indices)]
    ids = np.asarray(forms.indices, np.int64)[gather(offsets(lengths), row)[1]]
    return Tokens(forms.dictionary.to_pylist(), ids, offsets(lengths[row])[np.asarray(chunked.offsets)])


def _pieces(lines: str, english: bool) -> list[str]:
    """The tokens, and the line breaks between them."""
    text = lines.replace("’", "'").replace("\xad", "").replace("\ufeff", "").replace("\u200b", " ")
    return _ENGLISH.findall(text.replace("n't", " n't")) if english else _OTHER.findall(text)
