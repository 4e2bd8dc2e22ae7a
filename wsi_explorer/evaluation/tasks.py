"""Scoring a key against a gold key as the SemEval tasks' own programs do, beside baselines."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from wsi_explorer.arrays import Floats, Ints, groups
from wsi_explorer.errors import FileError, plural
from wsi_explorer.evaluation import scores
from wsi_explorer.evaluation.keys import Answers, Key, Labels

Figures = dict[str, float]

TASKS = ("semeval2010", "semeval2007")
RANDOM_CLUSTERS = (4,)
TITLES = {
    "v_measure": "V-measure",
    "paired_f": "Paired F",
    "geometric_mean": "Their geometric mean",
    "supervised_recall": "Supervised recall",
    "f_score": "Set-matching F",
    "purity": "Purity",
    "entropy": "Entropy (low is good)",
    "accuracy": "One-to-one accuracy",
    "biemann": "Biemann's mapping",
    "overlap": "Cluster overlap",
    "b_cubed_f": "B-cubed F",
    "b_cubed_precision": "B-cubed precision",
    "b_cubed_recall": "B-cubed recall",
    "homogeneity": "Homogeneity",
    "completeness": "Completeness",
    "answered": "Usages answered",
    "clusters": "Clusters a word",
}


@dataclass(frozen=True)
class Scores:
    figures: Figures
    """Fractions between 0 and 1, and the mean number of `clusters`."""
    baselines: dict[str, Figures]
    words: int
    usages: int
    classes: float
    """The mean number of gold senses."""
    notices: tuple[str, ...]

    def __getitem__(self, name: str) -> float:
        return self.figures[name]


def score(
    key: Key, gold: Key, task: str = TASKS[0], mappings: Sequence[Key] = (), random: Iterable[int] = RANDOM_CLUSTERS
) -> Scores:
    """Each word is scored on its gold usages, and counts by their number."""
    gold = answered(gold)
    known = sum(usage in key.get(word, {}) for word, answers in gold.items() for usage in answers)
    if not known:
        raise FileError("The key and the gold key have no labelled usage in common. Check their words and ids.")
    usages = sum(map(len, gold.values()))
    missing = f"The key lacks {plural(usages - known, 'usage')} of the gold key's {usages:,}. They count as unanswered."
    classes = float(np.mean([len(set().union(*answers.values())) for answers in gold.values()]))
    return Scores(
        figures(key, gold, task, mappings),
        baselines(gold, task, mappings, random),
        len(gold),
        usages,
        classes,
        (missing,) * (known < usages),
    )


def baselines(
    gold: Key, task: str = TASKS[0], mappings: Sequence[Key] = (), random: Iterable[int] = RANDOM_CLUSTERS
) -> dict[str, Figures]:
    ids = {word: sorted({*gold[word], *(u for m in mappings for u in m.get(word, ()))}) for word in sorted(gold)}
    rng = np.random.default_rng(0)

    def scored(labels: Callable[[int], Iterable[object]]) -> Figures:
        key = {
            word: {u: {str(c): 1.0} for u, c in zip(own, labels(len(own)), strict=True)} for word, own in ids.items()
        }
        return figures(key, gold, task, mappings)

    def drawn(count: int, size: int) -> Ints:
        return rng.integers(0, count, size)

    found = {"one cluster": scored(np.zeros), "one per usage": scored(range)}
    return found | {f"random {count}": scored(partial(drawn, count)) for count in random}


def answered(key: Key) -> Key:
    kept = {word: {usage: labels for usage, labels in answers.items() if labels} for word, answers in key.items()}
    return {word: answers for word, answers in kept.items() if answers}


def figures(key: Key, gold: Key, task: str = TASKS[0], mappings: Sequence[Key] = ()) -> Figures:
    rows = [_word_figures(key.get(word, {}), answers, task) for word, answers in gold.items()]
    sizes = list(map(len, gold.values()))
    mean = {name: float(np.average([row[name] for row in rows], weights=sizes)) for name in rows[0]}
    mean["clusters"] = float(np.mean([row["clusters"] for row in rows]))
    mean["geometric_mean"] = (mean["v_measure"] * mean["paired_f"]) ** 0.5
    if mappings:
        mean["supervised_recall"] = float(np.mean([supervised_recall(key, gold, each) for each in mappings]))
    return {name: mean[name] for name in TITLES if name in mean}


def _word_figures(answers: Answers, gold: Answers, task: str) -> Figures:
    found = [answers.get(usage, {}) for usage in gold]
    hard = [[_one_label(labels, task) for labels in side] for side in (gold.values(), found)]
    classes, clusters = (np.unique(side, return_inverse=True)[1] for side in hard)
    table = scores.contingency(classes, clusters)
    cubed = scores.b_cubed(_members(found), _members(gold.values()), len(found))
    homogeneity, completeness, v_measure = scores.v_measure(classes, clusters)
    return {
        "v_measure": v_measure,
        "paired_f": scores.paired(table, self_pairs=task == "semeval2010").f,
        "f_score": scores.set_matching_f(table),
        "purity": scores.purity(table),
        "entropy": scores.entropy(table),
        "accuracy": scores.one_to_one_accuracy(table),
        "biemann": sum(table[pair] for pair in scores.biemann_mapping(table).items()) / len(found),
        "overlap": scores.cluster_overlap(table.T),
        "b_cubed_f": cubed.f,
        "b_cubed_precision": cubed.precision,
        "b_cubed_recall": cubed.recall,
        "homogeneity": homogeneity,
        "completeness": completeness,
        "answered": sum(map(bool, found)) / len(found),
        "clusters": len(set(hard[1]) - {""}),
    }


def _one_label(labels: Labels, task: str) -> str:
    """2010 reads the first label. 2007 reads the heaviest, and labels that tie make a new cluster."""
    if task == "semeval2010" or not labels:
        return next(iter(labels), "")
    return " ".join(sorted(label for label, weight in labels.items() if weight == max(labels.values())))


def _members(usages: Iterable[Labels]) -> list[Ints]:
    """Each label's usages. Those with no answer make one more cluster."""
    usage, label = zip(*((i, label) for i, labels in enumerate(usages) for label in labels or [""]), strict=True)
    return [np.array(usage)[at] for at in groups(np.unique(label, return_inverse=True)[1])]


def supervised_recall(key: Key, gold: Key, mapping: Key) -> float:
    """Learn P(sense | cluster) on the mapping key, and give every other gold usage its likeliest sense."""
    right = tested = 0
    for word, truth in gold.items():
        answers, seen = key.get(word, {}), mapping.get(word, {})
        senses: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for usage, labels in seen.items():
            for cluster, weight in _shares(answers.get(usage, {})):
                for sense, share in _shares(labels):
                    senses[cluster][sense] += weight * share
        for usage in truth.keys() - seen.keys():
            votes: dict[str, float] = defaultdict(float)
            for cluster, weight in _shares(answers.get(usage, {})):
                for sense, share in _shares(senses.get(cluster, {})):
                    votes[sense] += weight * share
            tested += 1
            right += min(votes, key=lambda sense: (-round(votes[sense], 12), sense), default="") in truth[usage]
    if not tested:
        raise FileError("The mapping key holds every gold usage, so none is left to test. Give a part of the gold key.")
    return right / tested


def _shares(labels: Labels) -> list[tuple[str, float]]:
    total = sum(labels.values())
    return [(label, weight / total) for label, weight in labels.items() if weight]


def confusion(answers: Answers, gold: Answers) -> tuple[list[str], list[str], Floats]:
    """The gold senses, commonest first; the clusters, with "" for none; and how many usages each two share."""
    pairs = Counter(
        (_one_label(labels, TASKS[0]), _one_label(answers.get(usage, {}), TASKS[0]))
        for usage, labels in gold.items()
        if labels
    )
    senses = [sense for sense, _ in Counter(sense for sense, _ in pairs.elements()).most_common()]
    clusters = sorted({cluster for _, cluster in pairs}, key=lambda name: (not name, len(name), name))
    return senses, clusters, np.array([[pairs[sense, cluster] for cluster in clusters] for sense in senses])
