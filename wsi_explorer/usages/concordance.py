"""One word's usages, and their tokens."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Bools, Floats, Ints, offsets, owners
from wsi_explorer.corpus.analysis import of_text
from wsi_explorer.corpus.keywords import lemma_of
from wsi_explorer.corpus.lemmas import terms
from wsi_explorer.corpus.settings import BuildSettings
from wsi_explorer.corpus.tagsets import PARTS_OF_SPEECH
from wsi_explorer.corpus.tokens import numbered, tokenised
from wsi_explorer.corpus.usage_files import Usage
from wsi_explorer.errors import SettingsError, either, plural
from wsi_explorer.graph.cluster_lists import graph_of_sets
from wsi_explorer.graph.vocabulary import search_key, split_part_of_speech
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.memory import Memory

REACH = 60
"""The most words on either side of the keyword that are read."""


class Occurrences(NamedTuple):
    """Every token of every usage, end to end."""

    usage: Ints
    offset: Ints
    """From the keyword."""
    form: Ints
    """An index into `forms`, which are in lower case."""
    letter: Ints
    term: Ints
    """An index into `terms`, or -1 for a function word or a form of the target."""
    forms: list[str]
    terms: list[str]
    """Lemmas, with a suffix unless they are nouns: `lift#VERB`."""
    keyword: Ints
    """Where each usage's keyword is."""

    def having(self, letters: str) -> Bools:
        return np.isin(self.letter, list(letters.encode()))

    def by_usage(self, chosen: Bools, columns: Ints, weights: Floats | None = None) -> csr_array:
        """A row for each usage, with the weights of its chosen tokens added up in their columns."""
        values = np.ones(np.count_nonzero(chosen)) if weights is None else weights[chosen]
        shape = (len(self.keyword), columns.max(initial=0) + 1)
        return csr_array((values, (self.usage[chosen], columns[chosen])), shape=shape)


@dataclass(frozen=True, eq=False, repr=False)
class Concordance:
    word: str
    """As its file names it: `bank` or `bank.n`."""
    usages: Sequence[Usage]
    """Each has an id that no other has."""
    language: str = "en"
    name: str = ""
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.usages)

    def __repr__(self) -> str:
        return f"<Concordance {self.word!r}: {len(self):,} usages>"

    def __reduce__(self) -> tuple[object, ...]:
        return Concordance, (self.word, self.usages, self.language, self.name, self.notes)

    @cached_property
    def memory(self) -> Memory:
        return Memory(12)

    @property
    def lemma(self) -> str:
        return lemma_of(self.word)

    @cached_property
    def has_gold(self) -> bool:
        return any(usage.gold for usage in self.usages)

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(
            json.dumps([self.word, self.language, [(u.text, u.keyword, u.gold) for u in self.usages]]).encode()
        ).hexdigest()[:12]

    def sides(self, reach: int) -> list[tuple[str, str, str]]:
        """Each usage's keyword, between at most so many words. One with no keyword gets the lemma first."""
        return [
            (" ".join(u.left.split()[-reach:]), u.keyword or self.lemma, " ".join(u.right.split()[:reach]))
            for u in self.usages
        ]

    @cached_property
    def tokens(self) -> Occurrences:
        english, sides = self.language == "en", self.sides(REACH)
        # The keyword is one token, even where it has several words or is nothing but marks.
        texts = [f"{left} {'-'.join(keyword.split()).strip(chr(34)) or '_'} {right}" for left, keyword, right in sides]
        analysis = of_text(texts, english)
        starts = analysis.tokens.starts
        before = np.diff(tokenised([left for left, _, _ in sides], english).starts)
        keyword = np.minimum(starts[:-1] + before, starts[1:] - 1)
        usage = owners(starts)

        names, term = terms(analysis, BuildSettings(relation="sentence", language=self.language))
        own = {self.lemma.lower(), *(lemma_of(names[t]).lower() for t in set(term[keyword].tolist()) - {-1})}
        lowered, number = numbered(_lowered(name) if self.language == "en" else name for name in names)
        wanted = np.array([bool(name) and lemma_of(name).lower() not in own for name in names] + [False])
        term = np.where(wanted[term], np.append(number, -1)[term], -1)
        forms, form = numbered(form.lower() for form in analysis.tokens.forms)
        offset = np.arange(len(usage)) - keyword[usage]
        return Occurrences(usage, offset, form[analysis.tokens.ids], analysis.letters, term, forms, lowered, keyword)

    @cached_property
    def is_verb(self) -> bool:
        if tag := split_part_of_speech(self.word)[1] or ("v" if self.word.endswith("_vb") else ""):
            return tag.lower().startswith("v")
        return bool(self.tokens.having(PARTS_OF_SPEECH["verb"])[self.tokens.keyword].mean() > 0.5)

    def words_within(self, window: int, letters: str = "") -> csr_array:
        """Usages by terms: 1 where a content word is within so many words of the keyword."""
        tokens = self.tokens
        chosen = (tokens.term >= 0) & (np.abs(tokens.offset) <= window) & (tokens.having(letters) if letters else True)
        return tokens.by_usage(chosen, tokens.term).sign()

    def graph(self, sets: Sequence[Sequence[str]], name: str) -> WordGraph:
        """A graph that joins the words of each usage's set, and the target. The usages are its contexts."""
        sources = [usage.source or usage.id for usage in self.usages]
        graph = graph_of_sets([[self.lemma, *words] for words in sets], sources, "usage", name)
        assert graph.contexts is not None
        texts = [usage.text.encode(errors="replace") for usage in self.usages]
        text, starts = np.frombuffer(b"".join(texts), np.uint8), offsets(list(map(len, texts)))
        contexts = replace(graph.contexts, text=text, text_starts=starts)
        return replace(graph, contexts=contexts, focus=self.lemma, language=self.language)


def _lowered(name: str) -> str:
    word, mark, part = name.rpartition("#")
    return word.lower() + mark + part if word else name.lower()


def with_ids(word: str, usages: Sequence[Usage]) -> list[Usage]:
    """The usages' own ids if each has a different one; or else their numbers."""
    if all(usage.id for usage in usages) and max(Counter(usage.id for usage in usages).values()) == 1:
        return list(usages)
    return [usage._replace(id=f"{word}.{number}") for number, usage in enumerate(usages, 1)]


@dataclass(frozen=True, eq=False)
class Collection:
    """The concordances that came from one input."""

    name: str
    concordances: Sequence[Concordance]

    @cached_property
    def fingerprint(self) -> str:
        joined = "".join(each.fingerprint for each in self.concordances)
        return hashlib.sha256(joined.encode()).hexdigest()[:12] if self.concordances[1:] else joined

    @property
    def summary(self) -> str:
        words = plural(len(self.concordances), "word") if self.concordances[1:] else f"“{self.concordances[0].lemma}”"
        return f"{plural(sum(map(len, self.concordances)), 'usage')} of {words}"

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(note for each in self.concordances for note in each.notes)

    def __contains__(self, word: str) -> bool:
        return any(search_key(word) in (search_key(each.word), each.lemma.lower()) for each in self.concordances)

    def __getitem__(self, word: str) -> Concordance:
        if word not in self:
            raise SettingsError(f"{self.name} has no usages of “{word}”. It has {either(self.complete('', 6))}.")
        return max(self.concordances, key=lambda each: (each.word == word, word in Collection("", [each])))

    def complete(self, prefix: str, limit: int = 10) -> list[str]:
        return [each.word for each in self.concordances if each.word.lower().startswith(prefix.lower())][:limit]
