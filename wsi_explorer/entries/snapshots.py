"""Starting an entry from a result, and what a later result can offer it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import shared_rows
from wsi_explorer.corpus.keywords import lemma_of
from wsi_explorer.drawing.bearings import around_landmarks, bearings
from wsi_explorer.drawing.subjects import Result, Subject
from wsi_explorer.entries.entry import PARTS_OF_SPEECH, Entry, EntrySense
from wsi_explorer.errors import EditError, either
from wsi_explorer.graph.vocabulary import bare, may_be_noun, split_part_of_speech
from wsi_explorer.induction.examples import Citation, best_contexts, cite
from wsi_explorer.induction.result import Induction
from wsi_explorer.network import edges
from wsi_explorer.usages.grouping import Grouping
from wsi_explorer.version import __version__

EXAMPLES = 3
_CUES = 12
_SAME_SENSE = 0.25


def headword(word: str) -> tuple[str, str]:
    """The lemma and part of speech of a vertex such as `run#VERB`."""
    tag = split_part_of_speech(word)[1].upper()
    starts = {"verb": ("V",), "adverb": ("ADV", "R"), "adjective": ("A", "J")}
    other = next((name for name, start in starts.items() if tag.startswith(start)), "other")
    return lemma_of(word), "noun" if may_be_noun(word) else other


def headword_of(result: Result) -> tuple[str, str]:
    lemma, pos = headword(result.word)
    return lemma, "verb" if isinstance(result, Grouping) and result.concordance.is_verb else pos


def provenance(result: Result) -> dict[str, Any]:
    source = result.graph if isinstance(result, Induction) else result.concordance
    graph = {"name": source.name, "fingerprint": source.fingerprint}
    return {"word": result.word, "settings": result.settings.to_dict(), "graph": graph, "version": __version__}


def draft(result: Result, pos: str | None = None) -> Entry:
    """Start an entry from a result. It copies all that it needs, so that it outlives its graph."""
    if pos not in (None, *PARTS_OF_SPEECH):
        raise EditError(f"“{pos}” is not a part of speech. Choose from {either(PARTS_OF_SPEECH)}.")
    lemma, guessed = headword_of(result)
    origin = provenance(result) | (_network(result) if isinstance(result, Induction) else _cue_network(result))
    entry = Entry(lemma, pos or guessed, language=result.language, origin=origin)
    for number in range(len(result.senses)):
        entry = entry.including(_copied(result, number))
    return entry


def _copied(result: Result, number: int) -> EntrySense:
    sense, examples = result.senses[number], result.examples(number, EXAMPLES if isinstance(result, Induction) else 5)
    cited = tuple({each.text: each for each in examples}.values())
    copy = EntrySense(
        0, sense.label, tuple(sense.words), cited, share=sense.evidence.share, evidence=str(sense.evidence)
    )
    if isinstance(result, Grouping):
        return replace(copy, words=copy.words[:_CUES])
    match, similarity = result.senses[number].match, result.senses[number].similarity
    return replace(
        copy, wordnet=match.name if match else None, similarity=similarity if result.wordnet_senses else None
    )


def _network(result: Induction) -> dict[str, Any]:
    network = result.network
    return _stored(network.words, result.columns, network.undirected, bearings(network))


def _cue_network(result: Grouping) -> dict[str, Any]:
    held, words = result.words_held
    cues = sorted({word for group in result.senses for word in group.words[:_CUES]})
    column = {word: i for i, word in enumerate(words)}
    held = held[:, np.array([column[cue] for cue in cues], np.int64)]
    shared = shared_rows(held)
    points = around_landmarks(shared, np.arange(len(cues)), cues)
    return _stored(cues, {"weight": held.sum(axis=0), "degree": np.diff(shared.indptr)}, shared, points)


def _stored(words: list[str], columns: dict[str, Any], matrix: csr_array, points: Any) -> dict[str, Any]:
    figures = {name: values.tolist() for name, values in columns.items()}
    return {
        "vertices": [{"word": word} | {name: figures[name][i] for name in figures} for i, word in enumerate(words)],
        "edges": [list(edge) for edge in zip(*(part.tolist() for part in edges(matrix)), strict=True)],
        "bearings": points.tolist(),
    }


def subject_of_entry(entry: Entry) -> Subject:
    """The snapshot's network under the entry's senses. A word that the user added has no edges."""
    weight = {vertex["word"]: vertex["weight"] for vertex in entry.origin.get("vertices", ())}
    words = list(dict.fromkeys([*weight, *(word for sense in entry.senses for word in sense.words)]))
    source, target, weights = np.array(entry.origin.get("edges", ()), float).reshape(-1, 3).T
    matrix = csr_array((weights, (source.astype(int), target.astype(int))), shape=(len(words),) * 2)
    points = np.zeros((len(words), 2))
    points[: len(weight)] = np.reshape(entry.origin.get("bearings", ()), (-1, 2))
    vertex, senses = {word: i for i, word in enumerate(words)}, [sense for sense in entry.senses if sense.words]
    return Subject(
        words,
        list(map(bare, words)),
        csr_array(matrix + matrix.T).sorted_indices(),
        np.array([weight.get(word, 0) for word in words], float),
        points,
        [np.array([vertex[word] for word in sense.words]) for sense in senses],
        [sense.label for sense in senses],
    )


@dataclass(frozen=True)
class Offer:
    """A sense that an entry lacks; or, with `into`, more for the sense with that id."""

    sense: EntrySense
    into: int | None = None

    def accepted(self, entry: Entry) -> Entry:
        if self.into is None:
            return entry.including(self.sense)
        old = entry.sense(self.into)
        new = replace(old, words=old.words + self.sense.words, examples=old.examples + self.sense.examples)
        return replace(self.declined(entry), senses=tuple(new if each is old else each for each in entry.senses))

    def declined(self, entry: Entry) -> Entry:
        return replace(entry, seen=entry.seen | {*self.sense.words, *(each.text for each in self.sense.examples)})


def offers(entry: Entry, result: Result) -> list[Offer]:
    """What is new in a result. Nothing that the user has had, removed or declined is offered again."""
    found = []
    for number in range(len(result.senses)):
        sense = _copied(result, number)
        words = tuple(word for word in sense.words if word not in entry.seen)
        new = replace(sense, words=words, examples=tuple(e for e in sense.examples if e.text not in entry.seen))
        shared = {each: len(set(each.words) & set(sense.words)) for each in (*entry.senses, *entry.discarded)}
        nearest = max(shared, key=shared.__getitem__, default=None)
        if nearest and shared[nearest] >= max(1, _SAME_SENSE * min(len(sense.words), len(nearest.words))):
            if nearest in entry.senses and (new.words or new.examples):
                found.append(Offer(new, nearest.id))
        elif 2 * len(words) > len(sense.words):
            found.append(Offer(sense))
    return found


def more_examples(entry: Entry, sense: int, result: Result, limit: int = 8) -> list[Citation]:
    """Examples from a result that suit a sense's words, and that the entry does not have."""
    words = entry.sense(sense).words
    if isinstance(result, Induction):
        members = np.flatnonzero(np.isin(result.network.words, words))
        contexts = best_contexts(result.network, [members])[0].tolist()
        found = [cite(result.graph, context, result.word, words) for context in contexts]
    else:
        shared = [len(set(group.words) & set(words)) for group in result.senses]
        found = result.examples(int(np.argmax(shared)), 60) if any(shared) else []
    held = {example.text for each in entry.senses for example in each.examples}
    return [each for each in found if each.text not in held][:limit]
