"""Every method of clustering usages on the SemEval-2010 test set, which nothing was tuned on.

    python benchmarks/usages.py SEMEVAL2010

The folder holds `test`, `keys/gold.key`, `split_80_20` and `split_60_40`. Methods whose extra is missing are skipped.
"""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

from report import table

import wsi_explorer as wsi
from wsi_explorer.cohesion import COEFFICIENTS
from wsi_explorer.evaluation.keys import Key, read_key
from wsi_explorer.evaluation.tasks import figures, supervised_recall
from wsi_explorer.export.groups import key_of
from wsi_explorer.usages.settings import METHODS

ROOT = Path(sys.argv[1])
GOLD = read_key(ROOT / "keys" / "gold.key")
SPLITS = [list(map(read_key, sorted((ROOT / name).glob("mapping*")))) for name in ("split_80_20", "split_60_40")]
THESIS = {
    ("snn", "maxmax"): "32.8 / 24.6; 13.2 / 14.4; 58.8 / 58.1; 19.6",
    ("snn", "chinese-whispers"): "32.5 / 24.4; 13.4 / 14.3",
    ("snn", "affinity-propagation"): "33.1 / 24.9; 9.8 / 10.2",
    ("snn", "dbscan"): "22.3 / 19.8; 16.8 / 17.5",
    ("snn-gr", "maxmax"): "30.9 / 22.9; 11.0 / 11.4; 58.3 / 57.4; 21.7",
    ("snn-gr", "chinese-whispers"): "30.7 / 22.7; 10.8 / 11.6",
    ("snn-gr", "affinity-propagation"): "31.2 / 23.7; 9.7 / 10.1",
    ("snn-gr", "dbscan"): "21.9 / 18.3; 16.2 / 16.4",
    ("word-overlap", "maxmax"): "26.9 / 22.1; 40.0 / 39.3; 59.9 / 59.4; 15.9",
    ("word-overlap", "chinese-whispers"): "26.8 / 22.1; 40.2 / 39.5",
    ("word-overlap", "affinity-propagation"): "28.5 / 23.2; 33.5 / 32.7",
    ("word-overlap", "dbscan"): "20.8 / 18.1; 47.2 / 49.3",
}
"""Tables 10.3 to 10.9: V-measure and paired F on nouns / verbs; supervised recall; clusters."""
THESIS_SWCC = {
    "unweighted": "15.8; 52.4; 61.3 / 59.7; 18.9",
    "zhang_horvath": "16.8; 44.2; 56.7 / 54.4; 16.7",
    "onnela": "16.7; 44.3; 56.1 / 54.7; 16.4",
    "hope": "16.4; 44.8; 56.2 / 54.2; 16.9",
    "opsahl_panzarasa": "18.5; 26.2; 57.6 / 55.7; 21.7",
    "barrat": "18.1; 26.9; 57.5 / 56.1; 21.2",
    "lopez_fernandez": "23.6; 15.7; 50.4 / 48.3; 24.4",
}


def concordances() -> list[wsi.Concordance]:
    return wsi.read_usages([ROOT / "test" / "nouns", ROOT / "test" / "verbs"])


def supervised(key: Key) -> str:
    return " / ".join(f"{100 * sum(supervised_recall(key, GOLD, m) for m in ms) / len(ms):.1f}" for ms in SPLITS)


def capped_rows() -> Iterator[list[object]]:
    for name, method in METHODS.items():
        for more in [{}, {"second_stage": True}][: 1 + (name == "hyperlex")] * (not method.unavailable()):
            start = time.perf_counter()
            key = key_of(wsi.cluster_usages(each, method=name, max_clusters=8, **more) for each in concordances())
            taken, got = time.perf_counter() - start, figures(key, GOLD)
            scores = [100 * got[each] for each in ("v_measure", "paired_f", "geometric_mean")]
            yield [f"`{name}`{', second stage' * len(more)}", *scores, supervised(key), got["clusters"], taken]


def thesis_rows(words: list[wsi.Concordance]) -> Iterator[list[object]]:
    parts = [{word: answers for word, answers in GOLD.items() if word.endswith(part)} for part in (".n", ".v")]
    for (name, algorithm), printed in THESIS.items():
        setting = {"window": 1, "significance": 10.83} if "snn" in name else {}
        readings = [{}, {"function_words": True}][: 1 + ("snn" in name and algorithm == "maxmax")]
        for more in readings * (not METHODS[name].unavailable()):
            settings = {"method": name, "algorithm": algorithm, "min_size": 1} | setting | more
            key = key_of(wsi.cluster_usages(each, **settings) for each in words)
            got = [figures(key, gold) for gold in parts]
            scores = [" / ".join(f"{100 * each[score]:.1f}" for each in got) for score in ("v_measure", "paired_f")]
            title = f"`{name}`, {algorithm}{', function words' * len(more)}"
            yield [title, *scores, supervised(key), figures(key, GOLD)["clusters"], printed]


def swcc_rows(words: list[wsi.Concordance]) -> Iterator[list[object]]:
    for name, printed in THESIS_SWCC.items():
        key = key_of(wsi.cluster_usages(each, method="swcc", coefficient=name, min_size=1) for each in words)
        got = figures(key, GOLD)
        yield [
            COEFFICIENTS[name].title,
            100 * got["v_measure"],
            100 * got["paired_f"],
            supervised(key),
            got["clusters"],
            printed,
        ]


if __name__ == "__main__":
    scores = ["V-measure", "Paired F", "Supervised 80/20, 60/40", "Clusters"]
    table("At most 8 clusters a word", ["Method", *scores[:2], "Geometric mean", *scores[2:], "Seconds"], capped_rows())
    read = concordances()
    table("Beside tables 10.3 to 10.9 (nouns / verbs)", ["System", *scores, "Thesis"], thesis_rows(read))
    table("SWCC, beside table 10.10", ["Coefficient", *scores, "Thesis"], swcc_rows(read))
