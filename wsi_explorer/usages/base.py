"""What every method of clustering usages takes and gives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any

from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, incidence
from wsi_explorer.clustering.base import Clustering, Rng
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.network import Network
from wsi_explorer.parallel import Progress
from wsi_explorer.usages.concordance import Concordance


@dataclass(frozen=True, eq=False)
class Found:
    weights: csr_array
    """Usages by clusters: how far each usage belongs to each."""
    notices: tuple[str, ...] = ()
    gap: Floats | None = None
    """For SenseClusters: by k from 1, the criterion on the usages and on random data."""
    words: tuple[csr_array, Sequence[str]] | None = None
    """Usages by the words to name clusters with, and those words, where they are not the context's."""


@dataclass(frozen=True)
class Run:
    cluster: Callable[[Network], Clustering]
    """Applies the chosen graph algorithm."""
    rng: Rng
    max_clusters: int | None
    progress: Progress


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    summary: str
    citation: str
    function: Callable[[Concordance, Any, Run], Found]
    parameters: type
    algorithm: str | None = None
    """The graph algorithm that it uses unless told otherwise, if it can use any."""
    algorithm_defaults: Mapping[str, object] = field(default_factory=dict)
    max_clusters: int | None = None
    extra: tuple[str, str] | None = None
    """The module that it needs, and the extra that installs it."""
    graph: Callable[[Concordance, Any, Progress], WordGraph] | None = None
    """Its own graph of words, for the Explore view."""

    def unavailable(self, _: object = None) -> str:
        return f"needs the {self.extra[1]} extra" if self.extra and not find_spec(self.extra[0]) else ""


def of_usages(found: Clustering, size: int) -> Found:
    """From clusters whose vertices are the usages."""
    return Found(incidence(found.clusters, size), found.notices)


def by_overlap(held: csr_array, found: Clustering) -> Found:
    """From clusters of what usages hold: a usage goes to each by how much they share (Hope 2014, 10.3.3)."""
    return Found(csr_array(held @ incidence(found.clusters, held.shape[1])), found.notices)
