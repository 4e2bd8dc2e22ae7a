"""The network as a HoloViews plot."""

import sys
from typing import Any

import holoviews as hv
import numpy as np

from wsi_explorer.drawing.lettering import FONT
from wsi_explorer.drawing.packing import HEIGHT, WIDTH
from wsi_explorer.drawing.scene import LIFT, Columns, Scene
from wsi_explorer.drawing.subjects import subject_of
from wsi_explorer.induction.result import Induction


def network_plot(result: Induction, width: int, height: int) -> Any:
    import holoviews.plotting.bokeh  # noqa: F401  registers the options used below

    if "ipykernel" in sys.modules and not getattr(hv.extension, "_loaded", False):
        hv.extension("bokeh", inline=True, logo=False)  # inline, or the notebook would fetch scripts from outside
    layer = Scene.of(subject_of(result)).everything()
    hulls, edges, dots, labels = (layer[name] for name in ("hulls", "edges", "dots", "labels"))
    across, up = width / WIDTH, height / HEIGHT

    outlines = zip(hulls["xs"], hulls["ys"], hulls["colour"], hulls["alpha"], strict=True)
    shapes = [{"x": xs, "y": ys, "colour": colour, "alpha": alpha} for xs, ys, colour, alpha in outlines]
    slices = []
    for x, y, start, end, radius, colour in zip(
        *(dots[k] for k in ("x", "y", "start", "end", "radius", "colour")), strict=True
    ):
        angle = np.linspace(start, end, 16)
        xs, ys = x + radius * np.cos(angle) / across, y + radius * np.sin(angle) / up
        slices.append({"x": np.append(x, xs), "y": np.append(y, ys), "colour": colour})
    parts = [
        hv.Polygons(shapes, vdims=["colour", "alpha"]).opts(
            fill_color="colour", line_color="colour", fill_alpha="alpha", line_alpha=0.6, backend="bokeh"
        ),
        hv.Segments(edges, ["x0", "y0", "x1", "y1"], ["width", "colour", "alpha"]).opts(
            line_width="width", color="colour", alpha="alpha", backend="bokeh"
        ),
        hv.Polygons(slices, vdims="colour").opts(fill_color="colour", line_alpha=0, backend="bokeh"),
        _labels(labels, min(across, up), LIFT / up),
    ]
    return hv.Overlay([part for part in parts if len(part)] or parts[-1:]).opts(
        title=f"{result.word}: {result.summary}", frame_width=width, frame_height=height, xlim=(0, WIDTH),
        ylim=(0, HEIGHT), xaxis=None, yaxis=None, show_legend=False, hooks=[_on_canvas], backend="bokeh",
    )  # fmt: skip


def _labels(labels: Columns, zoom: float, lift: float) -> Any:
    shown = labels["least_zoom"] <= zoom
    columns = {name: np.array(labels[name])[shown] for name in ("x", "y", "text", "colour", "style")}
    columns |= {"y": columns["y"] + lift, "size": [f"{size:g}px" for size in labels["size"][shown]]}
    return hv.Labels(columns, ["x", "y"], ["text", "colour", "style", "size"]).opts(
        text_color="colour", text_font_style="style", text_font_size="size", text_font=FONT, backend="bokeh"
    )


def _on_canvas(plot: Any, element: Any) -> None:
    plot.state.output_backend = "canvas"  # HoloViews' default, WebGL, crawls without a GPU
