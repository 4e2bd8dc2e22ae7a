"""Graph-based word sense induction that you can see and steer."""

from typing import TYPE_CHECKING

from wsi_explorer.api.building import build, read_clusters
from wsi_explorer.api.graphs import cluster, coefficients, percolation
from wsi_explorer.api.usages import Groups, Scores, cluster_usages, read_usages, score
from wsi_explorer.api.vocabularies import Evaluation, evaluate, inventory
from wsi_explorer.api.words import Result, induce, label
from wsi_explorer.errors import FileError, SettingsError, UnknownWordError, WsiError
from wsi_explorer.graph.loading import GraphSource, load
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.result import Sense
from wsi_explorer.induction.settings import Settings
from wsi_explorer.usages.concordance import Concordance
from wsi_explorer.version import __version__

if TYPE_CHECKING:
    from wsi_explorer.app.page import Page

__all__ = [
    "Concordance",
    "Evaluation",
    "FileError",
    "Groups",
    "Result",
    "Scores",
    "Sense",
    "Settings",
    "SettingsError",
    "UnknownWordError",
    "WordGraph",
    "WsiError",
    "__version__",
    "build",
    "cluster",
    "cluster_usages",
    "coefficients",
    "evaluate",
    "explore",
    "induce",
    "inventory",
    "label",
    "load",
    "percolation",
    "read_clusters",
    "read_usages",
    "score",
]


def explore(graph: GraphSource = None, word: str | None = None, **settings: object) -> "Page":
    """The whole app as a Panel object, for a notebook or `panel serve`."""
    from wsi_explorer.app.page import Page  # here, so that nothing else waits for Panel to load

    return Page(load(graph), word, Settings.of(**settings))
