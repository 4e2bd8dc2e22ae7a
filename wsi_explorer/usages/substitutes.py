"""Clustering the words that could stand in for the keyword (Amrami and Goldberg 2019; Eyal et al. 2022)."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.corpus.keywords import is_form_of
from wsi_explorer.corpus.lemmas import library_lemma, noun_lemma, stop_list
from wsi_explorer.corpus.tagger import tagger
from wsi_explorer.corpus.tagsets import SUFFIXES
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.options import option
from wsi_explorer.parallel import Progress
from wsi_explorer.usages.base import Found, Method, Run, by_overlap
from wsi_explorer.usages.concordance import Concordance
from wsi_explorer.usages.language_model import stand_ins
from wsi_explorer.usages.word_graphs import without_target

_REACH = 20


@dataclass(frozen=True)
class Parameters:
    stand_ins: int = option(20, "Stand-ins", "How many stand-ins each usage gives.", 2, 40)
    model: str | None = option(None, "Model", "A masked language model, by name or folder.", private=True)


def substitute_graph(concordance: Concordance, params: Parameters, progress: Progress) -> WordGraph:
    """Two stand-ins are joined by the number of usages that have both."""

    def lemmas() -> list[list[str]]:
        found = stand_ins(concordance.sides(_REACH), params.model, concordance.language, progress)
        lemma = {word: _lemma(word, concordance) for word in set().union(*found)}
        return [list(dict.fromkeys(filter(None, map(lemma.get, words)))) for words in found]

    def graph() -> WordGraph:
        sets = [words[: params.stand_ins] for words in concordance.memory.recall(("stand-ins", params.model), lemmas)]
        return replace(concordance.graph(sets, f"Stand-ins for {concordance.lemma}"), relation="substitution")

    return concordance.memory.recall(params, graph)


def _lemma(word: str, concordance: Concordance) -> str:
    """Empty for a function word, or the target itself."""
    if concordance.language != "en":
        lemma = library_lemma(word, concordance.language)
    else:
        lemma = tagger().lemma(word, "verb") if concordance.is_verb else noun_lemma(word.lower(), plural=True)
    if word.lower() in stop_list(concordance.language) or is_form_of(lemma, concordance.lemma, concordance.language):
        return ""
    return lemma + SUFFIXES["verb"] * concordance.is_verb


def substitutes(concordance: Concordance, params: Parameters, run: Run) -> Found:
    graph = substitute_graph(concordance, params, run.progress)
    network, contexts = without_target(graph, "llr"), graph.contexts
    assert contexts is not None
    held = csr_array((np.ones(len(contexts.words)), contexts.words, contexts.indptr))[:, network.ids]
    return replace(by_overlap(held, run.cluster(network)), words=(held, network.words))


METHOD = Method(
    "substitutes",
    "Substitutes (language model)",
    "A language model proposes stand-ins for the keyword, and those are clustered.",
    "Amrami and Goldberg 2019; Eyal et al. 2022",
    substitutes,
    Parameters,
    "louvain",
    {"resolution": 0.5},
    max_clusters=8,
    extra=("transformers", "substitutes"),
    graph=substitute_graph,
)
