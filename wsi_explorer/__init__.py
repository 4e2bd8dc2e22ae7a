"""Graph-based word sense induction that you can see and steer."""

from typing import TYPE_CHECKING

from wsi_explorer.api.building import build, read_clusters
from wsi_explorer.api.entries import candidates, read_entries, save
from wsi_explorer.api.graphs import cluster, coefficients, percolation
from wsi_explorer.api.research import Check, Comparison, chart, check, compare, compare_algorithms, sweep
from wsi_explorer.api.usages import Groups, Scores, cluster_usages, read_usages, score
from wsi_explorer.api.vocabularies import Evaluation, evaluate, inventory
from wsi_explorer.api.words import Result, induce, label, lesson, steps
from wsi_explorer.entries.entry import Entry
from wsi_explorer.entries.project import Project
from wsi_explorer.entries.snapshots import draft, offers
from wsi_explorer.errors import ConflictError, EditError, FileError, SettingsError, UnknownWordError, WsiError
from wsi_explorer.graph.loading import GraphSource, load
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.result import Sense
from wsi_explorer.induction.settings import Settings
from wsi_explorer.usages.concordance import Collection, Concordance
from wsi_explorer.version import __version__

if TYPE_CHECKING:
    from wsi_explorer.app.page import Page

__all__ = [
    "Check",
    "Comparison",
    "Concordance",
    "ConflictError",
    "EditError",
    "Entry",
    "Evaluation",
    "FileError",
    "Groups",
    "Project",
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
    "candidates",
    "chart",
    "check",
    "cluster",
    "cluster_usages",
    "coefficients",
    "compare",
    "compare_algorithms",
    "draft",
    "evaluate",
    "explore",
    "induce",
    "inventory",
    "label",
    "lesson",
    "load",
    "offers",
    "percolation",
    "read_clusters",
    "read_entries",
    "read_usages",
    "save",
    "score",
    "steps",
    "sweep",
]


def explore(graph: "GraphSource | Concordance" = None, word: str | None = None, **settings: object) -> "Page":
    """The whole app as a Panel object, for a notebook or `panel serve`. It opens on a graph or a concordance."""
    from wsi_explorer.app.page import Page  # here, so that nothing else waits for Panel to load
    from wsi_explorer.app.state import Request

    home = Request.opening(Collection(graph.name, [graph]) if isinstance(graph, Concordance) else load(graph), word)
    return Page(Request(home.source, home.word, home.settings.changed(**settings)))
