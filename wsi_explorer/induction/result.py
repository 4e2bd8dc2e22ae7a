"""The result of an analysis: plain data."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wsi_explorer.arrays import Floats, Ints, memberships
from wsi_explorer.cohesion import COEFFICIENTS, local_coefficients, whole_graph_coefficients
from wsi_explorer.errors import plural
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.centrality import centralities
from wsi_explorer.induction.evidence import Evidence
from wsi_explorer.induction.examples import Citation, best_contexts, cite
from wsi_explorer.induction.settings import Settings
from wsi_explorer.network import Network
from wsi_explorer.wordnet.taxonomy import Synset

SCOPES = {"ego": "within the ego network", "graph": "in the whole graph"}


@dataclass(frozen=True)
class Sense:
    label: str
    """No other sense of the word has the same one."""
    words: list[str]
    """The most typical first."""
    evidence: Evidence
    hypernym: Synset | None
    """The synset behind the label, unless the sense is named by its words."""
    match: Synset | None
    """The target's own WordNet sense that this is, if any is similar enough."""
    similarity: float
    """To the nearest of the target's WordNet senses."""
    degrees: dict[str, float] | None = None
    """For a fuzzy method, how far each word belongs."""


@dataclass(frozen=True, eq=False, repr=False)
class Induction:
    word: str
    settings: Settings
    """With the measure and the threshold that were chosen."""
    senses: list[Sense]
    """In order of their share of the evidence."""
    unassigned: list[str]
    """The neighbours in no sense, strongest first."""
    wordnet_senses: list[Synset]
    """The target's own. Empty where the language has no wordnet, or it lacks the word."""
    other_spellings: list[str]
    """The other vertices that the typed word might have meant."""
    notices: tuple[str, ...]
    network: Network
    unfiltered: Network
    members: list[Ints]
    """Each sense's words as vertices of `network`."""

    def __repr__(self) -> str:
        return f"<Induction {self.word!r}: {self.summary}>"

    @property
    def graph(self) -> WordGraph:
        return self.network.graph

    @property
    def language(self) -> str:
        return self.graph.language or "en"

    @property
    def summary(self) -> str:
        """The counts of senses, words and unassigned words."""
        counts = (plural(len(self.senses), "sense"), plural(len(self.network), "word"))
        return " · ".join((*counts, f"{len(self.unassigned):,} unassigned"))

    @property
    def not_found(self) -> list[Synset]:
        """The target's WordNet senses that no cluster matches."""
        return [synset for synset in self.wordnet_senses if all(sense.match != synset for sense in self.senses)]

    @cached_property
    def memberships(self) -> list[list[int]]:
        """Each vertex's senses."""
        return memberships(self.members, len(self.network))

    @cached_property
    def _best_contexts(self) -> list[Ints]:
        return best_contexts(self.network, self.members)

    def examples(self, sense: int, limit: int | None = 3) -> list[Citation]:
        """The contexts that show a sense best, with the target and the sense's words marked."""
        best = self._best_contexts[sense][:limit].tolist()
        return [cite(self.graph, context, self.word, self.senses[sense].words) for context in best]

    @cached_property
    def coefficients(self) -> Floats:
        """Each vertex's nine clustering coefficients, in the scope that the settings name."""
        network, triplet = self.network, self.settings.triplet
        if self.settings.scope == "graph":
            return whole_graph_coefficients(network.weights, network.ids, triplet)
        return local_coefficients(network.matrix, network.directed, triplet)

    @cached_property
    def columns(self) -> dict[str, Floats | Ints]:
        """For each vertex: its weight to the target, its degree, its coefficients, and any centralities."""
        return {
            "weight": self.network.ties,
            "degree": self.network.degrees,
            **dict(zip(COEFFICIENTS, self.coefficients.T, strict=True)),
            **(centralities(self.network) if self.settings.centrality else {}),
        }

    @property
    def advice(self) -> str:
        """Why there are fewer than two senses, and what to try."""
        if len(self.senses) > 1:
            return ""
        if self.senses:
            cause = (
                "Turn off keep_target, which ties senses together."
                if self.settings.keep_target
                else ("Raise the threshold, take more neighbours, or try another algorithm.")
            )
            return f"Only one sense was found, and the word may have no other. {cause}"
        if not len(self.unfiltered):
            return f"“{self.word}” has no neighbours under this edge weight. Try another edge weight or word."
        if len(self.unfiltered) < self.settings.min_size:
            return (
                f"There are too few neighbours ({len(self.unfiltered)}) for a sense of {self.settings.min_size} "
                "words. Take more neighbours, try order 2, or lower the smallest sense size."
            )
        if not self.unfiltered.matrix.nnz:
            return "No edge joins any two of the neighbours. Try order 2, or take more neighbours."
        if not self.network.matrix.nnz:
            strongest = np.max(self.unfiltered.matrix.data)
            return f"No edge is left, and the strongest weighs {strongest:.3g}. Lower the threshold or filter less."
        return (
            f"No cluster has {plural(self.settings.min_size, 'word')}. Lower the threshold or the smallest sense "
            "size, or try another algorithm."
        )
