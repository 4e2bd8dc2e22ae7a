"""Drawing senses apart: each gets a disc, and its words' boxes are eased into it."""

import math

import numpy as np

from wsi_explorer.arrays import Floats, Ints, kernel, ranks

WIDTH, HEIGHT = 700.0, 660.0
"""The frame of every position. One unit is one pixel when the canvas is this size."""

_LOOSENESS = 1.5
_HALO = 13.0
_MARGIN = 6.0
_GOLDEN_ANGLE = 2.399963


def pack(points: Floats, boxes: Floats, disc: Ints) -> tuple[Floats, float]:
    """Positions in the frame for boxes of these half-sizes, and the factor that they were shrunk or grown by.

    `points` are bearings in the unit disc. `disc` numbers each box's sense from 0, or is -1 for none.
    """
    area, housed = 4 * _LOOSENESS * boxes[:, 0] * boxes[:, 1], disc >= 0
    own = disc[housed]
    radii = np.sqrt(np.bincount(own, area[housed]) / math.pi)
    np.maximum.at(radii, own, boxes[housed, 0])
    radii += _HALO
    needed = math.pi * np.sum(radii**2) / (0.66 if len(radii) > 1 else 0.75) + area[disc < 0].sum()
    widest = 2 * np.sort(radii)[-2:].sum() / (1.17 * min(WIDTH, HEIGHT)) if len(radii) > 1 else 0
    size = min(1.35, math.sqrt(WIDTH * HEIGHT / max(needed, 1)), 1 / max(widest, 1e-9))
    size = min(size, (HEIGHT / 2 - 2 * _MARGIN) / radii.max(initial=1))
    radii, boxes = radii * size, boxes * size

    half = np.array([WIDTH, HEIGHT]) / 2
    positions = half + 0.9 * half * points
    middles = _means(points[housed], own)
    centres = half + 0.7 * half * middles
    _separate_discs(centres, radii)
    spread = _filling_discs(points[housed] - middles[own], own)
    positions[housed] = centres[own] + (radii[own, None] - _HALO * size) * spread
    _ease(positions, boxes, disc.astype(np.int64), centres, radii, _HALO * size, np.argsort(positions[:, 1]))
    return positions, size


def _means(points: Floats, disc: Ints) -> Floats:
    return np.column_stack([np.bincount(disc, each) / np.bincount(disc) for each in points.T])


def _filling_discs(offset: Floats, disc: Ints) -> Floats:
    """Spread each disc's points evenly over the unit disc. Each keeps its order around the middle and out from it."""
    n = np.bincount(disc)[disc]
    offset = offset / (np.sqrt(_means(offset**2, disc)) + 1e-9)[disc]
    angle = np.arctan2(offset[:, 1], offset[:, 0])
    even = 2 * np.pi * (_rank(angle, disc) + 0.5) / n
    turn = _means(np.column_stack([np.sin(angle - even), np.cos(angle - even)]), disc)
    angle = even + np.arctan2(*turn.T)[disc]
    radius = np.sqrt((_rank(np.hypot(*offset.T), disc) + 0.5 * (n > 1)) / n)
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _rank(values: Floats, disc: Ints) -> Ints:
    order, rank = np.lexsort((values, disc)), np.empty(len(disc), np.int64)
    rank[order] = ranks(disc[order])
    return rank


@kernel
def _separate_discs(centres: Floats, radii: Floats) -> None:
    for _ in range(min(120, 3_000_000 // (len(radii) ** 2 + 1) + 5)):
        for a in range(len(radii)):
            for b in range(a):
                dx = centres[a, 0] - centres[b, 0] + 0.3 * math.cos(_GOLDEN_ANGLE * a)
                dy = centres[a, 1] - centres[b, 1] + 0.3 * math.sin(_GOLDEN_ANGLE * a)
                distance = math.sqrt(dx * dx + dy * dy) + 1e-9
                push = (radii[a] + radii[b] - distance) / distance
                if push > 0:  # the smaller disc gives way more
                    share = 0.1 + 0.8 * radii[b] ** 2 / (radii[a] ** 2 + radii[b] ** 2)
                    centres[a, 0] += dx * push * share
                    centres[a, 1] += dy * push * share
                    centres[b, 0] -= dx * push * (1 - share)
                    centres[b, 1] -= dy * push * (1 - share)
        for a in range(len(radii)):
            centres[a, 0] = min(max(centres[a, 0], radii[a] + _MARGIN), WIDTH - radii[a] - _MARGIN)
            centres[a, 1] = min(max(centres[a, 1], radii[a] + 2 * _MARGIN), HEIGHT - radii[a] - _MARGIN)


@kernel
def _ease(at: Floats, boxes: Floats, disc: Ints, centres: Floats, radii: Floats, halo: float, by_y: Ints) -> None:
    """Part overlapping boxes, keeping each inside its own disc, or else outside every disc."""
    n = len(at)
    tallest = 0.0
    for a in range(n):
        tallest = max(tallest, boxes[a, 1])
    for iteration in range(min(50, 15_000 // (n + 1) + 10)):
        for a in range(n):
            first, last = (0, len(radii)) if disc[a] < 0 else (disc[a], disc[a] + 1)
            for d in range(first, last):
                dx, dy = at[a, 0] - centres[d, 0], at[a, 1] - centres[d, 1]
                distance = math.sqrt(dx * dx + dy * dy) + 1e-9
                reach = (boxes[a, 0] * abs(dx) + boxes[a, 1] * abs(dy)) / distance
                if disc[a] < 0:
                    move = max(0.0, radii[d] + reach - distance)
                else:
                    move = 0.5 * min(0.0, max(0.0, radii[d] - 0.6 * halo - reach) - distance)
                # A box that is caught between discs slides round them until it finds room.
                slide = 0.5 * move * (1 - 2 * (a % 2)) if disc[a] < 0 and iteration % 2 == 0 else 0.0
                at[a, 0] += (dx * move - dy * slide) / distance
                at[a, 1] += (dy * move + dx * slide) / distance
        for i in range(1, n):
            j = i
            while j and at[by_y[j - 1], 1] > at[by_y[j], 1]:
                by_y[j - 1], by_y[j] = by_y[j], by_y[j - 1]
                j -= 1
        for i in range(n):
            a = by_y[i]
            for j in range(i + 1, n):
                b = by_y[j]
                dx, dy = at[b, 0] - at[a, 0], at[b, 1] - at[a, 1]
                if dy > boxes[a, 1] + tallest:
                    break
                across, down = boxes[a, 0] + boxes[b, 0] - abs(dx), boxes[a, 1] + boxes[b, 1] - abs(dy)
                if across > 0 and down > 0:
                    axis, depth, side = (0, across, dx) if across < 1.5 * down else (1, down, dy)
                    move = math.copysign(0.65 * depth + 0.2, side)
                    at[a, axis] -= move
                    at[b, axis] += move
        for a in range(n):
            at[a, 0] = min(max(at[a, 0], boxes[a, 0] + _MARGIN), WIDTH - boxes[a, 0] - _MARGIN)
            at[a, 1] = min(max(at[a, 1], boxes[a, 1] + _MARGIN), HEIGHT - boxes[a, 1] - _MARGIN)
