"""Lemmas, and the vertex that each token stands for."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from wsi_explorer.arrays import Ints
from wsi_explorer.corpus.analysis import Analysis
from wsi_explorer.corpus.settings import BuildSettings
from wsi_explorer.corpus.tagger import tagger
from wsi_explorer.corpus.tagsets import PARTS_OF_SPEECH, SUFFIXES
from wsi_explorer.errors import SettingsError
from wsi_explorer.wordnet.taxonomy import taxonomy

MAX_WORD = 100
_LEAST_FAMILIAR = 0.75

# The tagger sets most function words apart. These are the ones that it calls nouns, verbs and so on.
_ENGLISH_STOP_WORDS = (
    "one other others another none nothing something anything everything someone anyone everyone nobody somebody "
    "anybody everybody more most much many few less least etc mr mrs ms dr messrs thou thee "
    "be have do such same own several not n't also so very too then just only"
)
_PART_OF_SPEECH = {letter: name for name, letters in PARTS_OF_SPEECH.items() for letter in letters}


def noun_lemma(form: str, plural: bool) -> str:
    """`plural` is the tagger's opinion. Names like "Mars" and words like "shorts" stay as they are."""
    nouns, key = taxonomy(), form.lower()
    if key in nouns and (not plural or key in tagger().plural_only):
        return form
    singulars = nouns.singulars(key)
    if form.rpartition(" ")[2][:1].isupper():
        is_name = key in nouns and all(map(nouns.is_instance, nouns.senses(key)))
        is_people = any(nouns.is_capitalised(singular) for singular in singulars)
        in_a_title = key not in nouns and tagger().is_usually_lower(form)  # the "Mice" of "Of Mice and Men"
        if not (plural or in_a_title) or (is_name and not is_people):
            return form
    if singulars:
        shared = max(n for n in range(len(key) + 1) if singulars[0].startswith(key[:n]))
        return form[:shared] + singulars[0][shared:]
    if plural and key not in nouns and form.islower() and key.endswith("s") and not key.endswith(("ss", "us", "is")):
        return form[:-3] + "y" if key.endswith("ies") else form[: -2 if key.endswith(("xes", "shes", "sses")) else -1]
    return form


@lru_cache(maxsize=200_000)
def library_lemma(form: str, language: str) -> str:
    """The lemma in simplemma's dictionary, or the form itself if it lacks the form or the language."""
    import simplemma

    return str(simplemma.lemmatize(form, language)) if has_lemmatiser(language) else form


@cache
def has_lemmatiser(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language in SUPPORTED_LANGUAGES


@cache
def stop_words(given: str | None, language: str | None) -> frozenset[str]:
    if given is not None:
        return frozenset(() if given == "none" else (word.strip().lower() for word in given.split(",")))
    if language in (None, "en"):
        return frozenset(_ENGLISH_STOP_WORDS.split())
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(language))


@cache
def stop_list(language: str) -> frozenset[str]:
    """Function words, for text that has no tags to tell them by."""
    if language != "en":
        return stop_words(None, language)
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    # scikit-learn's list has some everyday nouns and verbs.
    content = (
        "amount back bill bottom call cry detail empty fill find fire front full give interest mill mine move name"
    )
    content += " part put serious show side system take thick thin top"
    return frozenset(ENGLISH_STOP_WORDS.difference(content.split()) | {"n't", "did", "does", "said", "just"})


def check_language(sample: Sequence[str], language: str | None) -> None:
    """Text is taken to be English unless the user says otherwise, so stop if it plainly is not."""
    words = [word for text in sample for word in text.split()[:200] if word.isalpha() and not word[0].isupper()]
    if language is None and len(words) >= 20 and sum(map(tagger().knows, words)) < _LEAST_FAMILIAR * len(words):
        raise SettingsError("The text does not look like English. Give its language, such as de or fr.")


def is_word(lemma: str, stopped: frozenset[str]) -> bool:
    """A lone Latin letter is a word only as a capital, like the language C."""
    lone = len(lemma) == 1 and lemma.isascii() and lemma.islower()
    return lemma[:1].isalpha() and not lone and len(lemma) <= MAX_WORD and lemma.lower() not in stopped


def terms(analysis: Analysis, settings: BuildSettings, unstopped: str = "") -> tuple[list[str], Ints]:
    """The names of vertices, and each token's index among them, or -1 for one that is left out.

    A noun is its lemma. Another part of speech carries a suffix, as in `run#VERB`.
    """
    wanted = analysis.having("".join(PARTS_OF_SPEECH[name] for name in settings.parts_of_speech) + "W")
    keys = analysis.tokens.ids[wanted] * 128 + analysis.letters[wanted]
    used = np.zeros(128 * len(analysis.tokens.forms), np.bool_)
    used[keys] = True
    distinct = np.flatnonzero(used)
    stopped = stop_words(settings.stop_words, settings.language) - {unstopped}
    language = None if analysis.lemmatised else settings.language or "en"
    names = [_term(analysis.tokens.forms[key // 128], chr(key % 128), language, stopped) for key in distinct.tolist()]
    index = np.zeros(len(used), np.int32)
    index[distinct] = np.where(list(map(bool, names)), np.arange(len(names)), -1)
    found = np.full(len(wanted), -1, np.int32)
    found[wanted] = index[keys]
    return names, found


@lru_cache(maxsize=300_000)
def _term(form: str, letter: str, language: str | None, stopped: frozenset[str]) -> str:
    """`language` is None where the form is a lemma already."""
    part = _PART_OF_SPEECH[letter]
    if language is None:
        lemma = form
    elif language != "en":
        lemma = library_lemma(form, language)
    else:
        lemma = noun_lemma(form, letter in "SQ") if part == "noun" else tagger().lemma(form, part)
    return lemma + SUFFIXES.get(part, "") if is_word(lemma, stopped) and form.lower() not in stopped else ""
