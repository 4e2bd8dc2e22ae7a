"""The thesis's experiments on points, artificial graphs and sentences (sections 5.5 and 8.1)."""

import re
import warnings
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np
from report import table
from scipy.sparse import block_diag, csr_array
from scipy.spatial.distance import cdist
from scipy.stats import entropy

import wsi_explorer as wsi
from wsi_explorer.arrays import groups
from wsi_explorer.evaluation.scores import Score, biemann_mapping, incidence, pair_counting

# Eps, then the clusters and F of affinity propagation, Chinese Whispers, DBSCAN and MaxMax (tables 5.3 to 5.10).
SHAPES = {
    "jain": (1.5, (21, 0.150), (1, 0.761), (9, 0.713), (4, 0.771)),
    "r15": (0.3, (16, 0.976), (1, 0.122), (15, 0.119), (11, 0.397)),
    "d31": (0.6, (82, 0.539), (1, 0.062), (31, 0.061), (204, 0.211)),
    "aggregation": (1.1, (35, 0.231), (1, 0.356), (7, 0.353), (7, 0.543)),
    "flame": (1.25, (21, 0.160), (1, 0.698), (2, 0.694), (1, 0.698)),
    "compound": (2.0, (23, 0.297), (1, 0.396), (2, 0.468), (16, 0.450)),
    "pathbased": (2.0, (27, 0.202), (1, 0.499), (3, 0.493), (3, 0.486)),
    "spiral": (2.0, (35, 0.157), (1, 0.498), (3, 0.500), (2, 0.489)),
}
LANGUAGES = {"english": 1596, "french": 1734, "italian": 1547, "danish": 2074, "german": 1637}


def clusters_of(matrix: csr_array, algorithm: str, **settings: object) -> list[np.ndarray]:
    graph = wsi.WordGraph.from_matrix([f"{i:06}" for i in range(matrix.shape[0])], matrix, name="experiment")
    return [np.array(sorted(map(int, cluster))) for cluster in wsi.cluster(graph, algorithm, **settings)]


def shapes(folder: Path) -> None:
    def row(name: str) -> list[str]:
        eps, *printed = SHAPES[name]
        points = np.loadtxt(folder / f"{name}.tsv")
        distance = cdist(points[:, :2], points[:, :2])
        # Weights must be positive. Adding a constant to negative distance changes no maximum.
        ceiling = distance.max() + 1e-6
        weights = (ceiling - distance) * (1 - np.eye(len(points)))
        methods = {
            "affinity-propagation": {"preference": 0.5, "damping": 0.9},
            "chinese-whispers": {},
            "dbscan": {"min_points": 4, "eps": 1 - (ceiling - eps) / weights.max()},
            "maxmax": {},
        }
        cells = []
        for (algorithm, settings), (count, f) in zip(methods.items(), printed, strict=True):
            with warnings.catch_warnings(record=True) as bounds:
                found = clusters_of(csr_array(weights), algorithm, **settings)
            score = pair_counting(found, groups(points[:, 2].astype(int)), len(points))
            cells.append(f"{len(found)}, {score.f:.3f}{' at its bound' if bounds else ''} ({count}, {f:.3f})")
        return [name, *cells]

    header = ["Set", "Affinity propagation", "Chinese Whispers", "DBSCAN", "MaxMax"]
    table("Shapes: clusters and pairwise F (tables 5.3 to 5.10)", header, map(row, SHAPES))


def small_world(n: int, rng: np.random.Generator, m: int = 10) -> csr_array:
    """Steyvers and Tenenbaum's growth: each new vertex joins m neighbours of one chosen by its degree."""
    neighbours = [[other for other in range(m + 1) if other != vertex] for vertex in range(m + 1)]
    ends = [vertex for vertex in range(m + 1) for _ in range(m)]
    for vertex in range(m + 1, n):
        near = neighbours[ends[rng.integers(len(ends))]]
        neighbours.append([near[i] for i in rng.choice(len(near), m, replace=False)])
        for other in neighbours[vertex]:
            neighbours[other].append(vertex)
            ends += [vertex, other]
    rows = np.repeat(np.arange(n), list(map(len, neighbours)))
    return csr_array((np.ones(len(rows)), (rows, np.concatenate(neighbours))))


def separates(first: csr_array, second: csr_array, algorithm: str) -> bool:
    """Whether two graphs come apart again after bridges of half the weight pair off their vertices."""
    a, b = first.shape[0], second.shape[0]
    ends = np.arange(min(a, b))
    bridges = csr_array((np.ones(len(ends)), (ends, a + ends)), shape=(a + b,) * 2)
    found = clusters_of(csr_array(2 * block_diag([first, second]) + bridges + bridges.T), algorithm)
    return sorted(cluster.tolist() for cluster in found) == [list(range(a)), list(range(a, a + b))]


def partitions() -> None:
    rng = np.random.default_rng(0)
    cliques = [(csr_array(1 - np.eye(n)),) * 2 for n in range(3, 101)]
    sizes = combinations_with_replacement((300, 3000, 30_000), 2)
    mixtures = [(small_world(a, rng), small_world(b, rng)) for a, b in sizes]
    rows = (
        [
            title,
            *(
                f"{sum(separates(*pair, name) for pair in pairs)} of {len(pairs)}"
                for name in ("maxmax", "chinese-whispers")
            ),
        ]
        for title, pairs in (("Bipartite cliques, n = 3 to 100", cliques), ("Small-world mixtures", mixtures))
    )
    table("Graphs separated exactly (section 5.5.4)", ["Graphs", "MaxMax (all)", "Chinese Whispers"], rows)


def languages(folder: Path) -> None:
    sentences = []
    for language, count in LANGUAGES.items():
        lines = (
            line for path in sorted((folder / language).iterdir()) for line in path.read_text("utf-8").splitlines()
        )
        sentences += [set(re.findall(r"\w+(?:['-]\w+)*", line)) for line in dict.fromkeys(filter(str.strip, lines))][
            :count
        ]
    words = {word: i for i, word in enumerate(sorted(set().union(*sentences)))}
    holds = incidence([np.array([words[word] for word in sentence], int) for sentence in sentences], len(words))
    shared = csr_array(holds.T @ holds)
    shared.setdiag(0)
    shared.eliminate_zeros()
    language = np.repeat(np.arange(len(LANGUAGES)), list(LANGUAGES.values()))

    def row(algorithm: str, printed: tuple[float, ...]) -> list[str]:
        found = clusters_of(shared, algorithm)
        counts = np.array([np.bincount(language[cluster], minlength=len(LANGUAGES)) for cluster in found]).T
        sizes = counts.sum(axis=0)
        scores = [
            Score(counts[c, k] / sizes[k], counts[c, k] / np.sum(language == c))
            for c, k in biemann_mapping(counts).items()
        ]
        means = np.sum([(*score, score.f) for score in scores], axis=0) / len(LANGUAGES)
        ours = (*means, entropy(counts, base=2) @ sizes / sizes.sum(), counts.max(axis=0).sum() / sizes.sum())
        return [
            algorithm,
            *(f"{a:.2f} ({b:.2f})" for a, b in zip(ours, printed, strict=False)),
            f"{len(found)} ({printed[-1]})",
        ]

    rows = [
        row("chinese-whispers", (0.95, 0.39, 0.54, 0.40, 0.91, 127)),
        row("maxmax", (0.90, 0.77, 0.80, 0.54, 0.89, 55)),
    ]
    table(
        "Language separation (table 8.3)",
        ["Algorithm", "Precision", "Recall", "F", "Entropy", "Purity", "Clusters"],
        rows,
    )
