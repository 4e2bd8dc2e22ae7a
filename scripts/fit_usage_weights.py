"""Fit the weights in `usages/similarity.py` to the Senseval-2 English lexical sample.

    python scripts/fit_usage_weights.py TRAINING_XML

Senses in one WordNet lexicographer file count as one, and phrases are left out, since Senseval-2's senses are
finer than a dictionary's. Non-negative least squares predicts whether two usages share a sense.
"""

import sys

import numpy as np
from scipy.optimize import nnls

import wsi_explorer as wsi
from wsi_explorer.usages.similarity import WEIGHTS, evidence

MOST_USAGES = 100


def pairs(concordance: wsi.Concordance) -> np.ndarray:
    """A row for each two usages: each cosine, then 1 if they share a sense. Each column's mean is taken off."""
    keys = [next((key for key in usage.gold if "%" in key), "") for usage in concordance.usages]
    chosen = np.flatnonzero([key.startswith(f"{concordance.lemma}%") for key in keys])[:MOST_USAGES]
    first, second = (chosen[ends] for ends in np.triu_indices(len(chosen), 1))
    senses = np.array([":".join(key.split(":")[:2]) for key in keys])
    rows = evidence(concordance)
    cosines = [(rows[name] @ rows[name].T).toarray()[first, second] for name in WEIGHTS]
    table = np.column_stack([*cosines, senses[first] == senses[second]])
    return table - table.sum(axis=0) / max(1, len(table))


def main(training: str) -> None:
    words = wsi.read_usages(training)
    tables = [np.vstack([pairs(each) for each in words if each.word.endswith(part)]) for part in (".n", ".v")]
    fitted = [nnls(table[:, :-1], table[:, -1])[0] for table in tables]
    for name, noun, verb in zip(WEIGHTS, *fitted, strict=True):
        print(f'    "{name}": ({noun:.2f}, {verb:.2f}),')


if __name__ == "__main__":
    main(*sys.argv[1:])
