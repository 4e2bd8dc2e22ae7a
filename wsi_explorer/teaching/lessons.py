"""Small graphs that each make one point. Their words and weights are model-written."""

from collections.abc import Mapping
from dataclasses import dataclass

from wsi_explorer.files import DATA
from wsi_explorer.graph.loading import load
from wsi_explorer.graph.word_graph import WordGraph

TAUGHT = ("maxmax", "chinese-whispers", "mcl", "curvature", "hyperlex", "components", "tie-merge")
SENTENCES = """The river flooded its muddy bank.
We fished from the muddy bank of the river.
The bank lent money for the house.
She saved money at the bank for a house."""


@dataclass(frozen=True)
class Lesson:
    title: str
    point: str
    exercise: str
    file: str
    settings: Mapping[str, object]
    target: str | None = None
    """The word that is taken out before clustering."""

    @property
    def graph(self) -> WordGraph:
        return load(DATA / "teaching" / self.file)


LESSONS = {
    "hub": Lesson(
        "Take out the hub",
        "A word ties all its senses together. Take it out, and its neighbours fall apart into senses.",
        "Tick “Keep the target word”, and go to the last step again.",
        "hub.tsv", {"algorithm": "components"}, "bank",
    ),
    "shared": Lesson(
        "A word in two clusters",
        "Cherry has two strongest edges, so MaxMax puts it with both the fruits and the woods.",
        "Change the edge between cherry and plum to 5.",
        "shared.tsv", {"algorithm": "maxmax"},
    ),
    "equal": Lesson(
        "Equal weights defeat MaxMax",
        "When every edge ties for strongest, arrows go everywhere, and MaxMax finds one cluster.",
        "Lower the edge between rat and cursor to 0.5.",
        "equal.tsv", {"algorithm": "maxmax"},
    ),
    "seeds": Lesson(
        "Chinese Whispers and its seed",
        "Bass is pulled equally both ways, so the order in which words are visited decides.",
        "Try the seeds from 0 to 5, and watch where bass ends up.",
        "seeds.tsv", {"algorithm": "chinese-whispers"},
    ),
    "flow": Lesson(
        "MCL traps random walks",
        "Walks seldom cross a weak bridge. Boosting strong flow makes the bridge fade away.",
        "Raise the edge between peach and pink to 30.",
        "bridge.tsv", {"algorithm": "mcl"},
    ),
    "bridge": Lesson(
        "A bridge fools curvature",
        "Peach and pink each lie in enough triangles to be kept, so their one edge merges two senses.",
        "Raise the least coefficient to 0.6, or remove that edge.",
        "bridge.tsv", {"algorithm": "curvature"},
    ),
    "hubs": Lesson(
        "HyperLex picks hubs",
        "The best-connected words stand for the senses, and every other word hangs from one of them.",
        "Raise the edge between match and pitch to 6.",
        "hubs.tsv", {"algorithm": "hyperlex"},
    ),
    "rare": Lesson(
        "PMI favours rare pairs",
        "Yerba and calabash met once, yet PMI makes theirs the heaviest edge of all.",
        "Switch the edge weight to LLR. Then pick that edge, to see why.",
        "rare.tsv", {"algorithm": "maxmax", "measure": "pmi"},
    ),
}  # fmt: skip
