"""SenseClusters as UMND2 ran it (Pedersen 2007): second-order vectors, k-means, and the adapted gap statistic."""

import re
import warnings
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, Ints, groups, incidence, unit_rows
from wsi_explorer.clustering.base import Rng
from wsi_explorer.corpus.lemmas import stop_list
from wsi_explorer.options import option
from wsi_explorer.usages.base import Found, Method, Run
from wsi_explorer.usages.concordance import Concordance

MAX_FEATURES = 3000
SAMPLE = 600
"""Of more usages, so many choose k and the centroids, and the rest go to the nearest."""


@dataclass(frozen=True)
class Parameters:
    max_k: int = option(10, "Largest k", "The gap statistic chooses the number of clusters up to this.", 1, 20)
    k: int | None = option(None, "Clusters (k)", "A fixed number of clusters. Auto takes the largest gap.", 1, 20)
    span: int = option(11, "Span of a pair", "How many words apart the two words of a pair may be.", 1, 30)
    least_count: int = option(2, "Least count", "A pair must be seen this many times.", 1, 20)
    least_ratio: float = option(
        5, "Least O/E", "A pair must be over this many times as common as chance.", 0, 20, step=0.5
    )


def associations(concordance: Concordance, params: Parameters) -> tuple[csr_array, csr_array]:
    """Usages by word forms; and first words by second words, with O/E for the pairs that are kept."""
    tokens, stopped = concordance.tokens, stop_list(concordance.language)
    is_word = re.compile(r"[^\W\d].+|(1\d|20)\d\d").fullmatch
    kept = np.array([bool(is_word(form)) and form not in stopped for form in tokens.forms])[tokens.form]
    place, size = np.cumsum(~tokens.having(".,()"))[kept], len(tokens.forms)
    usage, form = tokens.usage[kept], tokens.form[kept]
    counts = csr_array((size, size))
    for gap in range(1, params.span + 1):
        first = np.flatnonzero((usage[gap:] == usage[:-gap]) & (place[gap:] - place[:-gap] <= params.span))
        counts = counts + csr_array((np.ones(len(first)), (form[first], form[first + gap])), shape=counts.shape)
    cells = counts.tocoo()
    ratio = cells.data * cells.data.sum() / (counts.sum(axis=1)[cells.row] * counts.sum(axis=0)[cells.col])
    good = (cells.data >= params.least_count) & (ratio > params.least_ratio)
    held = csr_array((np.ones(len(form)), (usage, form)), shape=(len(concordance), size))
    return held, csr_array((ratio[good], (cells.row[good], cells.col[good])), shape=counts.shape)


def senseclusters(concordance: Concordance, params: Parameters, run: Run) -> Found:
    held, pairs = associations(concordance, params)
    mass = held.sum(axis=0) @ pairs
    pairs = pairs[:, np.argsort(-mass, kind="stable")[: min(MAX_FEATURES, np.count_nonzero(mass))]]
    usable = np.flatnonzero(held @ pairs.sum(axis=1))
    if not len(usable):
        return Found(incidence([], len(concordance)))
    sample = np.sort(run.rng.permutation(usable)[:SAMPLE])
    vectors = (held[sample] @ pairs).toarray() / held[sample].sum(axis=1)[:, None]

    most = min(max(params.max_k, params.k or 1), run.max_clusters or len(sample), len(sample))
    solutions, observed = _solutions(vectors, most, run.rng)
    gap = np.column_stack([observed, _solutions(_shuffled(vectors, run.rng), most, run.rng)[1]])
    labels = solutions[min(params.k, most) - 1 if params.k else int(np.argmax(gap[:, 0] - gap[:, 1]))]
    if len(sample) < len(usable):
        centroids = unit_rows(incidence(groups(labels), len(sample)).T @ unit_rows(vectors))
        labels = (held[usable] @ (pairs @ centroids.T)).argmax(axis=1)
    return Found(incidence([usable[members] for members in groups(labels)], len(concordance)), gap=gap)


def _shuffled(vectors: Floats, rng: Rng) -> Floats:
    """A random matrix with the same row and column totals, dealt out in as many lots as there are filled cells."""
    lots = np.count_nonzero(vectors)
    marks = (np.arange(lots) + 0.5) * vectors.sum() / lots
    rows, columns = (np.searchsorted(np.cumsum(vectors.sum(axis=axis)), marks) for axis in (1, 0))
    return csr_array((np.ones(lots), (rows, rng.permutation(columns))), shape=vectors.shape).toarray()


def _solutions(vectors: Floats, most: int, rng: Rng) -> tuple[list[Ints], Floats]:
    """For each k from 1: each row's cluster, and the mean cosine of a row with the rows of its cluster."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    unit = unit_rows(vectors.astype(np.float32))
    cosines = unit @ unit.T
    values, axes = np.linalg.eigh(cosines)
    # Among thousands of faint columns k-means stalls at once, so it searches along the leading axes.
    points = unit_rows((axes * np.sqrt(values.clip(0)))[:, -2 * most :])
    solutions: list[Ints] = [np.zeros(len(points), np.int64)]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # fewer distinct rows than k
        for k in range(2, most + 1):
            solutions.append(KMeans(k, n_init=1, random_state=int(rng.integers(2**31))).fit_predict(points))
    inside = [[cosines[np.ix_(at, at)].sum() / len(at) for at in groups(labels)] for labels in solutions]
    return solutions, np.array([sum(sums) / len(points) for sums in inside])


METHOD = Method(
    "senseclusters",
    "SenseClusters",
    "Runs k-means on second-order vectors, with k chosen by the gap statistic.",
    "Pedersen 2007",
    senseclusters,
    Parameters,
)
