"""A key's scores as text or JSON."""

import json

from wsi_explorer.errors import plural
from wsi_explorer.evaluation.tasks import TITLES, Figures, Scores


def rows(figures: Figures, baselines: dict[str, Figures]) -> list[list[str]]:
    """A header, then each measure for the key and for each baseline."""
    columns = {"this result": figures, **baselines}
    return [["", *columns]] + [
        [TITLES[name], *(f"{each[name] * (1 if name == 'clusters' else 100):.1f}" for each in columns.values())]
        for name in figures
    ]


def as_text(scores: Scores) -> str:
    heading = (
        f"{plural(scores.usages, 'usage')} of {plural(scores.words, 'word')}; {scores.classes:.1f} gold senses a word"
    )
    lines = (
        f"{title:22}{''.join(f'{cell:>15}' for cell in cells)}"
        for title, *cells in rows(scores.figures, scores.baselines)
    )
    return "\n".join((heading, *lines)) + "\n"


def as_json(scores: Scores) -> str:
    return json.dumps(scores.figures | {"baselines": scores.baselines}) + "\n"
