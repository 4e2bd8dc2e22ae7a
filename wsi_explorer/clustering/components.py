"""Connected components: the baseline of Hope (2014), section 9.5.1."""

from scipy.sparse import csr_array

from wsi_explorer.arrays import Ints
from wsi_explorer.clustering.base import Algorithm, Clustering, NoParameters, Rng, Trace
from wsi_explorer.network import Network


def component_labels(matrix: csr_array, strong: bool = False) -> Ints:
    from scipy.sparse.csgraph import connected_components

    return connected_components(matrix, connection="strong" if strong else "weak")[1]


def components(network: Network, params: NoParameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Words share a cluster if any path joins them. With a threshold this is Borin and Forsberg's method."""
    return Clustering.from_labels(component_labels(network.matrix))


ALGORITHM = Algorithm(
    "components",
    "Connected components",
    "Words joined by any path form one sense, so the threshold does all the work.",
    "Hope 2014, 9.5.1; Borin and Forsberg 2010",
    components,
)
