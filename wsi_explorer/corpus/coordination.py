"""Finding lists of nouns by the pattern NP(, NP)*,?(CJC NP)+ (Hope 2014, section 9.1.4)."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from wsi_explorer.arrays import Ints, owners
from wsi_explorer.corpus.lemmas import noun_lemma
from wsi_explorer.corpus.tagger import Tagged, tagger
from wsi_explorer.corpus.tokens import tokens
from wsi_explorer.wordnet.taxonomy import taxonomy

MAX_LIST = 100

# One letter a token, so that the pattern is a regular expression. B is an adjective that can be a noun.
_LETTERS = {
    "DT": "D", "PRP$": "D", "CD": "M", "JJ": "A", "JJR": "A", "JJS": "A", "VBN": "A", "IN": "I",
    "NN": "N", "NNS": "S", "NNP": "P", "NNPS": "Q", "CC": "C", ",": ",", "-LRB-": "(", "-RRB-": ")",
}  # fmt: skip
_CONJUNCTIONS = {"and", "or", "nor", "&"}
_HAS_CONJUNCTION = re.compile(r" (?:and|or|nor|&) ")
_PHRASE = r"D?+M{0,3}+(?:[AB]{0,4}[NSPQ]{1,8}+|B(?![ABNSPQ]))"
# The second branch swallows a run with no conjunction, which would otherwise be tried from each comma.
_LIST = re.compile(rf"{_PHRASE}(?:,{_PHRASE})*+(?:,?C{_PHRASE})++|{_PHRASE}(?:,{_PHRASE}){{3,}}+")
_CONJUNCT = re.compile(r"(D?M*)([ABNSPQ]+)")
_PRONOUNS = frozenset(
    [
        "one",
        "other",
        "others",
        "another",
        "none",
        "nothing",
        "something",
        "anything",
        "everything",
        "someone",
        "anyone",
        "everyone",
        "nobody",
        "somebody",
        "anybody",
        "everybody",
        "more",
        "most",
        "much",
        "many",
        "few",
        "less",
        "least",
        "etc",
        "mr",
        "mrs",
        "ms",
        "dr",
        "messrs",
        "thou",
        "thee",
    ]
)


class Phrase(NamedTuple):
    """A conjunct's adjectives and nouns."""

    words: tuple[str, ...]
    letters: str
    bare: bool


def noun_lists(sentences: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """Each list's sentence, and its lemmas."""
    candidates = [i for i, sentence in enumerate(sentences) if _HAS_CONJUNCTION.search(sentence)]
    tagged = tagger().tag([tokens(sentences[i]) for i in candidates])
    letters, order = _letters(tagged)
    sentence = owners(tagged.starts)
    for found in _LIST.finditer(letters):
        if "C" not in found[0]:
            continue
        phrases = [
            Phrase(tuple(tagged.tokens[at] for at in order[slice(*part.span(2))]), part[2], not part[1])
            for part in _CONJUNCT.finditer(letters, *found.span())
        ]
        if _opens_sentence(letters, found):
            del phrases[0]
        lemmas = {lemma.lower(): lemma for lemma in _lemmas(phrases) if _is_word(lemma)}
        if 2 <= len(lemmas) <= MAX_LIST:
            yield candidates[sentence[order[found.start()]]], list(lemmas.values())


def _letters(tagged: Tagged) -> tuple[str, list[int]]:
    """The text as letters, with "|" before each sentence, and the token behind each letter."""
    letters = np.array([ord(_LETTERS.get(tag, "x")) for tag in tagger().tags], np.uint8)[tagged.tags]
    letters[(letters == ord("A")) & tagged.can_be_noun] = ord("B")
    for at in np.flatnonzero(letters == ord("C")).tolist():
        if tagged.tokens[at] not in _CONJUNCTIONS:
            letters[at] = ord("x")
    order = _asides_last(letters == ord("("), letters == ord(")"), tagged.starts)
    starts = tagged.starts[:-1]
    return np.insert(letters[order], starts, ord("|")).tobytes().decode(), np.insert(order, starts, 0).tolist()


def _asides_last(opens: np.ndarray, closes: np.ndarray, starts: Ints) -> Ints:
    """Move what is in brackets to the end of its sentence, so that it does not break a list."""
    sentence = owners(starts)
    before = np.cumsum(opens.astype(np.int64) - closes) - opens + closes
    inside = before - before[starts[:-1]][sentence] + opens > 0
    return np.argsort(2 * sentence + inside, kind="stable")


def _opens_sentence(letters: str, found: re.Match[str]) -> bool:
    """Whether the first phrase is the "France" of "In France, wine and cheese…"."""
    return letters.endswith("|I", 0, found.start()) and "," in found[0].partition("C")[0]


def _lemmas(phrases: list[Phrase]) -> list[str]:
    *earlier, last = phrases
    if earlier and last.bare and len(last.words) > 1:
        before = earlier[-1].letters
        if before == "B" and last.letters[0] in "AB":  # "red and blue flowers" does not join red to flower
            if last.letters[0] == "A":
                return [_head(phrase) for phrase in earlier if phrase.letters != "B"]
            last = Phrase(last.words[:1], "B", True)
        elif _shares_head(before, last):
            last = Phrase(last.words[:-1], last.letters[:-1], True)
    return [_head(phrase) for phrase in (*earlier, last)]


def _shares_head(before: str, last: Phrase) -> bool:
    """Whether the last noun belongs to every conjunct: "oak and pine forests", "Vaal and Orange rivers"."""
    if before[-1] == "P" and last.letters.endswith(("PS", "PQ", "PN", "BS")):
        return " ".join(last.words).lower() not in taxonomy()
    return before[-1] in "NB" and last.letters in ("NN", "NS", "BS") and " " not in _head(last)


@lru_cache(maxsize=200_000)
def _head(phrase: Phrase) -> str:
    """The longest compound that WordNet knows; failing that a whole name, or the last noun."""
    words, letters, _ = phrase
    plural = letters[-1] in "SQ"
    for start, joint in product(range(len(words) - 1), " -"):
        lemma = noun_lemma(joint.join(words[start:]), plural)
        if lemma.lower() in taxonomy():
            return lemma
    name = len(letters) - len(letters.rstrip("PQ"))
    return " ".join(words[-name:]) if name > 1 else noun_lemma(words[-1], plural)


def _is_word(lemma: str) -> bool:
    return lemma[0].isalpha() and (len(lemma) > 1 or lemma.isupper()) and lemma.lower() not in _PRONOUNS
