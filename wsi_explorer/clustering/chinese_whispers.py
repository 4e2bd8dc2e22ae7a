"""Chinese Whispers (Biemann 2006; Hope 2014, section 5.4.3)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, Ints, groups, kernel
from wsi_explorer.clustering.base import Algorithm, Clustering, Rng, Step, Trace
from wsi_explorer.errors import plural
from wsi_explorer.network import Network, csr
from wsi_explorer.options import option


@dataclass(frozen=True)
class Parameters:
    weighting: str = option(
        "top",
        "Vote",
        "A neighbour votes with its edge's weight (top), or that divided by its degree (linear) or its log (log).",
        choices=("top", "linear", "log"),
    )
    iterations: int = option(20, "Rounds", "The most rounds to run if the classes have not settled.", 1, 200)
    runs: int = option(1, "Runs", "Run this many times, and keep the run with most clusters.", 1, 50)


def chinese_whispers(network: Network, params: Parameters, rng: Rng, trace: Trace | None = None) -> Clustering:
    """In random order, each word takes the class with most votes among its neighbours, until none changes."""
    runs = []
    for _ in range(params.runs):
        steps: list[Step] = []
        runs.append((whisper(network.undirected, rng, params, steps.append if trace else None), steps))
    labels, steps = max(runs, key=lambda run: len(np.unique(run[0]))) if runs[1:] else runs[0]
    if trace:
        for step in steps:
            trace(step)
    return Clustering.from_labels(labels)


def whisper(matrix: csr_array, rng: Rng, params: Parameters | None = None, trace: Trace | None = None) -> Ints:
    """One run on a symmetric matrix: each vertex's class."""
    params = params or Parameters()
    indptr, indices, votes = csr(matrix)
    if params.weighting != "top":
        degree = np.diff(indptr)[indices]
        votes = votes / (degree if params.weighting == "linear" else np.log2(degree + 1))
    labels = np.arange(matrix.shape[0])
    if trace:
        trace(Step("Every word starts in a class of its own.", groups(labels)))
    for iteration in range(1, params.iterations + 1):
        before = labels.copy()
        _round(indptr, indices, votes, labels, rng.permutation(len(labels)), rng.random(len(labels)))
        changed = (labels != before).nonzero()[0]
        if trace:
            moves = f"{plural(len(changed), 'word')} moved to the class with most votes among the neighbours"
            text = f"Round {iteration}: {moves if len(changed) else 'no word moved, so the classes have settled'}."
            trace(Step(text, groups(labels), marked=changed))
        if not len(changed):
            break
    return labels


@kernel
def _round(indptr: Ints, indices: Ints, votes: Floats, labels: Ints, order: Ints, luck: Floats) -> None:
    tally = np.zeros(len(labels))
    for v in order:
        for at in range(indptr[v], indptr[v + 1]):
            tally[labels[indices[at]]] += votes[at]
        # A word keeps its class in a tie, so that the run settles. Other ties go by luck.
        own = best = labels[v]
        most = tally[own]
        for at in range(indptr[v], indptr[v + 1]):
            label = labels[indices[at]]
            if tally[label] > most or (tally[label] == most and best != own and luck[label] > luck[best]):
                best, most = label, tally[label]
            tally[label] = 0.0
        labels[v] = best


ALGORITHM = Algorithm(
    "chinese-whispers",
    "Chinese Whispers",
    "Words keep taking the class that is strongest among their neighbours.",
    "Biemann 2006; Hope 2014, 5.4.3",
    chinese_whispers,
    Parameters,
    random=True,
)
