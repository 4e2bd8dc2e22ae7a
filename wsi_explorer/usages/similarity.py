"""How alike two usages are: a weighted sum of cosines, one for each kind of evidence around the keyword."""

import numpy as np
from scipy.sparse import csr_array, hstack

from wsi_explorer.arrays import Bools, Floats, offsets, ranks, unit_rows
from wsi_explorer.network import symmetric
from wsi_explorer.usages.concordance import Concordance, Occurrences
from wsi_explorer.usages.vectors import company

WEIGHTS = {
    "topic": (0.41, 0.39),
    "verb before": (0.19, 0.00),
    "word before": (0.01, 0.06),
    "word after": (0.04, 0.05),
    "tags before": (0.02, 0.00),
    "tags after": (0.04, 0.07),
    "particles after": (0.07, 0.03),
    "own tag": (0.06, 0.00),
    "company of topic": (0.28, 0.14),
    "company of near words": (0.04, 0.12),
    "company of noun after": (0.04, 0.15),
    "company of modifier": (0.10, 0.01),
}
"""For a noun and for a verb. `scripts/fit_usage_weights.py` fits them to Senseval-2."""

_NOUNS = "NSPQ"
_COMMON = 5e-4
_CELLS_AT_ONCE = 4_000_000


def evidence(concordance: Concordance) -> dict[str, csr_array]:
    """For each name in `WEIGHTS`, a unit row for each usage."""
    tokens = concordance.tokens
    offset, term, letter = tokens.offset, tokens.term, tokens.letter.astype(np.int64)
    distance, content = np.abs(offset), term >= 0
    known = company(tokens.terms, concordance.language)
    vectors = known.vectors * (_COMMON / (_COMMON + known.frequency))[:, None]

    def tags(side: int) -> csr_array:
        further = np.where(np.roll(offset, -side) == offset + side, np.roll(letter, -side), 0)
        return hstack(
            [tokens.by_usage(offset == side, letter), 0.7 * tokens.by_usage(offset == side, letter * 128 + further)]
        )

    def company_of(rows: csr_array) -> csr_array:
        mean = unit_rows(rows[:, : len(vectors)] @ vectors[: rows.shape[1]])
        return csr_array(unit_rows(np.where(mean.any(axis=1, keepdims=True), mean - _mean_row(mean), 0)))

    capital = np.array([usage.keyword[:1].isupper() for usage in concordance.usages])[tokens.usage]
    topic = tokens.by_usage(content, term, 1 / (1 + distance / 15))
    particles = tokens.having("IxR") & (offset > 0) & (offset < 5)
    counted = {
        "topic": topic,
        "verb before": tokens.by_usage(_nearest(tokens, content & tokens.having("VE"), -4), term),
        "word before": tokens.by_usage(offset == -1, tokens.form),
        "word after": tokens.by_usage(offset == 1, tokens.form),
        "tags before": tags(-1),
        "tags after": tags(1),
        "particles after": tokens.by_usage(particles, tokens.form, 1 / np.maximum(distance, 1)),
        "own tag": tokens.by_usage(offset == 0, 2 * letter + capital),
    }
    is_head = tokens.having(_NOUNS) & ~np.roll(tokens.having(_NOUNS) & content, -1)
    known_by_company = {
        "topic": topic,
        "near words": tokens.by_usage(content & (distance <= 6), term, np.maximum(distance, 1) ** -0.7),
        "noun after": tokens.by_usage(_nearest(tokens, content & is_head, 6), term),
        "modifier": tokens.by_usage(content & (offset == -1) & tokens.having("AB" + _NOUNS), term),
    }
    return {name: _by_rarity(csr_array(rows)) for name, rows in counted.items()} | {
        f"company of {name}": company_of(rows) for name, rows in known_by_company.items()
    }


def _mean_row(rows: Floats) -> Floats:
    return np.asarray(rows.sum(axis=0) / max(1, rows.any(axis=1).sum()))


def _nearest(tokens: Occurrences, wanted: Bools, reach: int) -> Bools:
    """The first wanted token on one side of each keyword, unless punctuation comes first."""
    side = np.sign(reach)
    stops = np.flatnonzero(
        (wanted | tokens.having(".,")) & (side * tokens.offset > 0) & (side * tokens.offset <= abs(reach))
    )
    stops = stops[:: int(side)]
    first = np.zeros(len(wanted), np.bool_)
    first[stops[np.unique(tokens.usage[stops], return_index=True)[1]]] = True
    return first & wanted


def _by_rarity(rows: csr_array) -> csr_array:
    from sklearn.preprocessing import normalize

    holders = np.bincount(rows.indices, minlength=rows.shape[1])
    rarity = np.log((rows.shape[0] + 1) / (holders + 1) + 0.3)
    return csr_array(normalize(csr_array(rows * rarity)))


def features(concordance: Concordance) -> csr_array:
    """Rows whose dot products are the usages' similarities."""

    def compute() -> csr_array:
        weighted = (rows * WEIGHTS[name][concordance.is_verb] ** 0.5 for name, rows in evidence(concordance).items())
        return csr_array(hstack(list(weighted), format="csr", dtype=np.float32))

    return concordance.memory.recall("features", compute)


def most_similar(rows: csr_array, count: int, base: int = 0) -> csr_array:
    """For each row, its largest positive dot products, plus `base`, with at most `count` others."""
    n = rows.shape[0]
    count = min(count, n - 1)
    common = np.bincount(rows.indices, minlength=rows.shape[1]) > n / 20  # these columns are quicker dense
    dense, sparse = rows[:, np.flatnonzero(common)].toarray(), rows[:, np.flatnonzero(~common)]
    transposed = csr_array(sparse.T)
    columns, values = [], []
    for some in np.array_split(np.arange(n), n * n // _CELLS_AT_ONCE + 1):
        products = dense[some] @ dense.T + (sparse[some] @ transposed).toarray() + base
        products[np.arange(len(some)), some] = 0
        best = np.argpartition(products, n - max(count, 1), axis=1)[:, n - count :]
        columns.append(best.ravel())
        values.append(np.take_along_axis(products, best, axis=1).ravel().clip(0).astype(float))
    nearest = csr_array((np.concatenate(values), np.concatenate(columns), offsets([count] * n)), shape=(n, n))
    nearest.eliminate_zeros()
    nearest.sort_indices()
    return nearest


def usage_network(concordance: Concordance) -> csr_array:
    """Join each usage to those most like it. Only ranks count, so that long usages do not outweigh short ones."""

    def compute() -> csr_array:
        nearest = most_similar(features(concordance), neighbour_count(len(concordance))).tocoo()
        order = np.lexsort((-nearest.data.round(6), nearest.row))
        source, target = nearest.row[order], nearest.col[order]
        ties = csr_array(((1 + ranks(source)) ** -0.5, (source, target)), shape=nearest.shape)
        return symmetric(csr_array(ties + ties.T))

    return concordance.memory.recall("network", compute)


def neighbour_count(usages: int) -> int:
    return max(2, round(0.85 * usages**0.5))
