"""MaxMax (Hope 2014, section 5.5): soft, deterministic, and with no parameters."""

import numpy as np

from wsi_explorer.arrays import Ints, groups, kernel, split
from wsi_explorer.clustering.base import Algorithm, Clustering, NoParameters, Rng, Step, Trace
from wsi_explorer.clustering.components import component_labels
from wsi_explorer.network import Network, arcs, csr, keep_arcs


def maxmax(network: Network, params: NoParameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """Draw an arrow to each word from its strongest neighbours; a cluster is all that a root reaches.

    All tied maxima are kept, so a word may be in several clusters, and equal weights give one cluster
    for each component. On directed weights the maximum is over outgoing arcs. An isolated word is its
    own cluster.
    """
    source, _, weight = arcs(network.matrix)
    strongest = np.zeros(len(network))
    np.maximum.at(strongest, source, weight)
    maximal = keep_arcs(network.matrix, weight == strongest[source])
    digraph = maximal.T.tocsr()

    component = component_labels(digraph, strong=True)
    tail, head, _ = arcs(digraph)
    entered = np.zeros(len(network), np.bool_)
    entered[component[head[component[tail] != component[head]]]] = True
    roots = groups(np.where(entered[component], -1, component))
    if trace:
        trace(Step("Each word keeps only its strongest edge, or all that tie for it.", arcs=maximal))
        trace(
            Step(
                "Each kept edge becomes an arrow to the word from its strongest neighbour.", arcs=digraph, directed=True
            )
        )
        trace(
            Step(
                "The ringed words are roots: no arrow leads to them from outside.",
                roots,
                digraph,
                np.concatenate(roots),
                True,
            )
        )

    indptr, reached = _reach(*csr(digraph)[:2], np.array([members[0] for members in roots]))
    clusters = [np.sort(members) for members in split(reached, indptr)]
    if trace:
        shared = np.flatnonzero(np.bincount(reached) > 1)
        sharing = ", and two roots reach each ringed word" if len(shared) else ""
        trace(Step(f"Each root collects all that its arrows reach{sharing}.", clusters, digraph, shared, True))
    return Clustering(clusters)


@kernel
def _reach(indptr: Ints, indices: Ints, roots: Ints) -> tuple[Ints, Ints]:
    starts = np.zeros(len(roots) + 1, np.int64)
    reached_by = np.zeros(len(indptr) - 1, np.int64) - 1
    reached = [roots[0]][:0]
    for cluster in range(len(roots)):
        reached.append(roots[cluster])
        reached_by[roots[cluster]] = cluster
        done = starts[cluster]
        while done < len(reached):
            for at in range(indptr[reached[done]], indptr[reached[done] + 1]):
                if reached_by[indices[at]] != cluster:
                    reached_by[indices[at]] = cluster
                    reached.append(indices[at])
            done += 1
        starts[cluster + 1] = done
    return starts, np.array(reached)


ALGORITHM = Algorithm(
    "maxmax",
    "MaxMax",
    "Each word follows its strongest neighbour. A tie puts it in two senses.",
    "Hope 2014, 5.5",
    maxmax,
)
