"""An edge's measures and a vertex's coefficients, worked out. Each value is the real implementation's."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from wsi_explorer.arrays import ratio
from wsi_explorer.association import MEASURES, Table
from wsi_explorer.cohesion import COEFFICIENTS, local_coefficients
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.network import Network

_TERMS_SHOWN = 3


class Working(NamedTuple):
    title: str
    formula: str
    """In LaTeX, as is `numbers`."""
    numbers: str
    value: float
    summary: str


def number(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 100 else np.format_float_positional(value, 3, fractional=False, trim="-")


def _fraction(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def pair_table(graph: WordGraph, first: str, second: str) -> Table | None:
    """None where the two words have no count."""
    ids = [vertex for word in (first, second) if (vertex := graph.words.find(word)) is not None]
    if graph.counts is None or len(ids) < 2:
        return None
    edges = graph.edges_from(np.array(ids[:1]))
    count = graph.counts[edges.position[edges.target == ids[1]]]
    return Table.of(count, graph.totals[ids[:1]], graph.totals[ids[1:]], graph.grand_total) if len(count) else None


def cells(table: Table) -> tuple[list[float], list[float]]:
    """The observed and the expected counts, row by row."""
    o, r, c, n = (float(each[0]) for each in table)
    return [o, r - o, c - o, n - r - c + o], [row * column / n for row in (r, n - r) for column in (c, n - c)]


def measure_workings(table: Table) -> list[Working]:
    o, r, c, _ = (number(each[0]) for each in table)
    observed, expected = cells(table)
    pairs = [(number(a), number(b)) for a, b in zip(observed, expected, strict=True) if b]
    dice = _fraction(rf"2 \times {o}", f"{r} + {c}")
    logs = " + ".join(rf"{a} \ln {_fraction(a, b)}" for a, b in [pair for pair in pairs if pair[0] != "0"][:2])
    squares = " + ".join(_fraction(f"({a} - {b})^2", b) for a, b in pairs[:1])
    formulas = {
        "frequency": ("O_{11}", o),
        "conditional": (_fraction("O_{11}", "R_1"), _fraction(o, r)),
        "pmi": (r"\log_2 " + _fraction("O_{11}", "E_{11}"), r"\log_2 " + _fraction(*pairs[0])),
        "llr": (r"2 \sum O \ln " + _fraction("O", "E"), rf"2 \, ({logs} + \dots)"),
        "chi2": (r"\sum " + _fraction("(O - E)^2", "E"), rf"{squares} + \dots"),
        "fisher": (r"-\log_{10} P(X \ge O_{11})", rf"-\log_{{10}} P(X \ge {o})"),
        "dice": (_fraction("2 O_{11}", "R_1 + C_1"), dice),
        "logdice": (r"14 + \log_2 \text{Dice}", rf"14 + \log_2 {dice}"),
    }
    found = []
    for name, (formula, numbers) in formulas.items():
        measure = MEASURES[name]
        assert measure.of_table
        value = float(measure.of_table(table)[0])
        reason = " These words meet no more than chance would have them, so they get no edge." * (not value)
        found.append(Working(measure.title, formula, numbers if value else "", value, measure.summary + reason))
    return found


def triangles(network: Network, vertex: int) -> list[tuple[int, int]]:
    """The pairs of a vertex's neighbours that are joined."""
    joined = network.undirected.toarray() > 0
    return [(i, j) for i, j in combinations(np.flatnonzero(joined[vertex]).tolist(), 2) if joined[i, j]]


def coefficient_terms(network: Network, v: int) -> dict[str, tuple[str, list[float], float]]:
    """Each coefficient's formula, its numerator's term for each triangle, and its denominator.

    Sums run over ordered pairs of neighbours, so each triangle's term is for both of its orders.
    """
    w = network.undirected.toarray()
    around = np.flatnonzero(w[v])
    i, j = np.array(triangles(network, v), np.int64).reshape(-1, 2).T
    k, own, hat, p = len(around), w[v, around], w / (w.max() or 1), ratio(w, w.sum(axis=1, keepdims=True))
    apart, product = 1 - np.eye(k), hat[v, i] * hat[i, j] * hat[j, v]
    smallest = w[w > 0].min(initial=np.inf)

    def best(a: int, but: int) -> float:
        return float(max(np.delete(w[a], but).max(initial=0), smallest))

    greedy = sum(own.max() * best(a, v) * best(b, a) for a in around.tolist() for b in around.tolist() if a != b)
    three, pairs = r"\hat w_{vi} \hat w_{ij} \hat w_{jv}", "k(k-1)"
    parts = {
        "unweighted": (r"\sum a_{ij}", pairs, 2.0 + 0 * i, k * (k - 1)),
        "barrat": (r"\sum a_{ij} (w_{vi} + w_{vj}) / 2", "s(k-1)", w[v, i] + w[v, j], own.sum() * (k - 1)),
        "lopez_fernandez": (r"\sum \hat w_{ij}", pairs, 2 * hat[i, j], k * (k - 1)),
        "onnela": (rf"\sum \sqrt[3]{{{three}}}", pairs, 2 * np.cbrt(product), k * (k - 1)),
        "zhang_horvath": (
            rf"\sum {three}",
            r"\sum \hat w_{vi} \hat w_{vj}",
            2 * product,
            hat[v, around] @ apart @ hat[v, around],
        ),
        "opsahl_panzarasa": (
            r"\sum a_{ij} \sqrt{w_{vi} w_{vj}}",
            r"\sum \sqrt{w_{vi} w_{vj}}",
            2 * np.sqrt(w[v, i] * w[v, j]),
            own**0.5 @ apart @ own**0.5,
        ),
        "hope": (rf"\sum {three}", pairs, 2 * product, k * (k - 1)),
        "hope_probability": (
            r"\sum p_{vi} p_{ij} p_{jv}",
            r"\sum k^{-3}",
            p[v, i] * p[i, j] * p[j, v] + p[v, j] * p[j, i] * p[i, v],
            (k - 1) / max(1, k) ** 2,
        ),
        "hope_integer": (r"\sum w_{vi} w_{ij} w_{jv}", r"\sum m_v m_i m_j", 2 * w[v, i] * w[i, j] * w[j, v], greedy),
    }
    return {
        name: (_fraction(top, bottom), terms.tolist(), float(total))
        for name, (top, bottom, terms, total) in parts.items()
    }


def coefficient_workings(network: Network, vertex: int) -> list[Working]:
    """On directed weights, the larger of each pair's two directions is worked with."""
    values = local_coefficients(network.undirected)[vertex].tolist()
    found = []
    for (name, (formula, terms, total)), value in zip(coefficient_terms(network, vertex).items(), values, strict=True):
        top = " + ".join(map(number, terms)) if 0 < len(terms) <= _TERMS_SHOWN else number(sum(terms))
        numbers = _fraction(top, number(total)) if total > 0 else ""
        found.append(Working(COEFFICIENTS[name].title, formula, numbers, value, COEFFICIENTS[name].summary))
    return found
