"""The wordnet for a graph's language. Any of `wn`'s lexicons will do, through the Interlingual Index."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from wsi_explorer.arrays import Bools, Ints, flatten, ranks
from wsi_explorer.graph.vocabulary import bare, may_be_noun
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.wordnet.taxonomy import Taxonomy, taxonomy

FIRST_ILI = 35545
"""The Interlingual Index numbers WordNet 3.0's nouns in order of offset, starting here."""
_LANGUAGE_SAMPLE = 300


def installed_wordnets(language: str | None = None) -> Any:
    """The lexicons that the user has given to `wn`, or None."""
    if not find_spec("wn"):
        return None
    import wn

    wn.config.allow_multithreading = True
    try:
        return (
            wn.Wordnet(lang=language, expand="")
            if wn.config.database_path.exists() and wn.lexicons(lang=language)
            else None
        )
    except wn.Error:  # a database from another version of wn is no reason to stop
        return None


class OtherLanguage(Taxonomy):
    """Another language's words on WordNet's hierarchy. With no lexicon it knows no word."""

    def __init__(self, lexicon: Any) -> None:
        vars(self).update(vars(taxonomy()))
        self._lexicon = lexicon
        self._senses = lru_cache(50_000)(self._look_up)
        self._words = lru_cache(50_000)(self._name)

    def _look_up(self, word: str) -> Ints:
        form = bare(word).replace("_", " ")
        synsets = self._lexicon.synsets(form, pos="n") if self._lexicon and may_be_noun(word) else ()
        numbers = (int(synset.ili[1:]) - FIRST_ILI for synset in synsets if (synset.ili or "")[1:].isdecimal())
        return np.array([number for number in dict.fromkeys(numbers) if 0 <= number < len(self)], np.int64)

    def _name(self, synset: int) -> list[str]:
        found = self._lexicon.synsets(ili=f"i{FIRST_ILI + synset}") if self._lexicon else ()
        return [str(lemma) for each in found for lemma in each.lemmas()]

    def senses(self, word: str) -> Ints:
        return self._senses(word)

    def _senses_of(self, words: Sequence[str]) -> tuple[Ints, Ints, Ints]:
        word, sense = flatten([self._senses(each) for each in words])
        return word, sense, ranks(word)

    def lemmas(self, synset: int) -> list[str]:
        return self._words(synset)

    def named(self, synsets: Ints) -> Bools:
        return np.array([bool(self._words(synset)) for synset in synsets.tolist()], np.bool_)


def wordnet_for(graph: WordGraph, word: str = "") -> Taxonomy:
    """The wordnet to label a word's senses with. It is an empty one for a verb, or a language that has none."""
    if not may_be_noun(word):
        return OtherLanguage(None)

    def choose() -> Taxonomy:
        if graph.language == "en" or (graph.language is None and _looks_english(graph)):
            return taxonomy()
        return OtherLanguage(graph.language and installed_wordnets(graph.language))

    return graph.memory.recall("wordnet", choose)


def _looks_english(graph: WordGraph) -> bool:
    """Whether WordNet knows enough of the commonest words to rule out look-alikes."""
    commonest = graph.words.take(np.argsort(-graph.totals, kind="stable")[:_LANGUAGE_SAMPLE])
    nouns = [word for word in commonest if may_be_noun(word) and len(word) > 2]
    return 2 * sum(taxonomy().entry(word) >= 0 for word in nouns) > len(nouns)
