"""Rebuild the English tagger that ships in the package, from the output of `tag_sample.py`.

    python scripts/build_tagger.py TAGGED.txt NLTK_DATA

Every 50th sentence is held out, and the tagger's agreement with spaCy on them is printed.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from wsi_explorer import container
from wsi_explorer.corpus.tagger import TAGGER_FILE, tagger, word_classes
from wsi_explorer.corpus.tokens import Tokens
from wsi_explorer.wordnet.taxonomy import taxonomy

CANDIDATES = 4
RARE = 5
NOUN_SHARE = 0.04
# WordNet's name for each part of speech, the tags of its inflected forms, and their endings, likeliest first.
INFLECTIONS = {
    "verb": (
        "verb",
        ("VBD", "VBG", "VBN", "VBZ"),
        (("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    ),
    "adjective": ("adj", ("JJR", "JJS"), (("er", "e"), ("er", ""), ("est", "e"), ("est", ""))),
}

Sentence = list[tuple[str, str]]


def read(path: str) -> list[Sentence]:
    with Path(path).open(encoding="utf-8") as lines:
        return [[(form, tag) for form, _, tag in (t.rpartition("/") for t in line.split())] for line in lines]


def count_forms(sentences: list[Sentence]) -> dict[str, Counter[str]]:
    inside = Counter(form for sentence in sentences for form, _ in sentence[1:])
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for (first, first_tag), *rest in sentences:
        lowered = first.istitle() and inside[first.lower()] > inside[first]
        for form, tag in [(first.lower() if lowered else first, first_tag), *rest]:
            forms[form][tag] += 1
    return forms


def count_classes(forms: dict[str, Counter[str]]) -> dict[str, Counter[str]]:
    classes: dict[str, Counter[str]] = defaultdict(Counter)
    for form, counts in forms.items():
        if counts.total() <= RARE:
            for name in word_classes(form):
                classes[name] += counts
    return {name: counts for name, counts in classes.items() if counts.total() >= 20}


def transitions(sentences: list[Sentence], tags: list[str]) -> np.ndarray:
    number = {tag: i for i, tag in enumerate(tags)}
    run = np.array([i for sentence in sentences for i in (0, 0, *(number[tag] for _, tag in sentence))])
    counts = np.zeros((len(tags),) * 3)
    np.add.at(counts, (run[:-2], run[1:-1], run[2:]), 1)
    estimate = counts.sum((0, 1)) / counts.sum()
    for table in (counts.sum(0), counts):  # each order is smoothed by the one below
        estimate = (table + 20 * estimate) / (table.sum(-1, keepdims=True) + 20)
    return np.log(estimate).astype(np.float32)


def plural_only(forms: dict[str, Counter[str]], nltk_data: str) -> list[str]:
    """Plurals that outweigh their singular in the text or WordNet's sense counts, or whose singular is an adjective."""
    sense_counts: Counter[str] = Counter()
    for line in (Path(nltk_data) / "corpora/wordnet/cntlist.rev").read_text().splitlines():
        key, _, count = line.split()
        if "%1" in key:
            sense_counts[key.partition("%")[0].replace("_", " ")] += int(count)
    as_noun, as_adjective = Counter[str](), Counter[str]()
    for form, counts in forms.items():
        as_adjective[form] += counts["JJ"]
        as_noun[form.lower()] += sum(count for tag, count in counts.items() if tag.startswith("NN"))

    def stands_alone(word: str, singular: str) -> bool:
        if as_noun[word] > 8 * as_noun[singular] + 4 or as_adjective[singular] > 8 * as_noun[singular] + 4:
            return True
        return as_noun[word] > as_noun[singular] and sense_counts[word] > 2 * sense_counts[singular]

    nouns = taxonomy()
    plurals = {word: nouns.singulars(word) for word in as_noun if word in nouns}
    return sorted(word for word, bases in plurals.items() if bases and all(stands_alone(word, b) for b in bases))


def lemmas(forms: dict[str, Counter[str]], nltk_data: str) -> dict[str, dict[str, str]]:
    """The lemma of each inflected verb and adjective, by WordNet's lists of lemmas and exceptions."""
    found = {}
    for part, (name, tags, endings) in INFLECTIONS.items():
        folder = Path(nltk_data) / "corpora/wordnet"
        known = {line.partition(" ")[0] for line in (folder / f"index.{name}").read_text().splitlines()}
        irregular = {form: base for form, base, *_ in map(str.split, (folder / f"{name}.exc").read_text().splitlines())}
        inflected = {form.lower() for form, counts in forms.items() if any(counts[tag] for tag in tags)}
        regular = {
            form: form.removesuffix(ending) + base
            for form in sorted(inflected)
            for ending, base in reversed(endings)
            if form.endswith(ending) and form.removesuffix(ending) + base in known
        }
        found[part] = regular | {
            form: base for form, base in irregular.items() if form in inflected or form not in known
        }
    found["verb"] |= {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'d": "have", "does": "do"}
    return found


def main(tagged: str, nltk_data: str) -> None:
    sentences = read(tagged)
    held_out = sentences[::50]
    del sentences[::50]
    forms = count_forms(sentences)
    classes = count_classes(forms)
    prior = Counter(tag for sentence in sentences for _, tag in sentence)
    tags, size = ["", *sorted({tag for sentence in sentences for _, tag in sentence})], prior.total()

    rows = classes | {form: counts for form, counts in sorted(forms.items()) if counts.total() > 1}
    candidates = np.zeros((len(rows), CANDIDATES), np.uint8)
    emissions = np.zeros((len(rows), CANDIDATES), np.float16)
    can_be_noun = np.zeros(len(rows), bool)
    for row, (form, counts) in enumerate(rows.items()):
        like = counts if form in classes else next(classes[c] for c in word_classes(form) if c in classes)
        shares = Counter(
            {t: (counts[t] + 0.5 * like[t] / like.total()) / (counts.total() + 0.5) for t in counts | like}
        )
        for column, (tag, share) in enumerate(shares.most_common(CANDIDATES)):
            if share >= 0.005:
                candidates[row, column] = tags.index(tag)
                emissions[row, column] = round(np.log(share * size / prior[tag]) * 8) / 8
        can_be_noun[row] = form.lower() in taxonomy() and shares["NN"] + shares["NNP"] >= NOUN_SHARE

    container.write(
        TAGGER_FILE,
        {"tags": tags, "plural_only": plural_only(forms, nltk_data), "lemmas": lemmas(forms, nltk_data)},
        {
            "forms": container.pack_lines(rows),
            "counts": np.array([counts.total() for counts in rows.values()], np.int32),
            "can_be_noun": can_be_noun,
            "candidates": candidates,
            "emissions": emissions,
            "transitions": transitions(sentences, tags),
        },
    )
    guessed = tagger().tag(Tokens.of([[form for form, _ in sentence] for sentence in held_out]))[1]
    agree = [tags[guess] == tag for guess, (_, tag) in zip(guessed, (p for s in held_out for p in s), strict=True)]
    print(f"{size:,} tokens, {len(rows):,} forms; agreement on {len(agree):,} held out: {np.mean(agree):.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
