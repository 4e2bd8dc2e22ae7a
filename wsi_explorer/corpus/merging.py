"""The merge step of a build: parts become one vocabulary, exact counts and an index of contexts."""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from wsi_explorer import container
from wsi_explorer.arrays import Bools, Floats, Ints, firsts, offsets
from wsi_explorer.association import Extremes, Table, table_extremes, widest
from wsi_explorer.corpus.extraction import Part, Rows
from wsi_explorer.corpus.keywords import lemma_of
from wsi_explorer.corpus.lemmas import has_lemmatiser
from wsi_explorer.corpus.pairs import expected_pairs, pairs, word_sets
from wsi_explorer.corpus.settings import BuildSettings
from wsi_explorer.corpus.spill import KEYS_AT_ONCE, LongArray, Spill, Stored, Tally
from wsi_explorer.corpus.tokens import numbered
from wsi_explorer.parallel import on_threads
from wsi_explorer.wordnet.taxonomy import taxonomy

_LOWER_CASE_SHARE = 0.2


class _Shelved(NamedTuple):
    """A part on disk. Its words and sources have the whole corpus's numbers."""

    rows: list[Stored]
    source: Stored
    text: Stored
    text_lengths: Stored


class Counts(NamedTuple):
    words: list[str]
    totals: Floats
    indptr: Ints
    indices: LongArray
    counts: LongArray
    extremes: Extremes


class Merger:
    """Call `add` for each part, then `count`, then `contexts` if they are wanted."""

    def __init__(self, spill: Spill, settings: BuildSettings) -> None:
        self._spill, self._settings = spill, settings
        self._spellings: dict[str, int] = {}
        self._sources: dict[str, int] = {}
        self._parts: list[_Shelved] = []
        self._digests: list[Ints] = []
        self._fresh: list[Bools] = []
        self._vertex: Ints = np.empty(0, np.int32)
        """Each spelling's vertex, or -1."""
        self.found = self.repeated = 0

    def add(self, part: Part) -> None:
        words, sources = (
            np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int32)
            for numbers, names in ((self._spellings, part.spellings), (self._sources, part.sources))
        )
        put = self._spill.put
        rows = part.rows._replace(words=words[part.rows.words])
        self._parts.append(
            _Shelved(list(map(put, rows)), put(sources[part.source]), put(part.text), put(part.text_lengths))
        )
        self._digests.append(part.digests)

    def _rows(self, number: int) -> Rows:
        """A part's contexts, with each word as its vertex, and those of repeated sentences as -1."""
        rows = Rows(*map(self._spill.get, self._parts[number].rows))
        return rows._replace(words=np.where(self._fresh[number].repeat(rows.lengths), self._vertex[rows.words], -1))

    def _each_part(self) -> Iterator[Rows]:
        return map(self._rows, range(len(self._parts)))

    def count(self) -> Counts:
        self._mark_repeats()
        words, frequency = self._choose_words()
        expected = sum(expected_pairs(self._spill.get(part.rows[0]), self._settings) for part in self._parts)
        tally = Tally(self._spill, frequency, expected)

        def tally_part(number: int) -> Ints:
            totals = np.zeros(len(words), np.int64)
            for ends in pairs(self._rows(number), self._settings):
                tally.add(both := np.concatenate(ends), np.concatenate(ends[::-1]))
                totals += np.bincount(both, minlength=len(words))
            return totals

        totals = sum(on_threads(tally_part, range(len(self._parts))), np.zeros(len(words), np.int64))
        joined = totals > 0
        renumbered = np.where(joined, np.cumsum(joined) - 1, -1).astype(np.int32)
        self._vertex = np.append(renumbered, -1).astype(np.int32)[self._vertex]
        return self._matrix(
            tally, [w for w, kept in zip(words, joined, strict=True) if kept], totals[joined].astype(float), renumbered
        )

    def _mark_repeats(self) -> None:
        ends = np.cumsum(list(map(len, self._digests)))
        digests = np.concatenate(self._digests)
        self._digests.clear()
        order = np.argsort(digests, kind="stable")
        fresh = np.zeros(len(order), np.bool_)
        fresh[order] = firsts(digests[order])
        self._fresh = np.split(fresh, ends[:-1])
        self.found, self.repeated = int(fresh.sum()), int((~fresh).sum())

    def _choose_words(self) -> tuple[list[str], Ints]:
        """The vertices' names in order, and how often each occurs."""
        settings = self._settings
        self._vertex = np.arange(len(self._spellings), dtype=np.int32)
        counts = sum(np.bincount(rows.words + 1, minlength=len(self._vertex) + 1)[1:] for rows in self._each_part())
        names = list(self._spellings)
        if settings.english or not has_lemmatiser(settings.language or ""):
            names = _one_case(names, np.asarray(counts))
        words = sorted(set(names))
        number = {word: vertex for vertex, word in enumerate(words)}
        self._vertex = np.array([number[name] for name in names], np.int32)
        frequency = np.bincount(self._vertex, counts, len(words)).astype(np.int64)
        wanted = frequency >= settings.min_count
        if settings.min_unlisted > 1:
            wanted &= self._well_attested(words)
        self._vertex = np.where(wanted[self._vertex], self._vertex, -1).astype(np.int32)
        return words, frequency * wanted

    def _well_attested(self, words: list[str]) -> Bools:
        listed = np.array([lemma_of(word).lower() in taxonomy() or "#" in word[:-1] for word in words] + [True])
        seen = []
        for part, rows in zip(self._parts, self._each_part(), strict=True):
            keys = rows.words.astype(np.int64) << 32 | self._spill.get(part.source).repeat(rows.lengths)
            seen.append(np.unique(keys[~listed[rows.words]]))
        documents = np.bincount(np.unique(np.concatenate(seen)) >> 32, minlength=len(words))
        attested: Bools = listed[:-1] | (documents >= self._settings.min_unlisted)
        return attested

    def _matrix(self, tally: Tally, words: list[str], totals: Floats, renumbered: Ints) -> Counts:
        def finish(bucket: Callable[[], tuple[Ints, Ints, Ints]]) -> tuple[Ints, Ints, Ints, Extremes]:
            rows, columns, counts = bucket()
            rows, columns = renumbered[rows], renumbered[columns]
            once = rows < columns
            table = Table.of(counts[once], totals[rows[once]], totals[columns[once]], totals.sum())
            return np.bincount(rows, minlength=len(words)), columns, counts, table_extremes(table)

        degrees, extremes = np.zeros(len(words), np.int64), Extremes()
        indices, values = LongArray(self._spill, np.int32), LongArray(self._spill, np.uint32)
        for lengths, columns, counts, found in on_threads(finish, tally.buckets()):
            degrees += lengths
            indices.append(columns)
            values.append(counts)
            extremes = widest(extremes, found)
        return Counts(words, totals, offsets(degrees), indices, values, extremes)

    def contexts(self, size: int) -> tuple[container.Writable, container.Writable]:
        """The arrays of the index, and of the sentences, for the contexts that still have two words."""
        words, text = LongArray(self._spill, np.int32), LongArray(self._spill, np.uint8)
        lengths, sources, text_lengths, holders = [], [], [], np.zeros(size, np.int64)
        for part, (context, held) in zip(
            self._parts, on_threads(lambda i: word_sets(self._rows(i)), range(len(self._parts))), strict=True
        ):
            count = np.bincount(context, minlength=part.source.length)
            kept = count > 1
            words.append(held[kept[context]])
            holders += np.bincount(held[kept[context]], minlength=size)
            lengths.append(count[kept].astype(np.int32))
            sources.append(self._spill.get(part.source)[kept])
            if len(own := self._spill.get(part.text_lengths)):
                text.append(self._spill.get(part.text)[kept.repeat(own)])
                text_lengths.append(own[kept])
        used = np.zeros(len(self._sources), np.bool_)
        used[source := np.concatenate(sources)] = True
        index: dict[str, container.Array] = {
            "indptr": offsets(np.concatenate(lengths)),
            "words": words,
            "source": (np.cumsum(used, dtype=np.int32) - 1)[source],
            "source_names": container.pack_lines(" ".join(name.split()) for name in compress(self._sources, used)),
        }
        if words.shape[0] > KEYS_AT_ONCE:  # a smaller index is turned round in a moment when it is first used
            index |= {"holders_indptr": offsets(holders), "holders": self._holders(words, lengths, holders)}
        return index, {"text": text, "text_starts": offsets(np.concatenate(text_lengths))} if text_lengths else {}

    def _holders(self, words: LongArray, lengths: Sequence[Ints], counts: Ints) -> LongArray:
        """Each word's contexts."""
        tally, first = Tally(self._spill, counts, words.shape[0]), 0
        for held, own in zip(words.blocks(), lengths, strict=True):
            tally.add(held, np.arange(first, first := first + len(own)).repeat(own))
        holders = LongArray(self._spill, np.int32)
        for _, contexts, _ in on_threads(lambda bucket: bucket(), tally.buckets()):
            holders.append(contexts)
        return holders


def _one_case(spellings: list[str], counts: Ints) -> list[str]:
    """Make one vertex of "orange" and "Orange", as a dictionary makes one entry. A name keeps its capitals."""
    parts = (spelling.partition("#") for spelling in spellings)
    keys, key = numbered(word.lower() + mark + part for word, mark, part in parts)
    is_lower = np.array([spelling == keys[i] for spelling, i in zip(spellings, key.tolist(), strict=True)])
    is_common = np.bincount(key, counts * is_lower) > _LOWER_CASE_SHARE * np.bincount(key, counts)
    most = np.zeros(len(keys), np.int64)
    np.maximum.at(most, key, counts)
    commonest = np.flatnonzero((counts == most[key]) & ~is_common[key]).tolist()
    for i in sorted(commonest, key=spellings.__getitem__, reverse=True):
        keys[key[i]] = spellings[i]
    return [keys[i] for i in key.tolist()]
