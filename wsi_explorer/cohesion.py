"""Local clustering coefficients (Hope 2014, section 3.3 and chapter 4), all nine in one pass."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, Ints, kernel
from wsi_explorer.association import WeightedGraph


@dataclass(frozen=True)
class Coefficient:
    name: str
    title: str
    summary: str
    citation: str


COEFFICIENTS = {
    coefficient.name: coefficient
    for coefficient in (
        Coefficient(
            "unweighted", "CC", "The share of a word's pairs of neighbours that are joined.",
            "Watts and Strogatz 1998; Hope 2014, eq. 3.8 and 3.9",
        ),
        Coefficient(
            "barrat", "Barrat", "Each triangle counts by the word's own two edges.",
            "Barrat et al. 2004; Hope 2014, eq. 4.1",
        ),
        Coefficient(
            "lopez_fernandez", "López", "Each triangle counts by the edge between the two neighbours.",
            "Lopez-Fernandez et al. 2004; Hope 2014, eq. 4.2",
        ),
        Coefficient(
            "onnela", "Onnela", "Each triangle counts by the geometric mean of its three edges.",
            "Onnela et al. 2005; Hope 2014, eq. 4.5",
        ),
        Coefficient(
            "zhang_horvath", "Zhang", "The triangles' weight, against the most that the word's edges allow.",
            "Zhang and Horvath 2005; Hope 2014, eq. 4.8",
        ),
        Coefficient(
            "opsahl_panzarasa", "Opsahl", "The weighted share of paths through the word that are closed.",
            "Opsahl and Panzarasa 2009; Hope 2014, eq. 4.10 and 4.11",
        ),
        Coefficient(
            "hope", "Hope", "Each triangle counts by the product of its three edges.", "Hope 2014, eq. 4.12",
        ),
        Coefficient(
            "hope_probability", "Hope prob.",
            "The chance of a three-step round trip, against evenly spread weights. It can exceed 1.",
            "Hope 2014, eq. 4.13",
        ),
        Coefficient(
            "hope_integer", "Hope int.", "The triangles' weight, against each word's strongest edges.",
            "Hope 2014, eq. 4.14",
        ),
    )
}  # fmt: skip

TRIPLETS = ("geometric", "mean", "maximum", "minimum")
_GEOMETRIC, _MEAN, _MAXIMUM = range(3)
_KEPT_WHOLE = 3_000_000


def column(coefficient: str) -> int:
    """A coefficient's place in each row of values."""
    return list(COEFFICIENTS).index(coefficient)


class Cohesion:
    """A matrix made ready for its vertices' coefficients, each of which is computed once."""

    def __init__(
        self, matrix: csr_array, directed: bool, triplet: str, extremes: tuple[float, float] | None = None
    ) -> None:
        low, high = extremes or (matrix.data.min(initial=math.inf), matrix.data.max(initial=0))
        pairs = csr_array(matrix + 1j * matrix.T) if directed else matrix
        out = pairs.data.real / high
        back = pairs.data.imag / high if directed else out
        indptr, indices = pairs.indptr.astype(np.int64), pairs.indices.astype(np.int32)
        self._arcs = (indptr, indices, out, back, np.cbrt(np.maximum(out, back) if directed else out))
        self._rows = _row_figures(indptr, indices, out, low / high if high else 0.0)
        self._triplet = TRIPLETS.index(triplet)
        self._values = np.full((matrix.shape[0], len(COEFFICIENTS)), np.nan)

    def computed(self, vertices: Ints) -> Floats:
        """A row for each vertex, and a column for each of `COEFFICIENTS`."""
        return _coefficients(vertices.astype(np.int64), *self._arcs, *self._rows, self._triplet)

    def at(self, vertices: Ints) -> Floats:
        new = vertices[np.isnan(self._values[vertices]).any(axis=1)]
        self._values[new] = self.computed(new)
        return self._values[vertices]


def local_coefficients(matrix: csr_array, directed: bool = False, triplet: str = "geometric") -> Floats:
    """Every vertex's coefficients within this matrix alone."""
    return Cohesion(matrix, directed, triplet).computed(np.arange(matrix.shape[0]))


def whole_graph_coefficients(weights: WeightedGraph, vertices: Ints, triplet: str = "geometric") -> Floats:
    """Some vertices' coefficients in the whole graph, with no threshold."""
    graph = weights.graph
    if len(graph.indices) <= _KEPT_WHOLE:
        cohesion = graph.memory.recall(
            ("cohesion", weights.key, triplet),
            lambda: Cohesion(weights.rows(np.arange(len(graph))), weights.directed, triplet),
        )
    else:
        reach = np.union1d(vertices, graph.edges_from(vertices).target)
        cohesion = Cohesion(weights.rows(reach), weights.directed, triplet, weights.extremes())
    return cohesion.at(vertices)


@kernel
def _row_figures(indptr: Ints, indices: Ints, out: Floats, smallest: float) -> tuple[Floats, Floats, Floats, Ints]:
    """For each row: one over its sum, its two largest weights, and where the largest leads."""
    n = len(indptr) - 1
    scale, first, second, best = np.zeros(n), np.zeros(n), np.zeros(n), np.zeros(n, np.int64)
    for v in range(n):
        total = 0.0
        first[v], second[v], best[v] = smallest, smallest, -1
        for at in range(indptr[v], indptr[v + 1]):
            total += out[at]
            if out[at] > first[v]:
                first[v], second[v], best[v] = out[at], first[v], indices[at]
            elif out[at] > second[v]:
                second[v] = out[at]
        scale[v] = 1 / total if total else 0.0
    return scale, first, second, best


@kernel
def _triplet_value(a: float, b: float, triplet: int) -> float:
    if a == 0 or b == 0:
        return 0.0
    if triplet == _GEOMETRIC:
        return math.sqrt(a * b)
    return (a + b) / 2 if triplet == _MEAN else max(a, b) if triplet == _MAXIMUM else min(a, b)


@kernel
def _coefficients(
    vertices: Ints, indptr: Ints, indices: Ints, out: Floats, back: Floats, cube: Floats,
    scale: Floats, first: Floats, second: Floats, best: Ints, triplet: int,
) -> Floats:  # fmt: skip
    values = np.zeros((len(vertices), 9))
    arc_to = np.zeros(len(indptr) - 1, np.int64) - 1
    for row in range(len(vertices)):
        v = vertices[row]
        start, end = indptr[v], indptr[v + 1]
        k = end - start
        if k < 2:
            continue
        strength = wedges = paths = roots_out = roots_back = firsts = 0.0
        for vi in range(start, end):
            arc_to[indices[vi]] = vi
            weight = max(out[vi], back[vi])
            wedges += 2 * weight * strength
            strength += weight
            firsts += first[indices[vi]]
            if triplet == _GEOMETRIC:  # it factorises, which spares a hub its k² pairs
                paths += math.sqrt(back[vi]) * roots_out + math.sqrt(out[vi]) * roots_back
                roots_out += math.sqrt(out[vi])
                roots_back += math.sqrt(back[vi])
            else:
                for vj in range(start, vi):
                    paths += _triplet_value(back[vi], out[vj], triplet) + _triplet_value(back[vj], out[vi], triplet)

        arcs = barrat = lopez = onnela = zhang = closed = cycles = chance = greedy = 0.0
        for vi in range(start, end):
            i = indices[vi]
            # Equation 4.14's denominator: j's largest weight, or its second where the largest leads to i.
            greedy += (second[i] if best[i] == v else first[i]) * (firsts - first[i])
            if best[i] >= 0 and arc_to[best[i]] >= 0:
                greedy -= (second[best[i]] if best[best[i]] == v else first[best[i]]) * (first[i] - second[i])
            w_vi = max(out[vi], back[vi])
            for ij in range(indptr[i], indptr[i + 1]):
                j = indices[ij]
                if j > i:
                    break  # each triangle once; both of its orders are added below
                vj = arc_to[j]
                if vj < 0:
                    continue
                w_vj, w_ij = max(out[vj], back[vj]), max(out[ij], back[ij])
                barrat += w_vi + w_vj
                lopez += w_ij
                onnela += cube[vi] * cube[ij] * cube[vj]
                zhang += w_vi * w_ij * w_vj
                if out[ij]:
                    arcs += 1
                    closed += _triplet_value(back[vi], out[vj], triplet)
                if back[ij]:
                    arcs += 1
                    closed += _triplet_value(back[vj], out[vi], triplet)
                cycle = out[vi] * out[ij] * back[vj] + out[vj] * back[ij] * back[vi]
                cycles += cycle
                chance += cycle * scale[i] * scale[j]
        for vi in range(start, end):
            arc_to[indices[vi]] = -1

        pairs = k * (k - 1.0)
        values[row, 0] = arcs / pairs
        values[row, 1] = barrat / (strength * (k - 1))
        values[row, 2] = 2 * lopez / pairs
        values[row, 3] = 2 * onnela / pairs
        values[row, 4] = 2 * zhang / wedges if wedges else 0.0
        values[row, 5] = closed / paths if paths else 0.0
        values[row, 6] = cycles / pairs
        values[row, 7] = chance * scale[v] * k * k / (k - 1)
        values[row, 8] = cycles / (first[v] * greedy) if first[v] * greedy > 0 else 0.0
    return values
