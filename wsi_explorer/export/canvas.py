"""Drawing with Matplotlib, for papers: real text, no browser, and the same bytes on every run."""

import io
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from wsi_explorer.errors import SettingsError
from wsi_explorer.export.sheets import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Drawing = Callable[["Figure"], Any]
"""Fills an empty figure, and sets its size."""

PICTURES = ("svg", "pdf", "png")
INK = "#1F2937"
_LATIN = ("Arial", "Helvetica", "Liberation Sans", "Arimo", "DejaVu Sans")
_OTHER = (
    "Noto Sans CJK",
    "PingFang",
    "Hiragino Sans",
    "Microsoft YaHei",
    "Malgun Gothic",
    "Arial Unicode",
    "Nirmala UI",
)
_SCRIPTS = ("Arabic", "Bengali", "Devanagari", "Ethiopic", "Hebrew", "Tamil", "Thai")
_LOCK = threading.RLock()  # Matplotlib's settings are global


@cache
def fonts() -> list[str]:
    """The installed ones among those wanted. A glyph comes from the first that has it."""
    from matplotlib.font_manager import get_font_names

    installed = sorted(get_font_names())
    starts = (*_OTHER, *(f"Noto Sans {script}" for script in _SCRIPTS))
    other = (next((name for name in installed if name.startswith(start)), "") for start in starts)
    return [*(name for name in _LATIN if name in installed), *filter(None, other), "sans-serif"]


@contextmanager
def figure() -> Iterator["Figure"]:
    import matplotlib as mpl
    from matplotlib.figure import Figure

    style: dict[Any, Any] = {"svg.fonttype": "none", "svg.hashsalt": "", "pdf.fonttype": 42, "text.parse_math": False}
    style |= {
        "font.family": fonts(),
        "font.size": 9,
        "text.color": INK,
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
    with _LOCK, mpl.rc_context(style):
        yield Figure()


def saved(drawn: "Figure", form: str, description: str = "") -> bytes:
    """Call it inside `figure()`."""
    with _glyphs_checked(form):
        drawn.savefig(stream := io.BytesIO(), format=form, dpi=300, metadata=_metadata(form, description))
    return stream.getvalue()


def rendered(drawings: Sequence[Drawing], form: str, description: str = "") -> bytes:
    """A PDF has a page for each drawing. The other formats take one."""
    if form != "pdf":
        with figure() as drawn, _glyphs_checked(form):
            drawings[0](drawn)
            return saved(drawn, form, description)

    from matplotlib.backends.backend_pdf import PdfPages

    stream = io.BytesIO()
    with figure(), _glyphs_checked(form), PdfPages(stream, metadata=_metadata(form, description)) as pages:
        for draw in drawings:
            with figure() as drawn:
                draw(drawn)
                pages.savefig(drawn)
    return stream.getvalue()


def _metadata(form: str, description: str) -> dict[str, Any]:
    text = printable(description)
    return {"svg": {"Description": text, "Date": None}, "pdf": {"Subject": text, "CreationDate": None}}.get(
        form, {"Description": text}
    )


@contextmanager
def _glyphs_checked(form: str) -> Iterator[None]:
    """An SVG's reader brings its own fonts. Elsewhere a missing glyph would be an empty box."""
    with warnings.catch_warnings():
        warnings.filterwarnings(
            "ignore" if form == "svg" else "error", "Glyph .* missing|.*does not support .* natively"
        )
        try:
            yield
        except UserWarning:
            raise SettingsError(
                f"No installed font has this script for {form.upper()}. Export SVG, or install its Noto font."
            ) from None
