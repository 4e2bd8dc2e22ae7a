"""Twenty usages on which an answer that says nothing beats one that is mostly right."""

from collections.abc import Sequence
from typing import NamedTuple

from wsi_explorer.evaluation.tasks import figures

GOLD = ("money",) * 13 + ("river",) * 3 + ("store",) * 2 + ("row", "tilt")
ATTEMPT = (1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 3, 3, 2, 2, 2, 1, 3, 1, 1, 2)
CLUSTERS = 5


class Answer(NamedTuple):
    title: str
    clusters: Sequence[int]
    v_measure: float
    paired_f: float


def answers(attempt: Sequence[int] = ATTEMPT) -> list[Answer]:
    """An attempt and the two baselines, scored as in SemEval-2010."""

    def scored(title: str, clusters: Sequence[int]) -> Answer:
        key, gold = ({"bank": {str(i): {str(label): 1.0} for i, label in enumerate(side)}} for side in (clusters, GOLD))
        found = figures(key, gold)
        return Answer(title, clusters, found["v_measure"], found["paired_f"])

    return [
        scored("A fair attempt", attempt),
        scored("Everything in one cluster", [1] * len(GOLD)),
        scored("Each usage on its own", list(range(1, len(GOLD) + 1))),
    ]
