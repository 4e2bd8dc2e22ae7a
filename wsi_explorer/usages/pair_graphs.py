"""The methods whose vertices are pairs of words that share usages (Hope 2014, section 7.5)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import groups, shared_rows
from wsi_explorer.association import Table, llr
from wsi_explorer.clustering import collocations, edge_hyperlex
from wsi_explorer.clustering.base import Clustering
from wsi_explorer.clustering.chinese_whispers import whisper
from wsi_explorer.network import edges
from wsi_explorer.usages.base import Found, Method, Run, by_overlap
from wsi_explorer.usages.concordance import Concordance
from wsi_explorer.usages.vectors import company
from wsi_explorer.usages.word_graphs import common_words, least_count_option, window_option

MAX_PAIRS = 600
_REFERENCE_SIZE = 20_000_000
_LEAST_LLR = 4


@dataclass(frozen=True)
class PairParameters:
    window: int = window_option(30)
    least_count: int = least_count_option()


@dataclass(frozen=True)
class HubParameters(PairParameters, edge_hyperlex.Parameters):
    pass


@dataclass(frozen=True)
class CollocationParameters(PairParameters, collocations.Parameters):
    pass


def _pair_graph(held: csr_array, least_count: int, least_probability: float) -> tuple[csr_array, csr_array]:
    """Usages by the commonest pairs, and how many usages each two pairs share."""
    first, second, count = edges(csr_array(held.T @ held).sorted_indices())
    frequency = held.sum(axis=0)
    probability = (count / frequency[first] + count / frequency[second]) / 2
    kept = np.flatnonzero((count >= least_count) & (probability >= least_probability))
    kept = np.sort(kept[np.lexsort((-probability[kept], -count[kept]))[:MAX_PAIRS]])
    pairs = csr_array(held[:, first[kept]] * held[:, second[kept]])
    return pairs, shared_rows(pairs)


def _letters(concordance: Concordance) -> str:
    return "" if concordance.is_verb else "NSPQW"


def pair_hubs(concordance: Concordance, params: HubParameters, run: Run) -> Found:
    held, _ = common_words(concordance, params.window, params.least_count, _letters(concordance))
    pairs, links = _pair_graph(held, params.least_count, 0.4)
    clusters = edge_hyperlex.hub_clusters(links, csr_array(pairs.T), params.hub_degree) if links.nnz else []
    return by_overlap(pairs, Clustering(clusters))


def pair_whispers(concordance: Concordance, params: CollocationParameters, run: Run) -> Found:
    """Only words that are commoner here than in a reference corpus are paired."""
    held, words = common_words(concordance, params.window, params.least_count, _letters(concordance))
    here, elsewhere = held.sum(axis=0), company(words, concordance.language).frequency * _REFERENCE_SIZE
    size = float(np.count_nonzero(concordance.tokens.term >= 0))
    table = Table.of(here, np.full(len(here), size), here + elsewhere, size + _REFERENCE_SIZE)
    pairs, links = _pair_graph(held[:, np.flatnonzero(llr(table) > _LEAST_LLR)], params.least_count, 0.2)
    labels = whisper(collocations.conditional_links(links, params.smoothing), run.rng) if links.nnz else None
    return by_overlap(pairs, Clustering([] if labels is None else groups(labels)))


EDGE_HYPERLEX = Method(
    "edge-hyperlex",
    "HyperLex on pairs",
    "Picks hubs among the pairs of words that share usages.",
    "Klapaftis 2008; Hope 2014, 7.5.1",
    pair_hubs,
    HubParameters,
)
COLLOCATIONS = Method(
    "collocations",
    "Collocations",
    "Runs Chinese Whispers on the pairs of key words that share usages.",
    "Klapaftis and Manandhar 2008; Hope 2014, 7.5.2",
    pair_whispers,
    CollocationParameters,
)
