"""The shared nearest neighbours systems (Hope 2014, section 10.3.1)."""

import os
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from wsi_explorer.arrays import Ints, shared_rows
from wsi_explorer.association import Table, llr
from wsi_explorer.corpus.analysis import spacy_model
from wsi_explorer.corpus.settings import BuildSettings
from wsi_explorer.corpus.tagsets import PUNCTUATION
from wsi_explorer.corpus.tokens import numbered
from wsi_explorer.network import Network, symmetric
from wsi_explorer.options import option
from wsi_explorer.usages.base import Found, Method, Run, of_usages
from wsi_explorer.usages.concordance import REACH, Concordance
from wsi_explorer.usages.similarity import most_similar

_MOST_EDGES = 2_000_000


@dataclass(frozen=True)
class Parameters:
    window: int = option(1, "Window", "How many words on either side of the keyword are read.", 1, 15)
    significance: float = option(3.84, "Least LLR", "A word's feature counts if it is this significant.", 0, 15.13)
    function_words: bool = option(False, "Function words", "Count words such as “the” and “of” in the window too.")


@dataclass(frozen=True)
class ParsedParameters(Parameters):
    parser: str | None = option(None, "Parser", "The spaCy model, by name or folder.", private=True)


def snn(concordance: Concordance, params: Parameters, run: Run) -> Found:
    """Two usages are as similar as the number of significant features that their words share."""
    matrix = concordance.memory.recall(params, lambda: _similarities(concordance, params))
    return of_usages(run.cluster(Network.of(matrix)), len(concordance))


def _similarities(concordance: Concordance, params: Parameters) -> csr_array:
    tokens = concordance.tokens
    is_word = (~tokens.having(PUNCTUATION) if params.function_words else tokens.term >= 0) | (tokens.offset == 0)
    counted = np.cumsum(is_word)
    at = np.flatnonzero(is_word & (np.abs(counted - counted[tokens.keyword][tokens.usage]) <= params.window))
    usage, word = tokens.usage[at], np.where(tokens.offset[at] == 0, len(tokens.forms), tokens.form[at])
    size = len(tokens.forms) + 1
    held = csr_array((np.ones(len(at)), (usage, word)), shape=(len(concordance), size))

    bag = shared_rows(held)
    if isinstance(params, ParsedParameters):
        other = _relations(concordance, params, size)
    else:
        other = hstack([_ordered(usage, word, gap, size) for gap in range(1, 2 * params.window + 1)], format="csr")
    significant = hstack([_significant(csr_array(counts), params.significance) for counts in (bag, other)], "csr")
    # Every usage has the keyword's features, so they are counted once and not stored for each.
    is_keywords = significant[[size - 1]].toarray()[0] > 0
    others = significant[:, np.flatnonzero(~is_keywords)]
    rows = csr_array(held.astype(np.float32) @ others.astype(np.float32)).sign()
    return symmetric(most_similar(rows, max(20, _MOST_EDGES // len(concordance) // 2), int(is_keywords.sum())))


def _ordered(usage: Ints, word: Ints, gap: int, size: int) -> csr_array:
    """Words by the words so far to their right, then by those so far to their left."""
    first = np.flatnonzero(usage[gap:] == usage[:-gap])
    right = csr_array((np.ones(len(first)), (word[first], word[first + gap])), shape=(size, size))
    return csr_array(hstack([right, right.T]))


def _relations(concordance: Concordance, params: ParsedParameters, size: int) -> csr_array:
    """Words by their grammatical relations to other words, for the relations that touch the window."""
    model = params.parser or os.environ.get("WSI_EXPLORER_PARSER", BuildSettings.parser)
    found = concordance.memory.recall(("parse", model), lambda: _parse(concordance, model))
    near = [(word, feature) for word, feature, distance in found if distance <= params.window]
    features, column = numbered(feature for _, feature in near)
    row = np.array([word for word, _ in near], np.int64)
    return csr_array((np.ones(len(near)), (row, column)), shape=(size, len(features)))


def _parse(concordance: Concordance, model: str) -> list[tuple[int, str, int]]:
    """Each end of each relation: the word's number, its feature, and its distance from the keyword."""
    forms = {form: number for number, form in enumerate(concordance.tokens.forms)}
    sides = concordance.sides(REACH // 2)
    found = []
    for (left, _, _), doc in zip(sides, spacy_model(model).pipe(" ".join(each) for each in sides), strict=True):
        keyword = next(token.i for token in doc if token.idx > len(left))
        for token in doc:
            if token.head != token and not token.is_punct:
                for own, other, role in ((token, token.head, "of"), (token.head, token, "has")):
                    if (word := len(forms) if own.i == keyword else forms.get(own.lower_)) is not None:
                        found.append((word, f"{token.dep_} {role} {other.lemma_}", abs(own.i - keyword)))
    return found


def _significant(counts: csr_array, level: float) -> csr_array:
    counts.eliminate_zeros()
    cells = counts.tocoo()
    table = Table.of(cells.data, counts.sum(axis=1)[cells.row], counts.sum(axis=0)[cells.col], cells.data.sum())
    kept = llr(table) >= level
    return csr_array((np.ones(kept.sum()), (cells.row[kept], cells.col[kept])), shape=counts.shape)


SNN = Method(
    "snn",
    "Shared nearest neighbours",
    "Joins usages whose nearby words have the same significant neighbours.",
    "Hope 2014, 10.3.1",
    snn,
    Parameters,
    "maxmax",
)
SNN_GR = Method(
    "snn-gr",
    "Shared neighbours, parsed",
    "Joins usages whose nearby words are in the same grammatical relations.",
    "Hope 2014, 10.3.1",
    snn,
    ParsedParameters,
    "maxmax",
    extra=("spacy", "spacy"),
)
