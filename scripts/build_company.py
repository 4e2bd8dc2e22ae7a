"""Rebuild the table of which English words keep the same company.

    python scripts/build_company.py WIKIPEDIA

It counts words up to four apart, weighs the counts by positive PMI, and keeps the 64 leading singular vectors.
"""

import sys

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

import wsi_explorer as wsi
from wsi_explorer import container
from wsi_explorer.arrays import unit_rows
from wsi_explorer.usages.vectors import VECTORS_FILE

WORDS, COUNTED, DIMENSIONS, STEP = 20_000, 30_000, 64, 0.03


def main(wikipedia: str) -> None:
    graph = wsi.build(wikipedia, relation="window", window=4, contexts="none")
    top = np.argsort(-graph.totals, kind="stable")[:COUNTED]
    cells = csr_array((graph.given.astype(np.float32), graph.indices, graph.indptr))[top][:, top].tocoo()
    totals = graph.totals[top]
    smoothed = totals**0.75
    cells.data = np.log(cells.data * smoothed.sum() / totals[cells.row] / smoothed[cells.col]).clip(0)
    axes, values, _ = randomized_svd(cells.tocsr(), DIMENSIONS, n_oversamples=100, n_iter=4, random_state=0)
    vectors = unit_rows(axes[:WORDS] * values**0.3)
    arrays = {
        "words": container.pack_lines(word.lower() for word in graph.words.take(top[:WORDS])),
        "vectors": np.round(unit_rows(vectors - vectors.mean(axis=0)) / STEP).astype(np.int8),
        "frequency": (totals[:WORDS] / graph.grand_total).astype(np.float32),
    }
    container.write(VECTORS_FILE, {}, arrays)


if __name__ == "__main__":
    main(*sys.argv[1:])
