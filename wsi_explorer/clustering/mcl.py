"""Markov clustering (van Dongen 2000; Hope 2014, section 7.2.1)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array

from wsi_explorer.arrays import Floats, Ints, groups, kernel
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Step, Trace, bound_reached
from wsi_explorer.clustering.components import component_labels
from wsi_explorer.network import Csr, Network, csr, with_loops
from wsi_explorer.options import option

MAX_ROUNDS = 200
_CUTOFF = 1e-4
_SETTLED = 1e-5


@dataclass(frozen=True)
class Parameters:
    inflation: float = option(
        2.0, "Inflation", "How hard strong flow is favoured. Higher gives more and smaller senses.", 1.1, 6, step=0.1
    )
    expansion: int = option(2, "Expansion", "How many steps a walk takes in each round.", 2, 4)


def mcl(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    return flow_clusters(network.undirected, params, trace)


def flow_clusters(matrix: csr_array, params: Parameters, trace: Trace | None = None, width: int = 500) -> Clustering:
    """Spread and sharpen random walks on a symmetric matrix until they settle; they leave the clusters.

    As in van Dongen's program, each vertex gets a loop as heavy as its heaviest edge, and faint flow is cut:
    a vertex keeps its flow to at most `width` others.
    """
    looped = with_loops(matrix)
    flow = csr(csr_array(diags_array(1 / looped.sum(axis=1)) @ looped))
    if trace:
        trace(
            Step(
                "Each word's edges, and a loop, become the chances of a walk's next step.",
                arcs=_matrix(flow),
                directed=True,
            )
        )
    notices = bound_reached(f"the flow had not settled after {MAX_ROUNDS} rounds")
    for iteration in range(1, MAX_ROUNDS + 1):
        walked = flow
        for _ in range(params.expansion - 2):
            walked = _spread(*walked, *flow, 1.0, width)[0]
        flow, chaos = _spread(*walked, *flow, params.inflation, width)
        if trace:
            text = f"Round {iteration}: walks spread out, then strong flow is boosted and weak flow fades."
            trace(Step(text, groups(component_labels(_matrix(flow))), _matrix(flow), directed=True))
        if chaos < _SETTLED:
            notices = ()
            break
    return Clustering.from_labels(component_labels(_matrix(flow)), notices)


def _matrix(flow: Csr) -> csr_array:
    return csr_array(flow[::-1], shape=(len(flow[0]) - 1,) * 2)


@kernel
def _spread(
    a_indptr: Ints,
    a_indices: Ints,
    a_data: Floats,
    indptr: Ints,
    indices: Ints,
    data: Floats,
    inflation: float,
    width: int,
) -> tuple[Csr, float]:
    """The product of two stochastic matrices, pruned and inflated, and how far it is from settled."""
    n = len(indptr) - 1
    room = n * min(n, width)
    starts, columns, values = np.zeros(n + 1, np.int64), np.empty(room, np.int64), np.empty(room)
    row, touched = np.zeros(n), np.empty(n + 1, np.int64)
    chaos, end = 0.0, 0
    for v in range(n):
        count = 0
        for step in range(a_indptr[v], a_indptr[v + 1]):
            for at in range(indptr[a_indices[step]], indptr[a_indices[step] + 1]):
                touched[count] = indices[at]
                count += row[indices[at]] == 0
                row[indices[at]] += a_data[step] * data[at]
        most = 0.0
        for i in range(count):
            most = max(most, row[touched[i]])
        cutoff, kept = min(_CUTOFF, most), count
        while kept > width and cutoff < most:
            kept = 0
            for i in range(count):
                kept += row[touched[i]] >= cutoff
            if kept > width:
                cutoff = min(1.2 * cutoff, most)
        total = squares = raw = 0.0
        for i in range(count):
            value = row[touched[i]]
            row[touched[i]] = 0.0
            if value >= cutoff and end - starts[v] < width:
                columns[end], values[end] = touched[i], value * value if inflation == 2 else value**inflation
                total, squares, raw = total + values[end], squares + value * value, raw + value
                end += 1
        for at in range(starts[v], end):
            values[at] /= total
        starts[v + 1] = end
        chaos = max(chaos, (most / raw - squares / raw**2) * (end - starts[v]))
    return (starts, columns[:end], values[:end]), chaos


ALGORITHM = Algorithm(
    "mcl",
    "Markov clustering (MCL)",
    "Random walks get trapped in dense regions, and each trap is a sense.",
    "van Dongen 2000; Hope 2014, 7.2.1",
    mcl,
    Parameters,
)
