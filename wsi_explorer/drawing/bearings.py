"""Where each word lies before any setting has its say, so that a small change looks small."""

import zlib
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from wsi_explorer.arrays import Floats, Ints
from wsi_explorer.association import WeightedGraph, default_measure
from wsi_explorer.network import Network, neighbourhood, symmetric

_LANDMARKS = 80
_SPREADING_ROUNDS = 12


def bearings(network: Network) -> Floats:
    """A point in the unit disc for each vertex.

    The target's strongest neighbours under the graph's default measure are landmarks, placed by classical
    scaling of their distances. Any other word lies among the words that it is joined to.
    """
    assert network.target is not None
    weights = WeightedGraph(network.graph, default_measure(network.graph))
    landmarks = np.sort(neighbourhood(weights, network.target, _LANDMARKS))
    both = Network.among(weights, np.concatenate([landmarks, network.ids]))
    matrix = symmetric(both.matrix).sqrt() if both.directed else both.matrix.sqrt()
    return around_landmarks(matrix, np.searchsorted(both.ids, landmarks), both.words)[
        np.searchsorted(both.ids, network.ids)
    ]


def around_landmarks(matrix: csr_array, fixed: Ints, names: Sequence[str]) -> Floats:
    own = _scatter(names)
    anchors = _scaled(matrix[fixed].toarray()[:, fixed]) + 0.08 * own[fixed]
    strength = matrix.sum(axis=1)
    pull = 0.95 / np.where(strength > 0, strength, 1)[:, None]
    rest = own * np.where(strength > 0, 0.05, 1)[:, None]
    points = np.zeros_like(own)
    anchors = np.where(strength[fixed, None] > 0, anchors, own[fixed])
    for _ in range(_SPREADING_ROUNDS):
        points = pull * (matrix @ points) + rest
        points[fixed] = anchors
    return points


def _scatter(words: Sequence[str]) -> Floats:
    """A point on the unit circle that depends only on a word's spelling."""
    angle = np.array([zlib.crc32(word.encode()) for word in words]) * (2 * np.pi / 2**32)
    return np.column_stack([np.cos(angle), np.sin(angle)])


def _scaled(matrix: Floats) -> Floats:
    """Two dimensions that best keep the similarity of three-step walks from each vertex."""
    n = matrix.shape[0]
    if n < 3 or not matrix.any():
        return np.zeros((n, 2))
    step = matrix / matrix.max()
    step += np.diag(step.max(axis=1) + 1e-9)
    step /= step.sum(axis=1, keepdims=True)
    profile = np.sqrt(step @ step @ step)
    profile -= profile.mean(axis=0)
    # Subspace iteration from a fixed start: unlike an eigensolver's, its signs are the same everywhere.
    kernel, axes = profile @ profile.T, np.cos(np.outer(np.arange(1, n + 1), (1.0, 2.3)))
    kernel /= kernel.trace() + 1e-12
    kernel = kernel @ kernel @ kernel
    for _ in range(4):
        axes = kernel @ axes
        axes[:, 0] /= np.linalg.norm(axes[:, 0]) + 1e-30
        axes[:, 1] -= axes[:, 0] * (axes[:, 0] @ axes[:, 1])
        axes[:, 1] /= np.linalg.norm(axes[:, 1]) + 1e-30
    return np.asarray(0.9 * axes / (np.linalg.norm(axes, axis=1).max() + 1e-12))
