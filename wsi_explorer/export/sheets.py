"""What an export is made from: an entry, and the result behind it if it is being exported as it stands."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wsi_explorer.drawing.scene import Scene
from wsi_explorer.drawing.subjects import Result, drawn_usages, subject_of
from wsi_explorer.entries.entry import Entry
from wsi_explorer.entries.snapshots import draft, subject_of_entry
from wsi_explorer.usages.grouping import Grouping


@dataclass(frozen=True, eq=False)
class Sheet:
    item: Entry | Result
    colours: Sequence[int] | None = None

    @cached_property
    def entry(self) -> Entry:
        return self.item if isinstance(self.item, Entry) else draft(self.item)

    @cached_property
    def scene(self) -> Scene:
        subject = subject_of_entry(self.item) if isinstance(self.item, Entry) else subject_of(self.item)
        return Scene.of(subject, self.colours)

    @property
    def title(self) -> str:
        return f"{self.entry.lemma} ({self.entry.pos})"

    @property
    def provenance(self) -> str:
        return provenance_line(self.entry.origin)

    @cached_property
    def vertices(self) -> list[dict[str, Any]]:
        """For each vertex that is drawn: its word, its senses and its figures."""
        subject = self.scene.subject
        figures = {vertex["word"]: vertex for vertex in self.entry.origin.get("vertices", ())}
        if isinstance(self.item, Grouping):
            usages = (self.item.concordance.usages[i] for i in drawn_usages(self.item))
            figures = {usage.id: {"text": usage.text, "source": usage.source} for usage in usages}
        return [
            {"word": item, "senses": "; ".join(subject.names[sense] for sense in senses), **figures.get(item, {})}
            for item, senses in zip(subject.items, subject.memberships, strict=True)
        ]

    @property
    def unassigned(self) -> list[str]:
        assigned = {word for sense in self.entry.senses for word in sense.words}
        strongest_first = sorted(self.entry.origin.get("vertices", ()), key=lambda vertex: -vertex["weight"])
        return [vertex["word"] for vertex in strongest_first if vertex["word"] not in assigned]


def provenance_line(origin: Mapping[str, Any]) -> str:
    if "graph" not in origin:
        return ""
    graph = origin["graph"]
    settings = ", ".join(f"{name}={value}" for name, value in origin["settings"].items() if value is not None)
    return printable(f"WSI Explorer {origin['version']}; {graph['name']} ({graph['fingerprint']}); {settings}")


def printable(text: str) -> str:
    """On one line, and without the characters that XML and spreadsheets forbid."""
    return " ".join(re.sub("[\0-\x1f\x7f\ud800-\udfff\ufffe\uffff]", " ", text).split())
