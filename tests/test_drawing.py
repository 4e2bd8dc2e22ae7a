import networkx as nx
import numpy as np
import pytest

import wsi_explorer as wsi
from wsi_explorer.drawing.colours import sense_colours
from wsi_explorer.drawing.packing import HEIGHT, WIDTH
from wsi_explorer.drawing.scene import Scene
from wsi_explorer.drawing.subjects import subject_of


def scene_of(result):
    return Scene.of(subject_of(result))


@pytest.mark.parametrize("settings", [{}, {"neighbours": 500}, {"algorithm": "cliques"}, {"neighbours": 3}])
def test_visible_labels_never_overlap_and_zoom_shows_more(english, settings):
    scene = scene_of(wsi.induce(english, "head", **settings))
    labels = scene.everything()["labels"]
    assert (scene.positions >= -20).all() and (scene.positions <= (WIDTH, HEIGHT)).all()
    counts = []
    for zoom in (0.5, 1, 2, 8):
        shown = labels["least_zoom"] <= zoom
        x, y, half_width, size = (labels[name][shown] for name in ("x", "y", "half_width", "size"))
        across = zoom * abs(x - x[:, None]) < half_width + half_width[:, None] - 0.1
        down = zoom * abs(y - y[:, None]) < (size + size[:, None]) / 2
        assert np.count_nonzero(across & down) == len(x)
        counts.append(len(x))
    assert counts == sorted(counts) and counts[-1] > 0.9 * len(shown)


def test_most_words_are_readable_at_first(english):
    assert np.mean(scene_of(wsi.induce(english, "orange")).everything()["labels"]["least_zoom"] <= 1) > 0.9


@pytest.mark.parametrize("change", [{"threshold": 7}, {"neighbours": 103}])
def test_a_small_change_looks_small(english, change):
    before, after = (
        dict(zip(result.network.words, scene_of(result).positions, strict=False))
        for result in (wsi.induce(english, "orange"), wsi.induce(english, "orange", **change))
    )
    assert np.median([np.linalg.norm(after[word] - place) for word, place in before.items()]) < WIDTH / 15


def test_a_sense_keeps_its_colour(english):
    senses = [sense.words for sense in wsi.induce(english, "orange").senses]
    assert sense_colours(senses[::-1], list(zip(senses, [4, 0, 2], strict=True))) == [2, 0, 4]


def test_a_word_in_two_senses_shows_both():
    graph = nx.compose(nx.complete_graph("tabx"), nx.complete_graph("tcdx"))
    dots = scene_of(wsi.induce(graph, "t", algorithm="cliques")).everything()["dots"]
    assert len(set(dots["colour"][dots["vertex"] == 4])) == 2
