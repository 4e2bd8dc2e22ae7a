"""The one Bokeh figure. The browser fills its named sources from each scene, and never rebuilds it."""

from typing import Any

from bokeh.core.properties import value
from bokeh.models import (
    BoxAnnotation,
    ColumnDataSource,
    GlyphRenderer,
    PanTool,
    Patches,
    Plot,
    Range1d,
    Segment,
    Text,
    Wedge,
    WheelZoomTool,
)

from wsi_explorer.drawing.lettering import FONT
from wsi_explorer.drawing.packing import HEIGHT, WIDTH


def network_figure() -> Plot:
    """Two layers: the whole picture, and above a veil the part that is selected."""
    pan, zoom = PanTool(), WheelZoomTool(speed=1 / 400)
    plot = Plot(
        x_range=Range1d(0, WIDTH, syncable=False, min_interval=WIDTH / 40, max_interval=2 * WIDTH),
        y_range=Range1d(0, HEIGHT, syncable=False, min_interval=HEIGHT / 40, max_interval=2 * HEIGHT),
        sizing_mode="stretch_both",
        toolbar_location=None,
        outline_line_color=None,
        min_border=0,
        margin=0,
        lod_threshold=None,
    )
    plot.add_tools(pan, zoom)
    plot.toolbar.active_drag, plot.toolbar.active_scroll = pan, zoom
    veil = BoxAnnotation(name="veil", level="glyph", fill_color="white", fill_alpha=0.86, line_color=None)
    veil.update(visible=False, syncable=False)
    plot.renderers = [*_layer("picture"), veil, *_layer("selection")]
    return plot


def _layer(layer: str) -> list[Any]:
    glyphs = {
        "hulls": Patches(
            xs="xs", ys="ys", fill_color="colour", fill_alpha="alpha", line_color="colour", line_alpha=0.55
        ),
        "edges": Segment(
            x0="x0", y0="y0", x1="x1", y1="y1", line_color="colour", line_alpha="alpha", line_width="width"
        ),
        "dots": Wedge(
            x="x",
            y="y",
            radius="radius",
            radius_units="screen",
            start_angle="start",
            end_angle="end",
            fill_color="colour",
            line_color=None,
        ),
        "labels": Text(
            x="x",
            y="y",
            y_offset="lift",
            text="text",
            text_color="colour",
            text_font=value(FONT),
            text_font_size="font_size",
            text_font_style="style",
            text_align="center",
            text_baseline="middle",
        ),
    }
    renderers = []
    for name, glyph in glyphs.items():
        fields = {getattr(glyph, spec) for spec in glyph.dataspecs() if isinstance(getattr(glyph, spec), str)}
        source = ColumnDataSource({field: [] for field in fields}, syncable=False)
        renderers.append(GlyphRenderer(name=f"{layer}.{name}", data_source=source, glyph=glyph))
    return renderers
