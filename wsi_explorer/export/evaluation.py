"""An evaluation as text or JSON."""

import json
from collections.abc import Iterator

from wsi_explorer.errors import plural
from wsi_explorer.evaluation.evaluating import Evaluation
from wsi_explorer.options import values_of
from wsi_explorer.wordnet.mapping import MATCH


def as_json(evaluation: Evaluation) -> str:
    described = {"settings": evaluation.settings.to_dict(), **values_of(evaluation.protocol)}
    return json.dumps(described | evaluation.figures | {"curve": evaluation.curve_rows()}) + "\n"


def as_text(evaluation: Evaluation) -> str:
    return "".join(f"{line}\n" for line in _lines(evaluation))


def _percentages(*values: float) -> str:
    return "".join(f"{100 * value:11.1f}" for value in values)


def _headings(*titles: str) -> str:
    return "".join(f"{title:>11}" for title in titles)


def _lines(evaluation: Evaluation) -> Iterator[str]:
    figures, protocol = evaluation.figures, evaluation.protocol
    yield f"{evaluation.settings}; {protocol.protocol} protocol, words: {protocol.half}"
    if evaluation.words:
        yield (
            f"{plural(figures['words'], 'word')} scored against WordNet. {figures['coverage']:.1%} of those tried got "
            f"a cluster; {figures['assigned']:.1%} of neighbours assigned; {figures['clusters']:.1f} clusters a word."
        )
        if figures["bounded"]:
            yield f"The algorithm reached its bound on {plural(figures['bounded'], 'word')}."
        yield f"\n{f'Similarity ≥ {MATCH}':18}{_headings('Precision', 'Recall', 'F', 'Chance F')}"
        for kind in ("strict", "relaxed"):
            names = (f"{kind}_precision", "recall", f"{kind}_f", f"chance_{kind}_f")
            yield f"{kind.capitalize():18}{_percentages(*(figures[name] for name in names))}"
        yield "Chance keeps the cluster sizes and shuffles their words."
        yield f"\n{'Similarity ≥':18}{_headings('Strict F', 'Relaxed F', 'Chance F')}"
        for row in evaluation.curve_rows()[1::2]:
            yield f"{row['similarity']:<18.2f}{_percentages(row['strict_f'], row['relaxed_f'], row['chance_strict_f'])}"
    else:
        yield "No word was scored against WordNet."
    if test := evaluation.pseudowords:
        yield f"\n{plural(test.pairs, 'pseudoword'):18}{_headings('Precision', 'Recall', 'B-cubed F')}"
        for title, score in (("These settings", test.found), ("One cluster", test.one_cluster)):
            yield f"{title:18}{_percentages(*score, score.f)}"
