"""Every algorithm at its best setting: tuned on one half of the words, and reported on the other.

python benchmarks/accuracy.py [GRAPH]
"""

import sys
from collections.abc import Iterator

import numpy as np
from report import table

import wsi_explorer as wsi
from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.wordnet.labels import vague

TUNING_WORDS = 750
COUNT_WEIGHTS = [("llr", 6.63), ("llr", 15.13), ("frequency", 2), ("frequency", 3), ("logdice", 0)]
PARAMETERS = {
    "chinese-whispers": {"weighting": ["linear", "log"]},
    "mcl": {"inflation": [1.4, 1.7, 2.4]},
    "louvain": {"resolution": [0.3, 0.5, 0.7]},
    "mcl-iterative": {"inflation": [1.4], "stop": [0.1]},
    "curvature": {"cutoff": [0.2, 0.4, 0.5], "links": [1]},
    "swcc": {"coefficient": ["zhang_horvath"], "attach": [True]},
    "link": {"overlap": [0.3, 0.7]},
    "hyperlex": {"hub_degree": [1, 2, 4], "hubs": ["pagerank"]},
    "edge-hyperlex": {"hub_degree": [2, 12]},
    "collocations": {"smoothing": [False]},
    "hypergraph": {"hub_degree": [1, 4], "confidence": [0, 0.4]},
    "squat": {"cutoff": [0.1, 0.15, 0.3]},
    "b-mst": {"parts": [2, 3, 6]},
    "dbscan": {"min_points": [1, 2, 4]},
    "k-medoids": {"medoids": [2, 3, 4]},
    "affinity-propagation": {"preference": [0, 0.5]},
    "fuzzy-synsets": {"similarity": [0.1, 0.6]},
}


def tuned(graph: wsi.WordGraph, algorithm: str) -> dict[str, object]:
    """The best edge weight and threshold, and then the best single change to the algorithm's defaults."""

    def strict_f(settings: dict[str, object]) -> float:
        scores = wsi.evaluate(graph, half="tune", sample=TUNING_WORDS, pseudowords=0, algorithm=algorithm, **settings)
        return scores.figures["strict_f"]

    thresholds = np.quantile(graph.given[graph.given > 0], [0, 0.5, 0.8]).round(3).tolist()
    weights = COUNT_WEIGHTS if graph.counted else [("given", threshold) for threshold in thresholds]
    best = max(({"measure": measure, "threshold": threshold} for measure, threshold in weights), key=strict_f)
    changes = [{name: value} for name, values in PARAMETERS.get(algorithm, {}).items() for value in values]
    return max((best | change for change in [{}, *changes]), key=strict_f)


def rows(graph: wsi.WordGraph) -> Iterator[list[object]]:
    for name, algorithm in ALGORITHMS.items():
        if algorithm.unavailable(graph):
            continue
        settings = {} if name == wsi.Settings().algorithm else tuned(graph, name)
        figures = wsi.evaluate(graph, half="report", algorithm=name, **settings).figures
        shares = ("strict_f", "chance_strict_f", "recall", "relaxed_f", "assigned", "pseudoword_f")
        described = ", ".join(str(v) if k in ("measure", "threshold") else f"{k} {v}" for k, v in settings.items())
        yield [f"`{name}`", described or "defaults", *(100.0 * figures[s] for s in shares), figures["clusters"]]


def label_rows(graph: wsi.WordGraph) -> Iterator[list[object]]:
    words = [score.word for score in wsi.evaluate(graph, half="report", sample=1000, pseudowords=0).words]
    for method in ("widdows", "specific"):
        senses = [sense for word in words for sense in wsi.induce(graph, word, labels=method).senses]
        too_vague = np.mean([bool(sense.hypernym and vague()[sense.hypernym.number]) for sense in senses])
        yield [f"`{method}`", len(senses), 100 * too_vague, 100 * np.mean([not sense.hypernym for sense in senses])]


if __name__ == "__main__":
    chosen = wsi.load(*sys.argv[1:])
    columns = ["Strict F", "Chance", "Recall", "Relaxed F", "Assigned", "Pseudoword F", "Clusters"]
    table("Algorithms", ["Algorithm", "Best setting", *columns], rows(chosen))
    table("Labels", ["Method", "Senses", "Vague, %", "Named by words, %"], label_rows(chosen))
