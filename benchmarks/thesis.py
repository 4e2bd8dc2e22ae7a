"""The experiments of Hope (2014), with the printed figures in brackets beside ours.

    python benchmarks/thesis.py SHAPES EUROPARL

SHAPES holds the eight point sets as `x<TAB>y<TAB>class`. EUROPARL is NLTK's `corpora/europarl_raw`.
"""

import sys
from pathlib import Path

import thesis_graphs
import thesis_nouns

if __name__ == "__main__":
    shapes, europarl = map(Path, sys.argv[1:])
    thesis_nouns.correlations()
    thesis_nouns.percolation()
    thesis_nouns.strong_weak()
    thesis_nouns.thresholding()
    thesis_nouns.six_words()
    thesis_graphs.shapes(shapes)
    thesis_graphs.partitions()
    thesis_graphs.languages(europarl)
