"""The map step of a build: a batch of passages becomes contexts, each a row of words."""

import hashlib
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsi_explorer.arrays import Bools, Ints, offsets, owners
from wsi_explorer.corpus import analysis as analyses
from wsi_explorer.corpus.analysis import Analysis
from wsi_explorer.corpus.coordination import HAS_CONJUNCTION, word_lists
from wsi_explorer.corpus.documents import Passage
from wsi_explorer.corpus.keywords import is_form_of, lemma_of
from wsi_explorer.corpus.lemmas import terms
from wsi_explorer.corpus.settings import BuildSettings
from wsi_explorer.corpus.tagged_files import Tagged
from wsi_explorer.corpus.tagsets import PUNCTUATION
from wsi_explorer.corpus.tokens import Tokens, numbered, sentences, tokenised, within_limit
from wsi_explorer.corpus.usage_files import Usage
from wsi_explorer.errors import SettingsError


class Rows(NamedTuple):
    """Contexts, lying end to end."""

    lengths: Ints
    words: Ints
    positions: Ints
    """Each word's place among its sentence's words, where the relation needs it."""
    heads: Ints
    """The position of each word's head, or -1, for the dependency relation."""


class Part(NamedTuple):
    spellings: list[str]
    sources: list[str]
    rows: Rows
    source: Ints
    digests: Ints
    """Of each context, so that a repeated sentence counts once."""
    text: NDArray[np.uint8]
    text_lengths: Ints
    size: int
    """The batch's length in words."""


def extract(settings: BuildSettings, batch: Sequence[Passage]) -> Part:
    """The passages must be all tagged or all untagged."""
    names, texts, analysis, size = _analysed(settings, batch)
    target = lemma_of(settings.target or "")
    if settings.relation == "coordination":
        lists = list(word_lists(analysis, settings))
        sentence: Ints = np.array([number for number, _ in lists], np.int64)
        spellings, words = numbered(word for _, words in lists for word in words)
        nothing = np.empty(0, np.int16)
        rows = Rows(np.array([len(words) for _, words in lists], np.int32), words.astype(np.int32), nothing, nothing)
        salts = [" ".join(words) for _, words in lists]
    else:
        spellings, sentence, rows = _sentence_rows(analysis, settings, target.lower())
        salts = [""] * len(sentence)

    encoded = [texts[number].encode(errors="replace") for number in sentence.tolist()]
    digests = (
        hashlib.blake2b(text + salt.encode(), digest_size=8).digest() for text, salt in zip(encoded, salts, strict=True)
    )
    sources, source = numbered(names[number] for number in sentence.tolist())
    kept = encoded if settings.contexts == "sentences" else []
    return Part(
        spellings, sources, rows, source, np.frombuffer(b"".join(digests), np.int64),
        np.frombuffer(b"".join(kept), np.uint8), np.array(list(map(len, kept)), np.int32), size,
    )  # fmt: skip


def _analysed(settings: BuildSettings, batch: Sequence[Passage]) -> tuple[list[str], list[str], Analysis, int]:
    """The sources, texts and analysis of the sentences that matter, and the batch's length in words."""
    tagged = [passage for passage in batch if isinstance(passage, Tagged)]
    found = [(passage.source, text) for passage in batch for text in _sentences(passage)]
    size = sum(text.count(" ") + 1 for _, text in found)
    wanted = [True] * len(found)
    if settings.relation == "coordination" and not tagged:
        wanted = [bool(HAS_CONJUNCTION.search(text)) for _, text in found]
    if settings.target:
        lemmas = [sentence.lemmas for sentence in tagged]
        holds = _hold_target([text for _, text in found], lemmas, settings)
        wanted = (holds & np.array(wanted, np.bool_)).tolist()
    names, texts = ([each[i] for each in compress(found, wanted)] for i in (0, 1))
    if tagged:
        analysis = analyses.of_tagged(list(compress(tagged, wanted)))
    elif settings.relation == "dependency":
        analysis = analyses.of_tagged(analyses.parsed(texts, settings.parser))
    else:
        analysis = analyses.of_text(texts, settings.english)
    return names, texts, analysis, size


def _sentences(passage: Passage) -> list[str]:
    """A usage is one context, however many sentences it has."""
    if isinstance(passage, Tagged):
        return [passage.text]
    is_usage = isinstance(passage, Usage) and bool(passage.keyword or passage.word)
    return within_limit(passage.text) if is_usage else sentences(passage.text)


def _hold_target(texts: list[str], lemmas: list[Sequence[str]], settings: BuildSettings) -> Bools:
    target = lemma_of(settings.target or "")
    if " " in target:
        return np.array([target.lower() in text.lower() for text in texts], np.bool_)
    tokens = Tokens.of(lemmas) if lemmas else tokenised(texts, settings.english)
    is_target = np.array([is_form_of(form, target, settings.language or "en") for form in tokens.forms], np.bool_)
    return np.bincount(owners(tokens.starts), is_target[tokens.ids], len(texts)) > 0


def _sentence_rows(analysis: Analysis, settings: BuildSettings, target: str) -> tuple[list[str], Ints, Rows]:
    """Each sentence with two words or more that are kept, and those words."""
    spellings, words = terms(analysis, settings, target)
    if target:  # every form of the target is one vertex, whatever the tagger made of it
        forms = analysis.tokens.forms
        is_target = np.array([is_form_of(form, target, settings.language or "en") for form in forms], np.bool_)
        words[is_target[analysis.tokens.ids]] = len(spellings)
        spellings.append(lemma_of(settings.target or ""))
    starts = analysis.tokens.starts
    sentence = owners(starts)
    before = offsets((~analysis.having(PUNCTUATION)).astype(np.int64))
    positions = (before[:-1] - before[starts[sentence]]).astype(np.int32)
    lengths = np.bincount(sentence[words >= 0], minlength=len(starts) - 1)
    kept = (words >= 0) & (lengths[sentence] > 1)
    heads = nothing = np.empty(0, np.int32)
    if settings.relation == "dependency" and kept.any():
        if analysis.heads is None:
            raise SettingsError("The dependency relation needs a parse, and this text is only tagged. Try window.")
        heads = np.where((analysis.heads >= 0) & kept[analysis.heads], positions[analysis.heads], -1)[kept]
    rows = Rows(
        lengths[lengths > 1].astype(np.int32),
        words[kept],
        nothing if settings.relation == "sentence" else positions[kept],
        heads,
    )
    return spellings, np.flatnonzero(lengths > 1), rows
