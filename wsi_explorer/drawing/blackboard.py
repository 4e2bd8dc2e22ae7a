"""A step of an algorithm, drawn large. Positions stay as they are from step to step."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wsi_explorer.arrays import Floats, ratio
from wsi_explorer.clustering.base import Step
from wsi_explorer.drawing.lettering import half_sizes, shortened
from wsi_explorer.drawing.packing import HEIGHT, WIDTH
from wsi_explorer.drawing.scene import LIFT, MAX_EDGES, Layer, Scene, homes
from wsi_explorer.drawing.subjects import Subject
from wsi_explorer.graph.vocabulary import bare
from wsi_explorer.network import Network, arcs

_MOST_NUMBERED = 40
_FAINT = 0.01


def spread_out(network: Network, like: Network) -> Scene:
    """A small network laid out by the edges of another, so that editing an edge moves nothing."""
    import networkx as nx

    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(network.words)
    for each in (like, network):
        source, target, _ = arcs(each.undirected)
        pairs = [(each.words[a], each.words[b]) for a, b in zip(source.tolist(), target.tolist(), strict=True)]
        graph.add_edges_from(pair for pair in pairs if each is like or not set(pair) <= set(like.words))
    lengths = {word: dict.fromkeys(graph, 2.5) | found for word, found in nx.shortest_path_length(graph)}
    placed = nx.kamada_kawai_layout(graph, dist=lengths)
    points = np.array([placed[word] for word in network.words])
    points = (points - points.mean(axis=0)) @ np.linalg.svd(points - points.mean(axis=0))[2].T  # longest side across
    shares = ratio(points - points.min(axis=0), np.ptp(points, axis=0))
    positions = np.array([75, 60]) + shares * np.array([WIDTH - 150, HEIGHT - 120])
    texts, n = list(map(bare, network.words)), len(network)
    sizes = np.full(n, 22.0 if n <= 16 else 18.0 if n <= 30 else 15.0)
    subject = Subject(network.words, texts, network.undirected, np.zeros(n), points, [], [])
    return Scene(
        subject, [], positions, half_sizes(list(map(shortened, texts)), sizes), sizes, homes([], n), np.arange(0), 0.85
    )


def step_layer(scene: Scene, network: Network, step: Step, colours: Sequence[int]) -> Layer:
    """A scene's layer with the step's clusters, and its arcs as lines or arrows."""
    staged = scene.showing(replace(scene.subject, members=step.clusters), colours)
    matrix = network.matrix if step.arcs is None else step.arcs
    directed = step.directed or (step.arcs is None and network.directed)
    source, target, weight = arcs(matrix if directed else matrix.maximum(matrix.T).tocsr())
    drawn = np.flatnonzero(
        (source != target if directed else source < target) & (weight > _FAINT * step.directed * weight.max(initial=0))
    )
    drawn = drawn[np.argsort(-weight[drawn], kind="stable")[:MAX_EDGES]]
    source, target, weight = source[drawn], target[drawn], weight[drawn]
    few = len(drawn) <= _MOST_NUMBERED
    lines = staged.lines(source, target, weight, np.full(len(drawn), -1), 0.85 if few else 0.45)
    lines |= {
        "colour": ["#4B5563"] * len(drawn),
        "width": _widths(weight, 6.5 if few else 3),
        "arrow": [directed] * len(drawn),
    }
    lines["text"] = [f"{each:.3g}" if each < 1000 else f"{each:.0f}" for each in weight] if few and not directed else []
    layer = staged.everything() | {"edges": lines}
    if len(network) <= _MOST_NUMBERED:  # drawn round the words' middles, with a shared word inside both
        padded = replace(staged, positions=staged.positions - (0, LIFT - 3), boxes=staged.boxes + np.array([6, 20]))
        layer["hulls"] = padded.hulls(np.flatnonzero([len(cluster) > 1 for cluster in step.clusters]), whole=True)
    layer["labels"] |= {
        "style": ["normal"] * len(layer["labels"]["text"]),
        "colour": ["#111827"] * len(layer["labels"]["text"]),
    }
    marked = np.empty(0, np.int64) if step.marked is None else step.marked
    return layer | {"rings": {"x": scene.positions[marked, 0], "y": scene.positions[marked, 1], "vertex": marked}}


def _widths(weight: Floats, widest: float) -> Floats:
    return np.asarray(widest * (0.2 + 0.8 * ratio(weight, weight.max(initial=0))))
