"""Dorow's curvature clustering (Hope 2014, sections 7.2.2 and 9.3.1)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Bools, Floats, Ints, groups
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Step, Trace
from wsi_explorer.clustering.components import components_among
from wsi_explorer.cohesion import COEFFICIENTS, column, local_coefficients
from wsi_explorer.errors import plural
from wsi_explorer.network import Network, arcs, keep_arcs
from wsi_explorer.options import option


@dataclass(frozen=True)
class Parameters:
    cutoff: float = option(0.3, "Least coefficient", "Words with a lower clustering coefficient are set aside.", 0, 1)
    links: int = option(
        2, "Links to come back", "A word set aside joins each cluster that it has this many edges to.", 1, 10
    )
    coefficient: str = option("unweighted", "Coefficient", "The clustering coefficient to use.", choices=COEFFICIENTS)


def curvature(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Set aside the words whose neighbours are loosely joined, take components, and let those words back in.

    The variant of section 7.2.2 is `triangles=True, cutoff=0.5, links=1`.
    """
    kept = _curvatures(network, params.coefficient) >= params.cutoff
    labels = components_among(network.undirected, kept)
    cores = groups(labels)
    if trace:
        source, target, _ = arcs(network.undirected)
        low = f"a clustering coefficient below {params.cutoff:g}"
        text = (
            f"No word has {low}, so none is set aside."
            if kept.all()
            else f"The ringed words have {low}, so they are set aside."
        )
        trace(Step(text, marked=np.flatnonzero(~kept)))
        trace(
            Step(
                "Each connected part of what is left is a core.",
                cores,
                keep_arcs(network.undirected, kept[source] & kept[target]),
            )
        )
    clusters = _expanded(network.undirected, labels, kept, params.links)
    if trace and not kept.all():
        text = f"A word set aside joins each core that it has {plural(params.links, 'edge')} to."
        trace(Step(text, clusters, marked=np.flatnonzero(~kept)))
    return Clustering(clusters)


def _curvatures(network: Network, coefficient: str) -> Floats:
    return local_coefficients(network.matrix, network.directed)[:, column(coefficient)]


def _expanded(matrix: csr_array, labels: Ints, kept: Bools, links: int) -> list[Ints]:
    source, target, _ = arcs(matrix)
    back = ~kept[source] & kept[target]
    pairs, count = np.unique(labels[target[back]] * len(labels) + source[back], return_counts=True)
    core, word = np.divmod(pairs[count >= links], len(labels))
    words = np.append(np.flatnonzero(kept), word)
    return [np.sort(words[at]) for at in groups(np.append(labels[kept], core))]


def percolation(network: Network, coefficient: str = "unweighted") -> dict[str, Floats]:
    """By cutoff: the largest component's share of all words, the components, and those of two words or more."""
    values = _curvatures(network, coefficient)
    cutoffs = np.round(np.linspace(0, 1, 21) * (1 if coefficient == "unweighted" else values.max(initial=0)), 12)
    sizes = [np.bincount(components_among(network.undirected, values >= cutoff) + 1)[1:] for cutoff in cutoffs]
    return {
        "cutoff": cutoffs,
        "largest": np.array([size.max(initial=0) / len(network) for size in sizes]),
        "components": np.array([np.count_nonzero(size) for size in sizes]),
        "clusters": np.array([np.count_nonzero(size > 1) for size in sizes]),
    }


ALGORITHM = Algorithm(
    "curvature",
    "Curvature",
    "Removes words whose neighbours are loosely joined, and sees what falls apart.",
    "Dorow 2007; Hope 2014, 7.2.2 and 9.3.1",
    curvature,
    Parameters,
)
