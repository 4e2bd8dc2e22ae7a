"""Evaluating settings over a graph's vocabulary."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from wsi_explorer.arrays import Floats, Ints
from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.errors import SettingsError
from wsi_explorer.evaluation import pseudowords
from wsi_explorer.evaluation.against_wordnet import (
    CURVE,
    Scores,
    WordScore,
    checksum,
    in_half,
    score_in_whole_graph,
    score_words,
)
from wsi_explorer.evaluation.pseudowords import PseudowordScore
from wsi_explorer.evaluation.scores import Score
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.settings import Settings
from wsi_explorer.network import MAX_VERTICES, Network
from wsi_explorer.options import option
from wsi_explorer.parallel import Progress, Workers
from wsi_explorer.wordnet.languages import wordnet_for

THESIS_SETTINGS = {"neighbours": MAX_VERTICES, "min_size": 2}
"""What the thesis's protocol uses unless told otherwise."""
_LEAST_NEIGHBOURS = 15
_PSEUDOWORD_NEIGHBOURS = 30


@dataclass(frozen=True)
class Protocol:
    protocol: str = option(
        "standard",
        "Protocol",
        "standard scores ambiguous nouns with 15 neighbours or more; thesis scores every noun that gets a cluster.",
        choices=("standard", "thesis"),
    )
    half: str | None = option(
        None,
        "Words",
        "Tune on one half and report on the other. Auto is report, or all for the thesis.",
        choices=("report", "tune", "all"),
    )
    sample: int | None = option(None, "Sample", "Score only this many words, always the same ones. Auto is all.", 1)
    pseudowords: int = option(200, "Pseudowords", "How many pseudowords to test. 0 skips the test.", 0, 5000)
    whole_graph: bool = option(
        False,
        "Whole graph",
        "Cluster the whole graph once, as Dorow does; a word's senses are the clusters that hold it.",
    )


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    settings: Settings
    protocol: Protocol
    tried: int
    """How many words were clustered."""
    words: list[WordScore]
    """Those that count: under the thesis's protocol, only the ones with a cluster."""
    pseudowords: PseudowordScore | None

    @property
    def found(self) -> Scores:
        return Scores.mean([word.found for word in self.words])

    @property
    def chance(self) -> Scores:
        return Scores.mean([word.chance for word in self.words])

    @cached_property
    def figures(self) -> dict[str, Any]:
        """Every summary figure by name. Scores and shares are fractions."""

        def mean(values: list[float]) -> float:
            return float(np.mean(values)) if values else 0.0

        figures = {
            "words": len(self.words),
            "coverage": sum(word.clusters > 0 for word in self.words) / max(1, self.tried),
            "assigned": mean([word.assigned for word in self.words]),
            "clusters": mean([word.clusters for word in self.words]),
            "bounded": sum(word.bounded for word in self.words),
            **_named(self.found),
            **{f"chance_{name}": value for name, value in _named(self.chance).items()},
        }
        if test := self.pseudowords:
            figures |= {"pseudowords": test.pairs, "pseudoword_precision": test.found.precision}
            figures |= {"pseudoword_recall": test.found.recall, "pseudoword_f": test.found.f}
            figures["pseudoword_one_cluster_f"] = test.one_cluster.f
        return figures

    def curve_rows(self) -> list[dict[str, float]]:
        """The scores at each similarity threshold."""
        found, chance = ([getattr(word, kind) for word in self.words] for kind in ("found", "chance"))
        return [
            {
                "similarity": threshold,
                **_named(Scores.mean(found, at)),
                "chance_strict_f": Scores.mean(chance, at).strict.f,
            }
            for at, threshold in enumerate(CURVE.tolist())
        ]


def _named(scores: Scores) -> dict[str, float]:
    return {
        "strict_precision": scores.strict.precision,
        "relaxed_precision": scores.relaxed.precision,
        "recall": scores.strict.recall,
        "strict_f": scores.strict.f,
        "relaxed_f": scores.relaxed.f,
    }


def evaluate(
    graph: WordGraph, settings: Settings, protocol: Protocol, workers: Workers, progress: Progress | None = None
) -> Evaluation:
    settings, thesis = settings.chosen_for(graph), protocol.protocol == "thesis"
    protocol = replace(protocol, half=protocol.half or ("all" if thesis else "report"))
    words, degree = list(graph.words), np.diff(graph.indptr)
    # In checksum order, so that any first few are a fair sample.
    order = np.array(
        [v for v in np.argsort(list(map(checksum, words)), kind="stable") if in_half(words[v], protocol.half or "")],
        np.int64,
    )
    wordnet = wordnet_for(graph)
    senses = np.array([len(wordnet.senses(words[v])) for v in order], np.int64)
    targets = order[senses > 0 if thesis else (senses > 1) & (degree[order] >= _LEAST_NEIGHBOURS)][: protocol.sample]

    if protocol.whole_graph:
        network = Network.whole(settings.weights(graph)).above(settings.threshold or 0)
        network = network.in_triangles() if settings.triangles else network
        clusters = ALGORITHMS[settings.algorithm].run(network, settings.parameters, settings.seed).clusters
        scores = list(workers.map_chunks(score_in_whole_graph, (graph, clusters, settings.min_size), targets, progress))
        test = None
    else:
        scores = list(workers.map_chunks(score_words, (graph, settings), targets, progress))
        candidates = order[(senses == senses.any()) & (degree[order] >= _PSEUDOWORD_NEIGHBOURS)]
        test = _pseudoword_test(graph, candidates, protocol.pseudowords, settings, workers)
    if not scores and not test:
        raise SettingsError(
            f"{graph.name} has nothing to score: it needs nouns in WordNet with {_LEAST_NEIGHBOURS} neighbours or "
            f"more, "
            f"or unrelated words with {_PSEUDOWORD_NEIGHBOURS}. For a small English graph, try the thesis protocol."
        )
    return Evaluation(settings, protocol, len(scores), [s for s in scores if s.clusters or not thesis], test)


def _pseudoword_test(
    graph: WordGraph, candidates: Ints, count: int, settings: Settings, workers: Workers
) -> PseudowordScore | None:
    if not count or not len(pairs := pseudowords.unrelated_pairs(graph, candidates, count)):
        return None
    scores = list(
        workers.map_chunks(pseudowords.score_pairs, (graph, pseudowords.merged(graph, pairs), pairs, settings), pairs)
    )
    if not scores:
        return None
    means: Floats = np.mean(scores, axis=0)
    return PseudowordScore(len(scores), Score(*means[0].tolist()), Score(*means[1].tolist()))
