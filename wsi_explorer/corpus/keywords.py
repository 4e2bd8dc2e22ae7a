"""Finding a word, which may be inflected, in a usage."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

import regex

from wsi_explorer.corpus.lemmas import library_lemma
from wsi_explorer.corpus.tagger import tagger
from wsi_explorer.corpus.usage_files import Usage
from wsi_explorer.graph.vocabulary import bare
from wsi_explorer.wordnet.taxonomy import taxonomy

WORD = regex.compile(r"\w+")
_ENGLISH_ENDINGS = regex.compile(r"(?:e?s|ed|ing)")


def lemma_of(word: str) -> str:
    """`bank` from `bank.n`, `bank#NN` or DWUG's `bank_nn`."""
    return regex.sub(r"_(nn|vb|jj)$", "", bare(word)).replace("_", " ")


@lru_cache(maxsize=200_000)
def is_form_of(form: str, lemma: str, language: str) -> bool:
    form, lemma = form.lower(), lemma.lower()
    if form == lemma or language != "en":
        return form == lemma or lemma in lemmas_of(form, language)
    if form[:1] != lemma[:1] and lemma not in ("be", "go"):
        return False
    stems = (lemma, lemma.removesuffix("e"), lemma + lemma[-1:], lemma.removesuffix("y") + "i")
    regular = any(form.startswith(stem) and _ENGLISH_ENDINGS.fullmatch(form, len(stem)) for stem in stems)
    return (regular and form not in taxonomy()) or lemma in lemmas_of(form, language)


@lru_cache(maxsize=50_000)
def lemmas_of(form: str, language: str) -> tuple[str, ...]:
    """Every lemma that a form might have, in lower case, itself first."""
    lower = form.lower()
    if language != "en":
        return tuple(dict.fromkeys((lower, *(library_lemma(each, language).lower() for each in (form, form.title())))))
    inflected = (tagger().lemma(lower, part) for part in ("verb", "adjective"))
    return tuple(dict.fromkeys((lower, *taxonomy().singulars(lower), *inflected)))


@lru_cache(maxsize=50_000)
def _parts(word: str) -> tuple[str, ...]:
    return tuple(WORD.findall(lemma_of(word).lower()))


def find_words(text: str, words: Iterable[str], language: str) -> list[tuple[int, int, str]]:
    """Where a text has any form of these words: each start and end, and the word. The longest match wins."""
    wanted = {_parts(word): word for word in reversed(list(words))}
    longest = max(map(len, wanted), default=0)
    tokens = list(WORD.finditer(text))
    forms = [token[0].lower() for token in tokens]
    found: list[tuple[int, int, str]] = []
    for first, token in enumerate(tokens):
        for last in reversed(range(first, min(first + longest, len(tokens)))):
            for lemma in lemmas_of(tokens[last][0], language):
                word = wanted.get((*forms[first:last], lemma))
                if word is not None and token.start() >= (found[-1][1] if found else 0):
                    found.append((token.start(), tokens[last].end(), word))
    return found


def concordance_word(usages: Sequence[Usage], language: str) -> str | None:
    """The word that some usages are all of, if they name one or mark forms of one."""
    if named := {usage.word for usage in usages if usage.word}:
        return named.pop() if len(named) == 1 else None
    forms = Counter(usage.keyword.lower() for usage in usages if usage.keyword)
    candidates = sorted(
        {lemma for form in forms for lemma in (form, library_lemma(form, language))}, key=lambda w: (len(w), w)
    )
    covered = {
        word: sum(n for form, n in forms.items() if is_form_of(form, word, language)) for word in candidates[:50]
    }
    best = max(covered, key=covered.__getitem__, default="")
    return best if best and covered[best] >= 0.9 * forms.total() else None


def may_hold(text: str, word: str, language: str) -> bool:
    """A quick look for a form of the word's first part."""
    first = (*_parts(word), "")[0]
    initial = re.escape(first[:1]) if language == "en" and first not in ("be", "go") else r"\w"
    return (
        any(is_form_of(form, first, language) for form in set(re.findall(rf"{initial}\w*", text.lower())))
        or first in text.lower()
    )


def with_keyword(usage: Usage, word: str, language: str) -> Usage:
    """The usage with the first form of the word as its keyword, unless it has one or there is none."""
    parts = WORD.findall(lemma_of(word))
    if usage.keyword or not parts:
        return usage
    tokens = list(WORD.finditer(usage.right))
    for run in zip(*(tokens[i:] for i in range(len(parts))), strict=False):
        if all(is_form_of(token[0], part, language) for token, part in zip(run, parts, strict=True)):
            start, end, text = run[0].start(), run[-1].end(), usage.right
            return usage._replace(left=usage.left + text[:start], keyword=text[start:end], right=text[end:])
    return usage
