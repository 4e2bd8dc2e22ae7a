"""The network as a figure with a legend."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from wsi_explorer.drawing.colours import UNASSIGNED
from wsi_explorer.drawing.lettering import shortened
from wsi_explorer.drawing.packing import HEIGHT, WIDTH
from wsi_explorer.drawing.scene import LIFT, MAX_HULLS, Scene
from wsi_explorer.errors import SettingsError
from wsi_explorer.export.canvas import fonts, rendered
from wsi_explorer.export.sheets import Sheet, printable

MAX_PANELS = 12
_POINTS = 0.72
"""To a unit of the scene, which makes a figure seven inches wide."""
_LEGEND_ROW, _LEGEND_COLUMNS, _TITLE, _MARGIN = 17.0, 3, 26.0, 10.0


def network_picture(sheets: Sequence[Sheet], form: str) -> bytes:
    if form != "pdf" and len(sheets) > MAX_PANELS:
        raise SettingsError(
            f"One {form.upper()} figure holds up to {MAX_PANELS} entries. Export PDF, which has a page for each."
        )
    panels = [(sheet.title, sheet.scene) for sheet in sheets]
    pages = [[panel] for panel in panels] if form == "pdf" else [panels]
    description = " | ".join(dict.fromkeys(sheet.provenance for sheet in sheets))
    return rendered([partial(draw_networks, page) for page in pages], form, description)


def draw_networks(panels: Sequence[tuple[str, Scene]], figure: Any) -> None:
    across = math.ceil(len(panels) ** 0.5)
    down = math.ceil(len(panels) / across)
    entries = max(min(len(scene.subject.names), MAX_HULLS) for _, scene in panels) + 1
    legend = _LEGEND_ROW * (math.ceil(entries / _LEGEND_COLUMNS) + 0.7)
    figure.set_size_inches(across * WIDTH * _POINTS / 72, down * (HEIGHT + legend + _TITLE) * _POINTS / 72)
    for place, (title, scene) in enumerate(panels):
        axes = figure.add_axes((place % across / across, 1 - (place // across + 1) / down, 1 / across, 1 / down))
        axes.set(xlim=(-_MARGIN, WIDTH + _MARGIN), ylim=(-legend - 2 * _MARGIN, HEIGHT + _TITLE))
        axes.set_axis_off()
        axes.text(8, HEIGHT + _TITLE / 2, printable(title), size=11, weight="bold", va="center")
        _draw(axes, scene)
        _legend(axes, scene)


def _draw(axes: Any, scene: Scene) -> None:
    from matplotlib.collections import LineCollection, PatchCollection, PolyCollection
    from matplotlib.colors import to_rgba_array
    from matplotlib.patches import Wedge

    layer = scene.everything()
    hulls, edges, dots, labels = (layer[name] for name in ("hulls", "edges", "dots", "labels"))
    outlines = [np.column_stack(outline) for outline in zip(hulls["xs"], hulls["ys"], strict=True)]
    fills, lines = (to_rgba_array(list(hulls["colour"]), alpha) for alpha in (hulls["alpha"] if outlines else 0, 0.6))
    axes.add_collection(PolyCollection(outlines, facecolors=fills, edgecolors=lines, linewidths=0.7))
    ends = np.column_stack([edges[name] for name in ("x0", "y0", "x1", "y1")]).reshape(-1, 2, 2)
    axes.add_collection(
        LineCollection(list(ends), colors=list(edges["colour"]), linewidths=edges["width"] * _POINTS, alpha=0.2)
    )
    slices = zip(dots["x"], dots["y"], dots["radius"], np.degrees(dots["start"]), np.degrees(dots["end"]), strict=True)
    wedges = [Wedge((x, y), *rest) for x, y, *rest in slices]
    axes.add_collection(PatchCollection(wedges, facecolors=list(dots["colour"]), linewidths=0, zorder=2.5))
    scale = _POINTS * 0.97 * (0.88 if fonts()[0] == "DejaVu Sans" else 1)  # room was left for a narrower face
    for i in np.flatnonzero(labels["least_zoom"] <= 1).tolist():
        style = {"bold": {"weight": "bold"}, "italic": {"style": "italic"}}.get(labels["style"][i], {})
        place = labels["x"][i], labels["y"][i] + LIFT
        axes.text(
            *place,
            printable(labels["text"][i]),
            size=labels["size"][i] * scale,
            color=labels["colour"][i],
            ha="center",
            va="center",
            **style,
        )


def _legend(axes: Any, scene: Scene) -> None:
    subject = scene.subject
    shown = np.arange(min(len(subject.names), MAX_HULLS))
    rows = [
        (paint, f"{i + 1}  {shortened(subject.names[i])} ({len(subject.members[i])})")
        for i, paint in enumerate(scene.paint(shown))
    ]
    if loose := np.count_nonzero(scene.home < 0):
        rows.append((UNASSIGNED[0], f"unassigned ({loose})"))
    for place, (paint, text) in enumerate(rows):
        x, y = (
            14 + place % _LEGEND_COLUMNS * (WIDTH / _LEGEND_COLUMNS - 4),
            -_LEGEND_ROW * (place // _LEGEND_COLUMNS + 1.5),
        )
        axes.plot(x, y, "s", color=paint, markersize=6)
        axes.text(x + 10, y, printable(text), size=8, va="center")
