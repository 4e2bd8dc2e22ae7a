"""Groups of usages as a key, text, JSON or a table."""

import json
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from wsi_explorer.arrays import Floats
from wsi_explorer.entries.snapshots import provenance
from wsi_explorer.errors import FileError
from wsi_explorer.evaluation import tasks
from wsi_explorer.evaluation.keys import Key, field
from wsi_explorer.graph.vocabulary import bare
from wsi_explorer.usages.concordance import Concordance
from wsi_explorer.usages.grouping import Grouping

USAGE_COLUMNS = ("word", "id", "group", "label", "left", "keyword", "right", "source", "gold")
UNASSIGNED = "(unassigned)"


def key_of(results: Iterable[Grouping]) -> Key:
    return {
        field(result.word): {
            field(usage.id): {f"{field(result.word)}.{g + 1}": weight for g, weight in result.labels(i).items()}
            for i, usage in enumerate(result.concordance.usages)
        }
        for result in results
    }


def gold_of(concordances: Sequence[Concordance]) -> Key:
    if not any(each.has_gold for each in concordances):
        raise FileError(f"The usages in {concordances[0].name} have no gold senses. Add a column headed “sense”.")
    return {
        field(each.word): {field(usage.id): dict.fromkeys(usage.gold, 1.0) for usage in each.usages}
        for each in concordances
    }


def confusion(result: Grouping) -> tuple[list[str], list[str], Floats]:
    """The gold senses, the groups' labels, and how many usages each two share."""
    (answers,), (gold,) = key_of([result]).values(), gold_of([result.concordance]).values()
    senses, clusters, table = tasks.confusion(answers, gold)
    labels = [result.senses[int(name.rpartition(".")[2]) - 1].label if name else UNASSIGNED for name in clusters]
    return senses, labels, table


def reading_order(result: Grouping) -> list[int]:
    """By group, with the most typical of each first and the unassigned last."""
    return [int(i) for i in np.lexsort((-result.typicality, result.home, result.home < 0))]


def usage_rows(result: Grouping) -> Iterator[Sequence[object]]:
    for number in reading_order(result):
        usage, home = result.concordance.usages[number], int(result.home[number])
        group = (home + 1, result.senses[home].label) if home >= 0 else (None, UNASSIGNED)
        sides = (usage.left.strip(), usage.keyword, usage.right.strip())
        yield result.word, usage.id, *group, *sides, usage.source, " ".join(usage.gold)


def usage_lines(concordance: Concordance) -> bytes:
    """JSON Lines that read back as the same concordance."""
    return "".join(
        json.dumps({"usage": usage._replace(word=concordance.word)._asdict()}) + "\n" for usage in concordance.usages
    ).encode()


def as_text(result: Grouping) -> str:
    lines = [f"{result.word}: {result.summary}", f"{result.concordance.name}; {result.settings}"]
    for number, group in enumerate(result.senses):
        lines += ["", f"{number + 1}. {group.label} · {group.evidence}"]
        lines.append(textwrap.shorten(", ".join(map(bare, group.words)), 100, placeholder=" …", initial_indent="   "))
        lines += [f"   {citation.line()}" for citation in result.examples(number)]
    return "\n".join(lines) + "\n"


def as_dict(result: Grouping) -> dict[str, Any]:
    ids = [usage.id for usage in result.concordance.usages]
    return {
        **provenance(result),
        "senses": [
            {"label": g.label, "words": g.words, "share": g.evidence.share, "usages": [ids[i] for i in g.members]}
            for g in result.senses
        ],
        "unassigned": [ids[i] for i in result.unassigned],
        "notices": result.notices,
    }
