"""Tag a sample of a corpus with spaCy, as training text for `build_tagger.py`.

    python scripts/tag_sample.py MODEL OUTPUT.txt CORPUS...

MODEL is en_core_web_sm 3.8, by name or folder. Each output line is a sentence of `token/TAG`.
"""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import spacy
from spacy.tokens import Doc

from wsi_explorer.arrays import split
from wsi_explorer.corpus.documents import corpus_files, passages
from wsi_explorer.corpus.tokens import sentences, tokenised

EVERY = 6


def sample(inputs: list[str]) -> Iterator[list[str]]:
    for file in corpus_files(inputs):
        paragraphs = islice(passages(file), 0, None, EVERY)
        forms, ids, starts = tokenised([text for each in paragraphs for text in sentences(each.text)], english=True)
        yield from ([forms[i] for i in row] for row in split(ids, starts) if len(row))


def main(model: str, output: str, *inputs: str) -> None:
    nlp = spacy.load(model, enable=["tok2vec", "tagger"])
    docs = (Doc(nlp.vocab, words=words) for words in sample(list(inputs)))
    with Path(output).open("w", encoding="utf-8") as stream:
        for doc in nlp.pipe(docs, batch_size=256):
            print(" ".join(f"{token.text}/{token.tag_}" for token in doc), file=stream)


if __name__ == "__main__":
    main(*sys.argv[1:])
