"""DBSCAN (Ester et al. 1996; Hope 2014, section 5.3.2.1)."""

from dataclasses import dataclass

import numpy as np

from wsi_explorer.arrays import ranks
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Step, Trace
from wsi_explorer.clustering.components import components_among, strongest_label
from wsi_explorer.network import Network, arcs, keep_arcs
from wsi_explorer.options import option


@dataclass(frozen=True)
class Parameters:
    min_points: int = option(
        3, "MinPts", "A core word has more than this many words within Eps, itself included.", 1, 30
    )
    eps: float | None = option(
        None,
        "Eps",
        "The farthest that a near word can be, as 1 − weight / largest weight. Auto makes half the words core.",
        0,
        1,
        step=0.001,
    )


def dbscan(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Join core words that are near each other. A border word follows its nearest core word; the rest are noise."""
    matrix = network.undirected
    source, _, weight = arcs(matrix)
    distance = 1 - weight / weight.max(initial=1e-300)
    eps = params.eps
    if eps is None:
        reach = distance[np.lexsort((distance, source))][ranks(source) == params.min_points - 1]
        eps = float(np.median(reach)) if len(reach) else 1.0
    near = keep_arcs(matrix, distance <= eps + 1e-12)
    core = np.diff(near.indptr) + 1 > params.min_points
    if trace:
        trace(
            Step(
                f"A core word has at least {params.min_points} others within {eps:.3g}.",
                arcs=near,
                marked=np.flatnonzero(core),
            )
        )
    labels = components_among(near, core)
    return Clustering.from_labels(np.where(core, labels, strongest_label(near, labels)))


ALGORITHM = Algorithm(
    "dbscan",
    "DBSCAN",
    "Dense regions are senses and the rest is noise. It suits shared nearest neighbours.",
    "Ester et al. 1996; Hope 2014, 5.3.2.1",
    dbscan,
    Parameters,
)
