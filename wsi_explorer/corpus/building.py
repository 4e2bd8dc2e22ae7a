"""Building a graph from a corpus: each file is read on its own, then the parts are merged."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, triu

from wsi_explorer import container
from wsi_explorer.arrays import Ints, gather, offsets
from wsi_explorer.association import find_extremes
from wsi_explorer.corpus.coordination import noun_lists
from wsi_explorer.corpus.documents import CorpusFile, corpus_files, paragraphs
from wsi_explorer.corpus.tokens import sentences
from wsi_explorer.errors import FileError, plural
from wsi_explorer.files import StrPath
from wsi_explorer.graph.contexts import Contexts
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.options import option
from wsi_explorer.parallel import Progress, parallel_map
from wsi_explorer.wordnet.taxonomy import taxonomy

_SENTENCES_AT_ONCE = 20_000
_PARALLEL_BYTES = 4_000_000
_LOWER_CASE_SHARE = 0.2


@dataclass(frozen=True)
class BuildSettings:
    relation: str = option(
        "coordination", "Relation", "What joins two words: coordination is a list of nouns.", choices=("coordination",)
    )
    language: str = option("en", "Language", "The language of the text.", choices=("en",))
    min_count: int = option(1, "Minimum count", "Leave out words in fewer lists than this.", 1)
    min_unlisted: int = option(
        1,
        "Minimum count outside WordNet",
        "Leave out words that WordNet lacks and that are in fewer documents than this.",
        1,
    )
    encoding: str = option("utf-8", "Encoding", "The encoding of text files that have no byte-order mark.")


class Part(NamedTuple):
    """The lists found in one file."""

    spellings: list[str]
    sources: list[str]
    lengths: Ints
    words: Ints
    source: Ints
    digests: Ints
    """Of each list and its sentence, so that a repeated sentence counts once."""
    size: int
    """The file's length in words."""


def build_graph(
    inputs: Iterable[StrPath], name: str, settings: BuildSettings, progress: Progress | None = None
) -> WordGraph:
    files = sorted(corpus_files(inputs), key=lambda file: file.name)
    large = sum(file.path.stat().st_size for file in files) > _PARALLEL_BYTES
    parts = parallel_map(_read, [(file, settings) for file in files], -1 if large else 1, progress)
    graph = _merge(list(parts), name, settings)
    find_extremes(graph)
    return graph


def _read(file: CorpusFile, settings: BuildSettings) -> Part:
    spellings: dict[str, int] = {}
    sources: dict[str, int] = {}
    lengths, source, words, digests, size = [], [], list[int](), [], 0
    for batch in _batches(file, settings):
        names, texts = zip(*batch, strict=True)
        size += sum(text.count(" ") + 1 for text in texts)
        for sentence, lemmas in noun_lists(texts):
            lengths.append(len(lemmas))
            source.append(sources.setdefault(names[sentence], len(sources)))
            words += [spellings.setdefault(lemma, len(spellings)) for lemma in lemmas]
            digests.append(hashlib.blake2b(" ".join((texts[sentence], *lemmas)).encode(), digest_size=8).digest())
    return Part(
        list(spellings),
        list(sources),
        np.array(lengths, np.int32),
        np.array(words, np.int32),
        np.array(source, np.int32),
        np.frombuffer(b"".join(digests), np.int64),
        size,
    )


def _batches(file: CorpusFile, settings: BuildSettings) -> Iterator[list[tuple[str, str]]]:
    found = (
        (source, text) for source, paragraph in paragraphs(file, settings.encoding) for text in sentences(paragraph)
    )
    while batch := list(islice(found, _SENTENCES_AT_ONCE)):
        yield batch


def _merge(parts: list[Part], name: str, settings: BuildSettings) -> WordGraph:
    spellings, words = _renumber([(part.spellings, part.words) for part in parts])
    sources, source = _renumber([(part.sources, part.source) for part in parts])
    indptr = offsets(np.concatenate([part.lengths for part in parts]))
    first_seen = np.sort(np.unique(np.concatenate([part.digests for part in parts]), return_index=True)[1])
    context, at = gather(indptr, first_seen)
    source = source[first_seen]
    lemmas, words = _fold_case(spellings, words[at])

    documents = np.bincount(
        np.unique(words * len(sources) + source[context]) // max(1, len(sources)), minlength=len(lemmas)
    )
    listed = np.array([lemma.lower() in taxonomy() for lemma in lemmas], np.bool_)
    wanted = (np.bincount(words, minlength=len(lemmas)) >= settings.min_count) & (
        listed | (documents >= settings.min_unlisted)
    )
    kept = wanted[words]
    kept &= np.bincount(context[kept], minlength=len(source))[context] > 1
    size = sum(part.size for part in parts)
    if not kept.any():
        raise FileError(
            f"No lists of nouns, such as “apples, pears and plums”, were found in {plural(size, 'word')}. "
            "Give more English text, or lower the minimum counts."
        )
    used_words, words = np.unique(words[kept], return_inverse=True)
    used_contexts, lengths = np.unique(context[kept], return_counts=True)
    used_sources, source = np.unique(source[used_contexts], return_inverse=True)
    contexts = Contexts(
        offsets(lengths),
        words.astype(np.int32),
        source.astype(np.int32),
        container.pack_lines(" ".join(sources[i].split()) for i in used_sources),
        "list",
    )
    notes = (
        f"Read {plural(size, 'word')} in {plural(len(parts), 'file')}.",
        f"Found {plural(len(contexts), 'list')} of nouns in {plural(len(used_sources), 'document')}.",
        f"Skipped {plural(len(indptr) - 1 - len(first_seen), 'list')} in repeated sentences.",
    )
    return WordGraph.from_matrix(
        [lemmas[i] for i in used_words], _pair_counts(contexts), name=name, counted=True,
        language=settings.language, contexts=contexts, notes=notes,
    )  # fmt: skip


def _renumber(numbered: Sequence[tuple[list[str], Ints]]) -> tuple[list[str], Ints]:
    """Join parts that each number their own names."""
    names = sorted({name for own, _ in numbered for name in own})
    ids = {name: i for i, name in enumerate(names)}
    return names, np.concatenate([np.array([ids[name] for name in own], np.int64)[used] for own, used in numbered])


def _fold_case(spellings: list[str], words: Ints) -> tuple[list[str], Ints]:
    """Make one vertex of "orange" and "Orange", as a dictionary makes one entry. A name keeps its capitals."""
    variants: dict[str, Counter[str]] = {}
    for spelling, count in zip(spellings, np.bincount(words, minlength=len(spellings)).tolist(), strict=True):
        variants.setdefault(spelling.lower(), Counter())[spelling] = count
    chosen = {
        key: key if counts[key] > _LOWER_CASE_SHARE * counts.total() else counts.most_common(1)[0][0]
        for key, counts in variants.items()
    }
    return _renumber([([chosen[spelling.lower()] for spelling in spellings], words)])


def _pair_counts(contexts: Contexts) -> csr_array:
    incidence = csr_array((np.ones(len(contexts.words), np.int32), contexts.words, contexts.indptr))
    upper = triu(incidence.T @ incidence, 1)
    return csr_array(upper + upper.T)
