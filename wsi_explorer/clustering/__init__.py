"""The catalogue of clustering algorithms. To add one, write its file and name it here."""

from importlib import import_module

from wsi_explorer.clustering.base import Algorithm

_MODULES = (
    "tie_merge",
    "maxmax",
    "chinese_whispers",
    "mcl",
    "louvain",
    "components",
    "mcl_iterative",
    "curvature",
    "swcc",
    "cliques",
    "link",
    "hyperlex",
    "edge_hyperlex",
    "collocations",
    "hypergraph",
    "squat",
    "b_mst",
    "dbscan",
    "k_medoids",
    "affinity_propagation",
    "fuzzy_synsets",
    "semclu",
    "watset",
)

ALGORITHMS: dict[str, Algorithm] = {
    algorithm.name: algorithm for algorithm in (import_module(f"{__name__}.{m}").ALGORITHM for m in _MODULES)
}
"""In the order of the app's menu. The first is the default."""
