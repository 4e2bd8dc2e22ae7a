"""SEMCLU (Apidianaki 2008; Hope 2014, algorithm 5.3)."""

import numpy as np

from wsi_explorer.clustering.base import Algorithm, Clustering, NoParameters, Rng, Trace, bound_reached
from wsi_explorer.clustering.cliques import members, neighbour_bits
from wsi_explorer.network import MAX_VERTICES, Network, edges, keep_arcs

_MAX_PAIRS = 3000


def semclu(network: Network, params: NoParameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Grow each pertinent pair into a clique. A pair is pertinent if it weighs at least the mean of all pairs."""
    matrix, n = network.undirected, len(network)
    pertinent = keep_arcs(matrix, matrix.data >= (1 - 1e-12) * matrix.data.sum() / max(1, n * (n - 1)))
    # Number the words by strength, so that the lowest bit is the strongest candidate.
    by_strength = np.argsort(-pertinent.sum(axis=1), kind="stable")
    pertinent = pertinent[by_strength][:, by_strength]
    joined = neighbour_bits(pertinent)
    source, target, weight = edges(pertinent)
    heaviest = np.argsort(-weight, kind="stable")[:_MAX_PAIRS]
    found: dict[int, None] = {}
    for a, b in zip(source[heaviest].tolist(), target[heaviest].tolist(), strict=True):
        clique, candidates = 1 << a | 1 << b, joined[a] & joined[b]
        while candidates:
            vertex = next(members(candidates))
            clique, candidates = clique | 1 << vertex, candidates & joined[vertex]
        found[clique] = None
    notices = bound_reached(f"only the {_MAX_PAIRS:,} heaviest pairs were grown") if len(weight) > _MAX_PAIRS else ()
    return Clustering([np.sort(by_strength[list(members(clique))]) for clique in found], notices=notices)


ALGORITHM = Algorithm(
    "semclu",
    "SEMCLU",
    "Grows each strong pair into a group whose words are all strongly joined.",
    "Apidianaki 2008; Hope 2014, algorithm 5.3",
    semclu,
    max_vertices=MAX_VERTICES + 1,
)
