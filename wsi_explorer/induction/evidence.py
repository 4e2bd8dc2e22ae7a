"""How much stands behind each cluster, and which of its words are most typical."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsi_explorer.arrays import Floats, Ints, distinct_counts, firsts, flatten, gather, offsets, ratio, split
from wsi_explorer.errors import plural
from wsi_explorer.network import Network, csr


@dataclass(frozen=True)
class Evidence:
    share: float
    """Of the contexts that the target shares with its neighbours; with no contexts, of its edge weight."""
    contexts: int | None = None
    """How many contexts hold the target and a word of the sense."""
    documents: int | None = None
    unit: str = ""

    def __str__(self) -> str:
        return f"{self.share:.0%} of {self.kind}" + (self.origin and f", {self.origin}")

    @property
    def kind(self) -> str:
        """What the share is of."""
        return {"": "edge weight", "list": "noun lists", "sentence": "usages"}.get(self.unit, f"{self.unit}s")

    @property
    def origin(self) -> str:
        if self.contexts is None or self.documents is None:
            return ""
        return f"from {plural(self.contexts, self.unit)}" + f" in {plural(self.documents, 'document')}" * bool(
            self.documents
        )


def ranked(network: Network, clusters: Sequence[Ints]) -> list[tuple[int, Ints, Evidence]]:
    """Each cluster's index, its words (most typical first) and its evidence, with the best supported first."""
    if not clusters:
        return []
    found = zip(range(len(clusters)), _typical_first(network, clusters), _evidence(network, clusters), strict=True)
    return sorted(found, key=lambda each: (-round(each[2].share, 12), sorted(each[1].tolist())))


def _evidence(network: Network, clusters: Sequence[Ints]) -> list[Evidence]:
    """A context is divided evenly among the neighbours in it, and a neighbour among its clusters."""
    assert network.target is not None
    cluster, member = flatten(clusters)
    contexts = network.graph.contexts
    if contexts is None:
        return [Evidence(share) for share in _shares(network.ties, cluster, member, len(clusters))]

    context, vertex = network.occurrences
    run = np.cumsum(firsts(context)) - 1
    weight = np.bincount(vertex, 1 / np.bincount(run)[run], len(network))

    by_member = np.argsort(member, kind="stable")
    occurrence, at = gather(offsets(np.bincount(member, minlength=len(network))), vertex)
    owner, context = cluster[by_member[at]], context[occurrence]
    counts = (distinct_counts(owner, items, len(clusters)).tolist() for items in (context, contexts.source[context]))
    rows = zip(_shares(weight, cluster, member, len(clusters)), *counts, strict=True)
    return [Evidence(share, lists, documents, contexts.unit) for share, lists, documents in rows]


def _shares(weight: Floats | Ints, cluster: Ints, member: Ints, size: int) -> list[float]:
    divided = weight[member] / np.bincount(member)[member]
    return [float(share) for share in ratio(np.bincount(cluster, divided, size), weight.sum())]


def _typical_first(network: Network, clusters: Sequence[Ints]) -> list[Ints]:
    """Order each cluster's words by their tie to the target times their weight within the cluster."""
    cluster, member = flatten(clusters)
    indptr, indices, data = csr(network.undirected)
    inside = np.zeros((len(clusters), len(network)), np.bool_)
    inside[cluster, member] = True
    entry, at = gather(indptr, member)
    within = np.bincount(entry, np.sqrt(data[at]) * inside[cluster[entry], indices[at]], len(member))
    ties = network.ties[member]
    order = np.lexsort((member, -ties, -within, -within * np.sqrt(ties), cluster))
    return split(member[order], offsets(list(map(len, clusters))))
