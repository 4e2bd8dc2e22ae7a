"""Finding lists: by the pattern NP(, NP)*,?(CJC NP)+ (Hope 2014, section 9.1.4), or by a parse's `conj` links."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from wsi_explorer.arrays import Bools, Ints, groups, owners
from wsi_explorer.corpus.analysis import Analysis
from wsi_explorer.corpus.lemmas import is_word, noun_lemma, stop_words, terms
from wsi_explorer.corpus.settings import BuildSettings
from wsi_explorer.graph.vocabulary import split_part_of_speech
from wsi_explorer.wordnet.taxonomy import taxonomy

MAX_LIST = 100
HAS_CONJUNCTION = re.compile(r" (?:and|or|nor|&) ")

_PHRASE = r"D?+M{0,3}+(?:[ABE]{0,4}[NSPQ]{1,8}+|B(?![ABENSPQ]))"
_CONJUNCT = re.compile(r"(D?M*)([ABENSPQ]+)")
_SINGLE_WORDS = {"verb": "[VE]", "adjective": "[AB]", "adverb": "R"}


def _pattern(item: str) -> re.Pattern[str]:
    """The second branch swallows a run with no conjunction, which would otherwise be tried from each comma."""
    return re.compile(rf"{item}(?:,{item})*+(?:,?C{item})++|{item}(?:,{item}){{3,}}+")


class Phrase(NamedTuple):
    """A conjunct's adjectives and nouns."""

    words: tuple[str, ...]
    letters: str
    bare: bool


def word_lists(analysis: Analysis, settings: BuildSettings) -> Iterator[tuple[int, list[str]]]:
    """Each list's sentence, and the names of its vertices."""
    sentence = owners(analysis.tokens.starts)
    for token, words in (_by_pattern if analysis.heads is None else _by_parse)(analysis, settings):
        distinct = list({word.lower(): word for word in words}.values())
        if 2 <= len(distinct) <= MAX_LIST:
            yield int(sentence[token]), distinct


def _by_parse(analysis: Analysis, settings: BuildSettings) -> Iterator[tuple[int, list[str]]]:
    """A list is the conjuncts of one head that have the same part of speech."""
    assert analysis.heads is not None and analysis.conjuncts is not None
    names, ids = terms(analysis, settings)
    first = np.where(analysis.conjuncts & (analysis.heads >= 0), analysis.heads, np.arange(len(ids)))
    for _ in range(7):  # some parsers hang each conjunct from the one before
        first = first[first]
    for members in groups(np.where((ids >= 0) & (np.bincount(first, minlength=len(ids))[first] > 1), first, -1)):
        words = [names[i] for i in ids[members]]
        for part in sorted({split_part_of_speech(word)[1] for word in words}):
            yield int(members[0]), [word for word in words if split_part_of_speech(word)[1] == part]


def _by_pattern(analysis: Analysis, settings: BuildSettings) -> Iterator[tuple[int, list[str]]]:
    letters, order = _letters(analysis, settings.english)
    forms, ids = analysis.tokens.forms, analysis.tokens.ids[order].tolist() if len(analysis.letters) else []
    stopped = stop_words(settings.stop_words, settings.language)
    for part in settings.parts_of_speech:
        lists = (found for found in _pattern(_SINGLE_WORDS.get(part, _PHRASE)).finditer(letters) if "C" in found[0])
        if part != "noun":
            names, term = terms(analysis, settings)
            for found in lists:
                yield order[found.start()], [names[i] for i in term[order[slice(*found.span())]] if i >= 0]
            continue
        for found in lists:
            phrases = [
                Phrase(tuple(forms[i] for i in ids[slice(*each.span(2))]), each[2].replace("E", "A"), not each[1])
                for each in _CONJUNCT.finditer(letters, *found.span())
            ][_opens_sentence(letters, found) :]
            lemmas = _lemmas(phrases) if settings.english else [phrase.words[-1] for phrase in phrases]
            yield order[found.start()], [lemma for lemma in lemmas if is_word(lemma, stopped)]


def _letters(analysis: Analysis, english: bool) -> tuple[str, Ints]:
    """The text as letters, with "|" before each sentence, and the token behind each letter."""
    forms, ids, starts = analysis.tokens
    letters = analysis.letters.copy()
    if english:  # "but" joins clauses, not lists
        joins = np.array([bool(HAS_CONJUNCTION.fullmatch(f" {form} ")) for form in forms], np.bool_)[ids]
        letters[analysis.having("C") & ~joins] = ord("x")
    order = _asides_last(analysis.having("("), analysis.having(")"), starts)
    return np.insert(letters[order], starts[:-1], ord("|")).tobytes().decode(), np.insert(order, starts[:-1], 0)


def _asides_last(opens: Bools, closes: Bools, starts: Ints) -> Ints:
    """Move what is in brackets to the end of its sentence, so that it does not break a list."""
    sentence = owners(starts)
    before = np.cumsum(opens.astype(np.int64) - closes) - opens + closes
    inside = before - before[starts[sentence]] + opens > 0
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
