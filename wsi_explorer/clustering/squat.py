"""SquaT++ (Di Marco and Navigli 2013; Hope 2014, section 7.6.1)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, owners, ratio
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Step, Trace
from wsi_explorer.clustering.components import components_among
from wsi_explorer.network import MAX_VERTICES, Network, shared_neighbours
from wsi_explorer.options import option


@dataclass(frozen=True)
class Parameters:
    cutoff: float = option(0.2, "Least score", "Words in too few triangles, squares and diamonds are removed.", 0, 1)
    alpha: float = option(0.34, "Weight of triangles", "The three weights are scaled to sum to 1.", 0, 1)
    beta: float = option(0.33, "Weight of squares", "The three weights are scaled to sum to 1.", 0, 1)
    gamma: float = option(0.33, "Weight of diamonds", "The three weights are scaled to sum to 1.", 0, 1)


def squat(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Remove the words that close too few patterns, and take the components."""
    weights = np.array([params.alpha, params.beta, params.gamma])
    kept = ratio(weights, weights.sum()) @ patterns(network.undirected) >= params.cutoff - 1e-12
    if trace:
        trace(Step("Words in too few triangles, squares and diamonds are removed.", marked=np.flatnonzero(~kept)))
    return Clustering.from_labels(components_among(network.undirected, kept))


def patterns(matrix: csr_array) -> Floats:
    """Each vertex's share of its possible triangles, squares and diamonds, as three rows.

    Squares are counted as by Lind et al. (2005). A diamond is two triangles on one of the vertex's edges.
    """
    joined = csr_array((matrix > 0).astype(float))
    k = np.diff(joined.indptr).astype(float)
    shared, source = shared_neighbours(joined), owners(joined.indptr)
    triangles = np.bincount(source, shared, len(k)) / 2
    diamonds = np.bincount(source, shared * (shared - 1) / 2, len(k))
    paths = joined @ joined
    squares = np.bincount(owners(paths.indptr), paths.data * (paths.data - 1) / 2, len(k)) - k * (k - 1) / 2
    possible_squares = (k - 1) * (joined @ k) - k * (k - 1) - 2 * triangles - squares
    return np.array(
        [
            ratio(triangles, k * (k - 1) / 2),
            ratio(squares, possible_squares),
            ratio(diamonds, k * (k - 1) * (k - 2) / 2),
        ]
    )


ALGORITHM = Algorithm(
    "squat",
    "SquaT++",
    "Removes words that close few triangles, squares and diamonds, and sees what falls apart.",
    "Di Marco and Navigli 2013; Hope 2014, 7.6.1",
    squat,
    Parameters,
    max_vertices=MAX_VERTICES + 1,
)
