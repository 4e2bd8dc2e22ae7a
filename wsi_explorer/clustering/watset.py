"""Watset, in its simplified form (Ustalov et al. 2019)."""

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import groups
from wsi_explorer.clustering.base import Algorithm, Clustering, NoParameters, Rng, Step, Trace, distinct
from wsi_explorer.clustering.chinese_whispers import whisper
from wsi_explorer.clustering.pairs import reverse_arcs, triangles
from wsi_explorer.network import Network, arcs

_MAX_TRIANGLES = 500_000


def watset(network: Network, params: NoParameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Split each word by the clusters of its own neighbours, then cluster the split words.

    Both steps use Chinese Whispers.
    """
    matrix, corners, notices = triangles(network.undirected, _MAX_TRIANGLES)
    word, _, weight = arcs(matrix)
    # An arc v→u stands for u within v's neighbourhood, so one run clusters every neighbourhood at once.
    local = csr_array((weight[corners[:, 2]], (corners[:, 0], corners[:, 1])), shape=(matrix.nnz,) * 2)
    first_arc, sense = np.unique(whisper(local, rng), return_inverse=True)
    word_of_sense = word[first_arc]
    if trace:
        split = np.flatnonzero(np.bincount(word_of_sense) > 1)
        trace(Step("A word whose neighbours fall into several groups is split into one copy for each.", marked=split))
    senses = csr_array((weight, (sense, sense[reverse_arcs(matrix)])), shape=(len(first_arc),) * 2)
    clusters = [word_of_sense[members] for members in groups(whisper(senses, rng))]
    isolated = np.flatnonzero(np.diff(matrix.indptr) == 0)
    return Clustering(distinct([*clusters, *isolated[:, None]]), notices=notices)


ALGORITHM = Algorithm(
    "watset",
    "Watset",
    "Splits each ambiguous neighbour in two before clustering, so that it can join both senses.",
    "Ustalov et al. 2019",
    watset,
    random=True,
)
