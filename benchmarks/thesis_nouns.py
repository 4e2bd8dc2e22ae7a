"""The thesis's experiments on a graph of nouns (sections 8.2 and 9), run on the built-in one."""

from functools import cache

import numpy as np
from report import table

import wsi_explorer as wsi
from wsi_explorer.evaluation.scores import cluster_overlap, overlaps
from wsi_explorer.wordnet.taxonomy import taxonomy

SAMPLE = 2000
MEASURES = {"counts": "frequency", "LLR": "llr", "probability": "conditional"}
# Strict and relaxed F, for each of MEASURES (tables 9.13 and 9.14).
PRINTED_COEFFICIENTS = {
    "zhang_horvath": [(17.8, 63.7), (22.7, 63.0), (26.4, 62.3)],
    "hope": [(15.9, 62.2), (21.1, 60.6), (24.9, 58.6)],
    "onnela": [(15.7, 61.6), (19.7, 59.5), (23.9, 58.6)],
    "barrat": [(11.7, 54.6), (16.9, 53.3), (23.9, 52.6)],
    "opsahl_panzarasa": [(11.0, 54.8), (16.5, 54.4), (19.7, 52.9)],
    "lopez_fernandez": [(8.7, 44.2), (9.5, 43.6), (12.1, 42.6)],
}
SCORES = ("strict_precision", "relaxed_precision", "recall", "strict_f", "relaxed_f")
HEADER = ["Method", "Strict P", "Relaxed P", "Recall", "Strict F", "Relaxed F", "Chance strict F", "Words covered, %"]
THESIS_WORDS = 27_071
DOROW = {"algorithm": "curvature", "measure": "frequency", "whole_graph": True}


@cache
def figures(**settings: object) -> dict[str, float]:
    return wsi.evaluate(protocol="thesis", sample=SAMPLE, pseudowords=0, **{"threshold": 0} | settings).figures


def row(title: str, printed: tuple[float, ...], words: int | None = None, **settings: object) -> list[object]:
    ours = figures(**settings)
    beside = [f"{100 * ours[name]:.1f} ({value})" for name, value in zip(SCORES, printed, strict=True)]
    covered = f"{100 * ours['coverage']:.0f}" + (f" ({100 * words / THESIS_WORDS:.0f})" if words else "")
    return [title, *beside, 100 * ours["chance_strict_f"], covered]


def correlations() -> None:
    graph = wsi.load()
    senses = np.array([len(taxonomy().senses(word)) for word in graph.words])
    by_measure = {name: wsi.coefficients(graph, measure=measure) for name, measure in MEASURES.items()}
    series = {
        "Polysemy": senses,
        "Frequency": np.bincount(graph.contexts.words),
        "Degree": np.diff(graph.indptr),
        "CC": by_measure["counts"]["unweighted"].to_numpy(),
    } | {f"WCC, {name}": frame["hope"].to_numpy() for name, frame in by_measure.items()}
    printed = {
        ("Polysemy", "Frequency"): 0.262, ("Polysemy", "Degree"): 0.358, ("Polysemy", "CC"): -0.203,
        ("Frequency", "Degree"): 0.920, ("Frequency", "CC"): -0.210, ("Degree", "CC"): -0.269,
        ("Polysemy", "WCC, counts"): -0.014, ("Polysemy", "WCC, LLR"): -0.015, ("Polysemy", "WCC, probability"): -0.031,
    }  # fmt: skip
    rows = (
        [a, b, f"{np.corrcoef(series[a][senses > 0], series[b][senses > 0])[0, 1]:.3f} ({value:.3f})"]
        for (a, b), value in printed.items()
    )
    table(
        f"Correlations over {np.count_nonzero(senses):,} nouns (tables 9.2 and 9.3)",
        ["Of", "With", "Pearson's r"],
        rows,
    )


def percolation() -> None:
    curve = wsi.percolation(wsi.load()).iloc[[0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 14, 20]]
    rows = (
        [f"{cutoff:.2f}", 100 * largest, f"{parts:,}", f"{clusters:,}"]
        for cutoff, largest, parts, clusters in curve.itertuples()
    )
    table(
        "Percolation (figures 9.3 and 9.4)",
        ["Cutoff", "Largest component, %", "Components", "Of two words or more"],
        rows,
    )


def strong_weak() -> None:
    swcc = {"algorithm": "swcc", "coefficient": "hope"}
    rows = [
        row("CC", (15.1, 51.9, 67.7, 24.7, 58.8), algorithm="swcc", measure="frequency"),
        row("WCC, counts", (9.1, 58.8, 66.1, 15.9, 62.2), **swcc, measure="frequency"),
        row("WCC, LLR", (12.5, 55.9, 66.3, 21.1, 60.6), **swcc, measure="llr"),
        row("WCC, probability", (15.3, 52.0, 67.2, 24.9, 58.6), **swcc, measure="conditional"),
        row("Cliques", (7.0, 76.7, 73.5, 12.8, 75.1), algorithm="cliques", measure="frequency"),
        row("Components", (48.2, 61.7, 37.6, 42.3, 46.7), algorithm="components", measure="frequency"),
        row("Dorow", (54.5, 60.9, 40.7, 46.6, 48.8), 3906, **DOROW),
    ]
    table("The strong-weak method (tables 9.11 and 9.12)", HEADER, rows)

    def cell(coefficient: str, measure: str, printed: tuple[float, float]) -> str:
        ours = figures(algorithm="swcc", coefficient=coefficient, measure=measure)
        return f"{100 * ours['strict_f']:.1f} / {100 * ours['relaxed_f']:.1f} ({printed[0]} / {printed[1]})"

    by_coefficient = (
        [f"`{name}`", *(cell(name, measure, pair) for measure, pair in zip(MEASURES.values(), printed, strict=True))]
        for name, printed in PRINTED_COEFFICIENTS.items()
    )
    table("Strict / relaxed F by coefficient (tables 9.13 and 9.14)", ["Coefficient", *MEASURES], by_coefficient)


def thresholding() -> None:
    printed = {
        ("llr", 15.13): ((60.2, 72.1, 53.2, 56.5, 61.2), 11_138),
        ("llr", 10.83): ((51.9, 65.5, 53.1, 52.5, 58.7), 16_850),
        ("llr", 6.63): ((43.2, 59.6, 55.8, 48.7, 57.6), 21_716),
        ("llr", 3.84): ((38.7, 56.6, 59.1, 46.8, 57.8), 22_899),
        ("frequency", 3): ((55.7, 74.2, 58.6, 57.1, 65.5), 9101),
    }
    rows = [
        row(f"MaxMax, {measure} ≥ {threshold}", *figures, algorithm="maxmax", measure=measure, threshold=threshold)
        for (measure, threshold), figures in printed.items()
    ]
    rows.append(
        row("Components", (47.7, 49.9, 41.6, 44.4, 45.4), THESIS_WORDS, algorithm="components", measure="frequency")
    )
    table("Edge weight thresholding (tables 9.15 and 9.16)", HEADER, rows)


def six_words() -> None:
    printed = {"cherry": 6, "jersey": 7, "oil": 12, "head": 7, "squash": 10, "lemon": 4}
    ego = {"neighbours": 20, "order": 2, "prune": True, "threshold": 0, "labels": "widdows"}
    rows = []
    for word, count in printed.items():
        maxmax, whispers = (wsi.induce(None, word, algorithm=name, **ego) for name in ("maxmax", "chinese-whispers"))
        dorow = wsi.induce(None, word, algorithm="mcl-iterative", measure="frequency", **ego)
        names = ("; ".join(sense.label for sense in senses) for senses in (maxmax.senses[:5], dorow.senses[:2]))
        rows.append(
            [
                word,
                f"{len(maxmax.senses)} ({count})",
                *names,
                f"{cluster_overlap(*overlaps(maxmax.members, whispers.members)):.2f}",
            ]
        )
    header = [
        "Word",
        "MaxMax's clusters",
        "Its first five labels",
        "Dorow's first two",
        "Overlap with Chinese Whispers (0.94)",
    ]
    table("Six words (section 8.2)", header, rows)
