"""Affinity propagation (Frey and Dueck 2007; Hope 2014, section 5.5.5.4), by scikit-learn."""

import warnings
from dataclasses import dataclass

import numpy as np

from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Trace, bound_reached
from wsi_explorer.network import Network, submatrix
from wsi_explorer.options import option

_CELL_UPDATES = 1_000_000_000

# Both cases are reported through the result. A filter for one call only would not be safe across threads.
warnings.filterwarnings("ignore", "Affinity propagation did not converge|All samples have mutually equal")


@dataclass(frozen=True)
class Parameters:
    preference: float = option(
        0.1,
        "Preference",
        "The quantile of the edges' similarities that a word has to itself. Higher gives more senses.",
        0,
        1,
        step=0.05,
    )
    damping: float = option(0.8, "Damping", "How slowly the messages change. Higher is steadier.", 0.5, 0.95, step=0.05)


def affinity_propagation(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Words exchange messages until some emerge as exemplars. Similarity is minus the distance, 1 − ŵ.

    A word cannot take as its exemplar one that it has no edge to.
    """
    from sklearn.cluster import affinity_propagation as propagate

    joined = network.degrees > 0
    labels = np.arange(len(network))
    if not joined.any():
        return Clustering.from_labels(labels)
    matrix = submatrix(network.undirected, joined)
    weights = matrix.toarray() / matrix.data.max()
    rounds = min(300, _CELL_UPDATES // weights.size)
    # A little under the quantile, so that equal weights do not leave each word its own exemplar.
    preference = 0.99 * np.quantile(weights[weights > 0], params.preference) - 1
    similarity = np.where(weights > 0, weights - 1, -2.0)
    _, found, used = propagate(
        similarity, preference=preference, damping=params.damping, max_iter=rounds, copy=False,
        return_n_iter=True, random_state=int(rng.integers(2**31)),
    )  # fmt: skip
    labels[joined] = np.where(found < 0, -1, found + len(network))
    notices = bound_reached(f"the messages had not settled after {rounds} rounds") if used == rounds else ()
    return Clustering.from_labels(labels, notices)


ALGORITHM = Algorithm(
    "affinity-propagation",
    "Affinity propagation",
    "Words pass messages until a few emerge as the best examples of the rest.",
    "Frey and Dueck 2007; Hope 2014, 5.5.5.4",
    affinity_propagation,
    Parameters,
    random=True,
    max_vertices=3200,
)
