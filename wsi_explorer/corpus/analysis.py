"""Giving any passages one form: tokens with a part of speech each, and perhaps a parse."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from wsi_explorer.arrays import Bools, Ints, owners
from wsi_explorer.corpus.tagged_files import Tagged
from wsi_explorer.corpus.tagger import tagger
from wsi_explorer.corpus.tagsets import letter
from wsi_explorer.corpus.tokens import Tokens, tokenised
from wsi_explorer.errors import SettingsError, require


class Analysis(NamedTuple):
    tokens: Tokens
    letters: Ints
    """The code of each token's letter in `tagsets`."""
    lemmatised: bool = False
    """Whether the forms are lemmas already."""
    heads: Ints | None = None
    """The index of each token's head, or -1."""
    conjuncts: Bools | None = None

    def having(self, letters: str) -> Bools:
        wanted = np.zeros(128, np.bool_)
        wanted[list(letters.encode())] = True
        return wanted[self.letters]


def of_text(sentences: Sequence[str], english: bool) -> Analysis:
    tokens = tokenised(sentences, english)
    if not english:
        return Analysis(tokens, _codes("".join(letter(form, "") for form in tokens.forms))[tokens.ids])
    return Analysis(*tagger().letters(tokens))


def of_tagged(sentences: Sequence[Tagged]) -> Analysis:
    tokens = Tokens.of([sentence.lemmas for sentence in sentences])
    letters = _codes("".join(sentence.letters for sentence in sentences))
    if not any(sentence.heads for sentence in sentences):
        return Analysis(tokens, letters, lemmatised=True)
    heads = np.fromiter(chain.from_iterable(s.heads or [-1] * len(s.lemmas) for s in sentences), np.int64)
    conjuncts = np.fromiter(chain.from_iterable(s.conjuncts or [False] * len(s.lemmas) for s in sentences), np.bool_)
    return Analysis(
        tokens, letters, True, np.where(heads < 0, -1, heads + tokens.starts[owners(tokens.starts)]), conjuncts
    )


def parsed(sentences: Sequence[str], model: str) -> list[Tagged]:
    """Parse with spaCy. Its English models do not follow Universal Dependencies, so prepositions are stepped over."""
    found = []
    for text, doc in zip(sentences, spacy_model(model).pipe(sentences), strict=True):
        heads = [token.head.head if token.head.pos_ == "ADP" else token.head for token in doc]
        found.append(
            Tagged(
                "",
                text,
                [token.lemma_ or token.text for token in doc],
                "".join(letter(token.text, token.pos_) for token in doc),
                [-1 if head == token else head.i for token, head in zip(doc, heads, strict=True)],
                [token.dep_ == "conj" for token in doc],
            )
        )
    return found


@cache
def spacy_model(model: str) -> Any:
    spacy = require("spacy", "spacy", "Parsing untagged text")
    try:
        return spacy.load(model, exclude=["ner"])
    except OSError:
        raise SettingsError(f"spaCy has no model {model}. Get it with: python -m spacy download {model}") from None


def _codes(letters: str) -> Ints:
    return np.frombuffer(letters.encode(), np.uint8)
