"""The one description of an analysis."""

from dataclasses import dataclass, field, replace
from typing import Any

from wsi_explorer.association import MEASURES, NEAREST, WeightedGraph, default_measure, default_threshold
from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.cohesion import TRIPLETS
from wsi_explorer.errors import SettingsError, either
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.network import MAX_VERTICES
from wsi_explorer.options import Option, advice, option, options, options_by_name, parse, values_of
from wsi_explorer.wordnet import labels as labelling


@dataclass(frozen=True)
class Settings:
    """Make one with `Settings.of(...)`, which checks each value. None means "choose for this graph"."""

    measure: str | None = option(None, "Edge weight", "How the tie between two words is measured.", choices=MEASURES)
    threshold: float | None = option(None, "Threshold", "Edges that weigh less than this are dropped.", 0)
    algorithm: str = option(
        next(iter(ALGORITHMS)), "Algorithm", "How the network is divided into senses.", choices=ALGORITHMS
    )
    neighbours: int = option(100, "Neighbours", "How many of the word's strongest neighbours to take.", 1, MAX_VERTICES)
    neighbours_by: str | None = option(
        None,
        "Keep these neighbours",
        "Choose the neighbours by this measure, whatever weighs the edges.",
        choices=MEASURES,
    )
    order: int = option(1, "Order", "Order 2 adds each neighbour's own strongest neighbours.", 1, 2)
    second_neighbours: int = option(
        10, "Neighbours of each neighbour", "How many each neighbour adds at order 2.", 1, 50
    )
    nearest: int = option(NEAREST, "Nearest neighbours (k)", "How many nearest neighbours snn compares.", 2, 200)
    min_size: int = option(3, "Smallest sense", "Words in smaller clusters are left unassigned.", 1, 50)
    prune: bool = option(False, "Prune loose words", "Remove words with one edge, again and again.")
    triangles: bool = option(False, "Only edges in triangles", "Drop each edge whose words share no neighbour.")
    keep_target: bool = option(False, "Keep the target word", "Cluster the word too. It ties its senses together.")
    seed: int = option(0, "Seed", "Fixes the choices of a random algorithm.", 0, 2**32 - 1)
    labels: str | None = option(
        None,
        "Labels",
        "Name senses by a WordNet hypernym or by their words. Auto uses words if neighbours merely occur nearby.",
        choices=labelling.METHODS,
    )
    scope: str = option(
        "ego",
        "Coefficients",
        "Take coefficients within the ego network, or in the whole graph.",
        choices=("ego", "graph"),
    )
    triplet: str = option(
        TRIPLETS[0],
        "Triplet value",
        "How Opsahl and Panzarasa's coefficient weighs a path of two edges.",
        choices=TRIPLETS,
    )
    centrality: bool = option(False, "Centrality columns", "Add closeness, betweenness and PageRank to the table.")
    parameters: Any = field(default_factory=next(iter(ALGORITHMS.values())).parameters)
    """The algorithm's own settings."""

    @classmethod
    def of(cls, **values: object) -> "Settings":
        """Settings from keywords, the algorithm's own among them. Values may be text, as typed."""
        return cls().changed(**values)

    def changed(self, **values: object) -> "Settings":
        """A copy with some values replaced. A new algorithm starts from its defaults."""
        general = parse(Settings, {name: value for name, value in values.items() if name in options(Settings)})
        algorithm = ALGORITHMS[general.get("algorithm", self.algorithm)]
        own = {name: value for name, value in values.items() if name not in general}
        for name in own:
            if name not in options(algorithm.parameters):
                raise SettingsError(_misfit(name, algorithm.name))
        parameters = self.parameters if algorithm.name == self.algorithm else algorithm.parameters()
        return replace(self, **general, parameters=replace(parameters, **parse(algorithm.parameters, own)))

    def chosen_for(self, graph: WordGraph) -> "Settings":
        """With the measure, the threshold and the labels filled in."""
        measure = self.measure or default_measure(graph)
        threshold = default_threshold(graph, measure) if self.threshold is None else self.threshold
        # Words in a list are often of one kind. Words in a sentence are not, and their hypernym would mislead.
        labels = self.labels or ("specific" if graph.relation in (None, "coordination", "substitution") else "words")
        return replace(self, measure=measure, threshold=threshold, labels=labels)

    def __str__(self) -> str:
        shown = {"algorithm": self.algorithm} | self.differences()
        return ", ".join(f"{name}={value}" for name, value in shown.items() if (name, value) != ("labels", "specific"))

    def weights(self, graph: WordGraph) -> WeightedGraph:
        return WeightedGraph(graph, self.measure or default_measure(graph), self.nearest)

    def to_dict(self) -> dict[str, Any]:
        """Keywords that give these settings again."""
        return values_of(self) | values_of(self.parameters)

    def differences(self) -> dict[str, Any]:
        """The fewest keywords that give these settings again."""
        defaults = values_of(Settings()) | values_of(type(self.parameters)())
        return {name: value for name, value in self.to_dict().items() if value != defaults[name]}


def algorithm_options() -> dict[str, dict[str, Option]]:
    """Each algorithm's own options: by the option's name, then by the algorithm's."""
    return options_by_name({name: algorithm.parameters for name, algorithm in ALGORITHMS.items()})


def _misfit(name: str, algorithm: str) -> str:
    known = algorithm_options()
    if name in known:
        return f"{name} does not apply to {algorithm}. It is a setting of {either(known[name])}."
    applicable = [*options(Settings), *options(ALGORITHMS[algorithm].parameters)]
    return f"“{name}” is not a setting. {advice(name, applicable)}"
