"""A report of headings, sentences, tables and figures, as text or as one HTML page that opens offline."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wsi_explorer.export.canvas import Drawing, rendered
from wsi_explorer.induction.examples import Citation

_WIDTH = 100


@dataclass(frozen=True)
class Section:
    heading: str = ""
    paragraphs: Sequence[str] = ()
    citations: Sequence[Citation] = ()
    table: Sequence[Sequence[object]] = ()
    """Its first row is the header."""
    drawing: Drawing | None = None
    minor: bool = False


@dataclass(frozen=True)
class Report:
    title: str
    sections: Sequence[Section]

    def as_text(self) -> str:
        blocks = [self.title]
        for section in self.sections:
            lines = [textwrap.fill(text, _WIDTH) for text in section.paragraphs]
            cells = [list(map(cell_text, row)) for row in section.table]
            widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
            lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
            if lines:
                blocks.append("\n".join([section.heading, *lines] if section.heading else lines))
        return "\n\n".join(blocks) + "\n"

    def as_html(self) -> bytes:
        import jinja2

        def svg(drawing: Drawing) -> str:
            text = rendered([drawing], "svg").decode()
            return text[text.index("<svg") :]

        environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
        template = environment.from_string(Path(__file__).with_name("report.html").read_text(encoding="utf-8"))
        return template.render(report=self, svg=svg, cell_text=cell_text).encode(errors="replace")


def cell_text(value: object) -> str:
    return (
        ""
        if value is None
        else f"{value:.3g}"
        if isinstance(value, float) and abs(value) < 1000
        else f"{value:.0f}"
        if isinstance(value, float)
        else str(value)
    )
