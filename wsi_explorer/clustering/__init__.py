"""The catalogue of clustering algorithms. To add one, write its file and name it here."""

from importlib import import_module

from wsi_explorer.clustering.base import Algorithm

_MODULES = (
    "maxmax",
    "chinese_whispers",
    "mcl",
    "louvain",
    "components",
)

ALGORITHMS: dict[str, Algorithm] = {
    algorithm.name: algorithm for algorithm in (import_module(f"{__name__}.{m}").ALGORITHM for m in _MODULES)
}
"""In the order of the app's menu. The first is the default."""
