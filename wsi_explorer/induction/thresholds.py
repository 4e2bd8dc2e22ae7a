"""Choosing thresholds from the weights in a network."""

import math

import numpy as np

from wsi_explorer.arrays import Floats, is_whole


def rounded_down(value: float) -> float:
    """To three significant figures, so that an edge of this weight still passes."""
    if value <= 0:
        return 0.0
    nearest = float(f"{value:.3g}")
    return nearest if nearest <= value else float(f"{nearest - 10 ** (math.floor(math.log10(value)) - 2):.3g}")


def matching_threshold(old: Floats, threshold: float, new: Floats) -> float:
    """The threshold that keeps as nearly as possible the same share of the new weights as of the old."""
    if not len(old) or not len(new):
        return 0.0
    values, counts = np.unique(new, return_counts=True)
    kept = np.cumsum(counts[::-1])[::-1] / len(new)
    nearest = int(np.argmin(np.abs(kept - np.mean(old >= threshold))))
    return rounded_down(float(values[nearest])) if nearest else 0.0


def threshold_stops(weights: Floats, threshold: float, count: int = 60) -> Floats:
    """Rising thresholds for a slider, from 0 to the top weight: evenly on a log scale if the range is wide."""
    high = max(weights.max(initial=0), threshold) or 1.0
    low = max(float(np.quantile(weights, 0.01)) if len(weights) else 0, high * 1e-6)
    spaced = np.geomspace(low, high, count) if high > 30 * low else np.linspace(low, high, count)
    if len(weights) and is_whole(weights):
        spaced = np.round(spaced)
    return np.unique([0, *map(rounded_down, spaced.tolist())])
