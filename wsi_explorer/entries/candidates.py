"""Well-supported senses that WordNet lacks: the candidates for new senses."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wsi_explorer.arrays import Ints
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.inducing import induce
from wsi_explorer.induction.result import Induction
from wsi_explorer.induction.settings import Settings
from wsi_explorer.parallel import Progress, Workers
from wsi_explorer.wordnet.languages import wordnet_for
from wsi_explorer.wordnet.mapping import MATCH

_LEAST_DOCUMENTS = 4
_TYPICAL = 8


class Candidate(NamedTuple):
    word: str
    novelty: float
    """0 where the word has no candidate."""
    label: str = ""
    words: Sequence[str] = ()
    evidence: str = ""

    def __str__(self) -> str:
        return f"{self.label}: {', '.join(self.words[:5])}" if self.novelty else ""


def novelty(result: Induction, number: int) -> float:
    """High for a cluster of one kind of thing, met in many documents, and apart from the word's known senses.

    Most clusters that match nothing are mere associates, as countries are of "republic". So names do not count,
    nor does a cluster that is closely tied to the rest, nor a word with no cluster that WordNet does know.
    """
    sense, members = result.senses[number], result.members[number]
    documents = sense.evidence.documents or len(members)
    known = sum(other.evidence.share for other in result.senses if other.match)
    if sense.match or not sense.hypernym or documents < _LEAST_DOCUMENTS or result.word[:1].isupper():
        return 0.0
    kinds = [word for word in sense.words[:_TYPICAL] if not word[:1].isupper()]
    ancestry = wordnet_for(result.graph, result.word).ancestry(kinds)
    of_the_kind = len(np.unique(ancestry.word[ancestry.owner[ancestry.ancestor == sense.hypernym.number]])) / _TYPICAL
    rows = result.network.undirected[members]
    apart = np.isin(rows.indices, members).sum() / max(1, rows.nnz)
    return float(
        np.log2(documents) * of_the_kind * apart**3 * min(1, 4 * known) * (1 - sense.similarity / MATCH) ** 0.3
    )


def _best(shared: tuple[WordGraph, Settings], targets: Ints) -> list[Candidate]:
    graph, settings = shared
    found = []
    for word in graph.words.take(targets):
        result = induce(graph, word, settings)
        scored = [
            Candidate(word, novelty(result, i), s.label, s.words, str(s.evidence)) for i, s in enumerate(result.senses)
        ]
        found.append(max([Candidate(word, 0.0), *scored], key=lambda each: each.novelty))
    return found


def listed_words(text: str) -> list[str]:
    """A word on each line, or words with commas between. Of a table, the first column."""
    lines = [line for line in text.splitlines() if line.strip(" ,;\t")]
    cells = re.split("[,;\t]", lines[0]) if len(lines) == 1 else [re.split("[,;\t]", line)[0] for line in lines]
    return [word for cell in cells if (word := unicodedata.normalize("NFC", cell.strip(' "')))]


def commonest(graph: WordGraph, count: int) -> list[str]:
    return graph.words.take(np.argsort(-graph.totals, kind="stable")[:count])


def candidates(
    graph: WordGraph, words: Sequence[str], settings: Settings, workers: Workers, progress: Progress | None = None
) -> list[Candidate]:
    """Each word's best candidate, the best first. Words that the graph lacks are left out."""
    targets = np.unique(np.array([graph.lookup(word)[0] for word in words if word in graph], np.int64))
    return sorted(workers.map_chunks(_best, (graph, settings), targets, progress), key=lambda each: -each.novelty)
