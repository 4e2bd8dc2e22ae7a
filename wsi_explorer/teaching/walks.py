"""A network to teach on, and an algorithm's steps through it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.clustering.base import Step
from wsi_explorer.corpus.keywords import WORD, lemmas_of
from wsi_explorer.corpus.lemmas import stop_list
from wsi_explorer.corpus.tokens import sentences
from wsi_explorer.errors import SettingsError, plural
from wsi_explorer.graph.cluster_lists import graph_of_sets
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.ego import sense_clusters
from wsi_explorer.induction.settings import Settings
from wsi_explorer.network import Network, arcs, keep_arcs
from wsi_explorer.options import Option

Edit = tuple[str, str, float]
"""Two words and their edge's new weight. 0 removes the edge."""

MAX_WORDS = 60
_WEIGHT = Option("weight", float, 1, "", "", 0, 10**9)


def edited(words: Sequence[str], matrix: csr_array, edits: Iterable[Edit], like: WordGraph) -> WordGraph:
    """The graph of some weights after some edits, which may bring new words."""
    weights = {
        (words[a], words[b]): weight for a, b, weight in zip(*(each.tolist() for each in arcs(matrix)), strict=True)
    }
    for first, second, weight in edits:
        first, second = (" ".join(str(word).split()) for word in (first, second))
        if not first or not second or first == second:
            raise SettingsError("An edge joins two different words. Give both.")
        weights[first, second] = weights[second, first] = _WEIGHT.parse(weight)
    names = sorted({*words, *(word for pair in weights for word in pair)})
    vertex = {word: i for i, word in enumerate(names)}
    ends = np.array([(vertex[a], vertex[b]) for a, b in weights], np.int64).reshape(-1, 2)
    new = csr_array((np.array(list(weights.values()), float), (ends[:, 0], ends[:, 1])), shape=(len(names),) * 2)
    new.eliminate_zeros()
    graph = WordGraph.from_matrix(names, new, directed=(new - new.T).count_nonzero() > 0, name=like.name, language="en")
    return replace(graph, counted=like.counted and graph.counts is not None)


def with_edits(graph: WordGraph, edits: Sequence[Edit]) -> WordGraph:
    matrix = csr_array((graph.given, graph.indices, graph.indptr), shape=(len(graph),) * 2)
    return edited(list(graph.words), matrix, edits, graph) if edits else graph


def graph_of_sentences(text: str) -> tuple[WordGraph, list[Step], str | None]:
    """Join the content words of each sentence. Also: the graph after each sentence, and the word that all share."""
    lines = [sentence for line in text.splitlines() for sentence in sentences(line) if sentence.strip()]
    sets = [
        sorted({_lemma(form) for form in WORD.findall(line) if len(form) > 1 and form.lower() not in stop_list("en")})
        for line in lines
    ]
    if not any(len(words) > 1 for words in sets) or len(set().union(*sets)) > MAX_WORDS or len(lines) > MAX_WORDS:
        raise SettingsError(f"Type a few sentences, with from 2 to {MAX_WORDS} different content words in all.")
    graph = graph_of_sets(sets, lines, "sentence", "Your sentences")
    vertex, shared, steps = {word: i for i, word in enumerate(graph.words)}, np.zeros((len(graph),) * 2), []
    for line, words in zip(lines, sets, strict=True):
        at = np.array([vertex[word] for word in words], np.int64)
        shared[np.ix_(at, at)] += 1 - np.eye(len(at))
        steps.append(Step(f"“{line}” joins each two of its content words.", arcs=csr_array(shared), marked=at))
    everywhere = set.intersection(*map(set, sets)) if len(sets) > 1 else set()
    return graph, steps, min(everywhere, default=None)


def _lemma(form: str) -> str:
    return min(lemmas_of(form, "en"), key=len)


@dataclass(frozen=True, eq=False)
class Walk:
    network: Network
    """Every word that is drawn, the target among them."""
    steps: list[Step]
    """Their vertices are the network's."""
    gone: int | None = None
    """The step from which the target is no longer there."""


def walk(network: Network, settings: Settings, target: str | None = None, building: Sequence[Step] = ()) -> Walk:
    """Run the real algorithm and keep its trace. The last step has its result."""
    words, edge_count = plural(len(network), "word"), plural(network.undirected.nnz // 2, "edge")
    steps = [*building, Step(f"The graph has {words} and {edge_count}. Thicker is stronger.")]
    kept, gone = np.array([word != target or settings.keep_target for word in network.words], np.bool_), None
    source, other, _ = arcs(network.matrix)
    if not kept.all():
        gone = len(steps)
        steps.append(Step(f"The target, “{target}”, is taken out, since it touches every sense."))
    rest, at = keep_arcs(network.matrix, kept[source] & kept[other]), np.flatnonzero(kept)

    def keep(step: Step) -> None:
        drawn = rest if gone else None
        if step.arcs is not None:
            tail, head, weight = arcs(step.arcs)
            drawn = csr_array((weight, (at[tail], at[head])), shape=network.matrix.shape)
        marked = None if step.marked is None else at[step.marked]
        steps.append(replace(step, clusters=[at[cluster] for cluster in step.clusters], arcs=drawn, marked=marked))

    if gone:
        steps[-1] = replace(steps[-1], arcs=rest)
    found = sense_clusters(network.only(kept), settings, keep).clusters
    if len(found) < len(steps[-1].clusters):
        keep(Step(f"Clusters of fewer than {settings.min_size} words are set aside, which leaves {len(found)}.", found))
    return Walk(network, steps, gone)
