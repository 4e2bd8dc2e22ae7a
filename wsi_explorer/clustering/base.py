"""What every algorithm takes and gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, Ints, groups
from wsi_explorer.errors import SettingsError, plural
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.network import Network

Rng = np.random.Generator


@dataclass(frozen=True, eq=False)
class Clustering:
    clusters: Sequence[Ints]
    """Each cluster's vertices. A vertex may be in several, or in none."""
    hierarchy: Sequence[Sequence[Ints]] = ()
    """The clusters at each level, from fine to coarse."""
    degrees: Sequence[Floats] = ()
    """For a fuzzy method, how far each vertex belongs to each of its clusters."""
    notices: tuple[str, ...] = ()

    @classmethod
    def from_labels(cls, labels: Ints, notices: tuple[str, ...] = ()) -> "Clustering":
        return cls(groups(labels), notices=notices)


@dataclass(frozen=True, eq=False)
class Step:
    """One moment of an algorithm's run."""

    text: str
    """One plain sentence."""
    clusters: Sequence[Ints] = ()
    arcs: csr_array | None = None
    """The edges to draw, where they are not the network's own."""
    marked: Ints | None = None
    """The vertices that the step is about."""
    directed: bool = False
    """Whether `arcs` are arrows."""


Trace = Callable[[Step], None]


@dataclass(frozen=True)
class NoParameters:
    pass


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    summary: str
    citation: str
    function: Callable[[Network, Any, Rng, Trace | None], Clustering]
    parameters: type = NoParameters
    random: bool = False
    needs_contexts: bool = False
    needs_target: bool = False
    """Whether it only makes sense on a word's ego network."""
    max_vertices: int | None = None
    """For a method that keeps a cell for every pair of vertices."""

    def unavailable(self, graph: WordGraph) -> str:
        """Why a graph cannot use this algorithm, if it cannot."""
        lacking = self.needs_contexts and graph.contexts is None
        return "needs a graph that was built with its contexts" if lacking else ""

    def run(self, network: Network, parameters: Any, seed: int = 0, trace: Trace | None = None) -> Clustering:
        """Cluster a network. The last step traced shows the result."""
        if reason := self.unavailable(network.graph):
            raise SettingsError(f"The algorithm {self.name} {reason}. Choose another.")
        if self.needs_target and network.target is None:
            raise SettingsError(f"The algorithm {self.name} works on one word's neighbours. Use it with `senses`.")
        if self.max_vertices and len(network) > self.max_vertices:
            raise SettingsError(
                f"The algorithm {self.name} takes up to {self.max_vertices:,} words, not {len(network):,}. "
                "Use fewer, or choose another."
            )
        if not len(network):
            return Clustering([])
        result = self.function(network, parameters, np.random.default_rng(seed), trace)
        if trace:
            trace(Step(f"The result has {plural(len(result.clusters), 'cluster')}.", result.clusters))
        return result


def distinct(clusters: Sequence[Ints]) -> list[Ints]:
    """Each cluster sorted, without the empty ones and the repeats."""
    members = (np.unique(cluster).astype(np.int64) for cluster in clusters if len(cluster))
    return list({cluster.tobytes(): cluster for cluster in members}.values())


def bound_reached(what: str) -> tuple[str, ...]:
    return (f"Bound reached: {what}. Raise the threshold or use fewer neighbours.",)
