"""Entries as tables: for spreadsheets, as a sense inventory, and for LaTeX."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from wsi_explorer.export import groups
from wsi_explorer.export.sheets import Sheet, printable
from wsi_explorer.export.tables import INVENTORY_COLUMNS, delimited, inventory_row
from wsi_explorer.graph.vocabulary import bare
from wsi_explorer.induction.inventory import InventorySense
from wsi_explorer.induction.result import Induction
from wsi_explorer.usages.grouping import Grouping

Rows = Iterable[Sequence[object]]

SENSE_COLUMNS = (
    "word", "sense", "label", "size", "share", "wordnet", "similarity", "words", "pos", "definition", "examples",
    "evidence", "edits", "provenance",
)  # fmt: skip
_MOST_IN_A_CELL = 32_767
_TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "[": "{[}"}
_TEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"} | {mark: f"\\{mark}" for mark in "&%$#_{}"}
_TEX_WORDS = 12


def sense_rows(sheets: Sequence[Sheet]) -> Iterator[Sequence[object]]:
    """A header; then for each entry a row for each sense, and one for the unassigned words."""
    yield SENSE_COLUMNS
    for sheet in sheets:
        entry = sheet.entry
        for number, sense in enumerate(entry.senses, 1):
            figures = (len(sense.words), sense.share, sense.wordnet, sense.similarity)
            texts = (
                sense.definition,
                " | ".join(map(str, sense.examples)),
                sense.evidence,
                ", ".join(sorted(sense.edits)),
            )
            yield (
                entry.lemma,
                number,
                sense.label,
                *figures,
                ", ".join(sense.words),
                entry.pos,
                *texts,
                sheet.provenance,
            )
        if rest := sheet.unassigned:
            blank = (None,) * 4
            yield (
                entry.lemma,
                None,
                groups.UNASSIGNED,
                len(rest),
                *blank[1:],
                ", ".join(rest),
                entry.pos,
                *blank,
                sheet.provenance,
            )


def vertex_rows(sheets: Sequence[Sheet]) -> Iterator[Sequence[object]]:
    columns = list(dict.fromkeys(name for sheet in sheets for vertex in sheet.vertices for name in vertex))
    yield "target", *columns
    yield from ((sheet.entry.lemma, *map(vertex.get, columns)) for sheet in sheets for vertex in sheet.vertices)


def usage_rows(sheets: Sequence[Sheet]) -> list[Sequence[object]]:
    rows = [row for sheet in sheets if isinstance(sheet.item, Grouping) for row in groups.usage_rows(sheet.item)]
    return [groups.USAGE_COLUMNS, *rows] if rows else []


def as_delimited(rows: Rows, delimiter: str) -> bytes:
    """Without a byte-order mark, Excel does not read a CSV file as UTF-8."""
    return "".join(delimited(rows, delimiter)).encode("utf-8-sig" if delimiter == "," else "utf-8")


def workbook(sheets: Sequence[Sheet]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    examples = (
        (sheet.entry.lemma, sense.label, each.text, each.source)
        for sheet in sheets
        for sense in sheet.entry.senses
        for each in sense.examples
    )
    tables: dict[str, Rows] = {
        "Senses": sense_rows(sheets),
        "Examples": chain([("word", "sense", "example", "source")], examples),
    }
    tables |= {"Usages": usages} if (usages := usage_rows(sheets)) else {"Words": vertex_rows(sheets)}
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in tables.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append([printable(cell)[:_MOST_IN_A_CELL] if isinstance(cell, str) else cell for cell in row])
        for number, column in enumerate(page.columns, 1):
            longest = max(len(cell.value) if isinstance(cell.value, str) else 0 for cell in column)
            page.column_dimensions[get_column_letter(number)].width = min(60, max(10, longest + 2))
            column[0].font = Font(bold=True)
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type, cell.quotePrefix = "s", cell.data_type != "s"  # text, even if it starts with =
        page.freeze_panes = "A2"
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def inventory(sheets: Sequence[Sheet]) -> bytes:
    def rows(sheet: Sheet) -> Iterator[Sequence[object]]:
        weight = {vertex["word"]: vertex["weight"] for vertex in sheet.entry.origin.get("vertices", ())}
        for number, sense in enumerate(sheet.entry.senses):
            above = sheet.item.senses[number].hypernym if isinstance(sheet.item, Induction) else None
            isa = above.lemmas[0] if above else "" if isinstance(sheet.item, Induction | Grouping) else sense.label
            word = sheet.entry.origin.get("word", sheet.entry.lemma)
            yield inventory_row(
                InventorySense(word, number, list(sense.words), [weight.get(w, 0) for w in sense.words], isa)
            )

    return as_delimited(chain([INVENTORY_COLUMNS], *map(rows, sheets)), "\t")


def tex(text: str) -> str:
    return printable(text).translate(str.maketrans(_TEX))


def latex(sheets: Sequence[Sheet]) -> bytes:
    """A booktabs table for each entry."""
    lines = [r"% Needs \usepackage{booktabs}."]
    for sheet in sheets:
        lines += [f"% {sheet.provenance}", r"\begin{table}", r"\centering\small"]
        lines += [
            r"\begin{tabular}{r p{0.24\linewidth} p{0.5\linewidth} r}",
            r"\toprule",
            r" & Sense & Typical words & Share \\",
            r"\midrule",
        ]
        for number, sense in enumerate(sheet.entry.senses, 1):
            words = tex(", ".join(map(bare, sense.words[:_TEX_WORDS]))) + r", \dots" * (len(sense.words) > _TEX_WORDS)
            name = tex(sense.label) + (sense.definition and rf": \emph{{{tex(sense.definition)}}}")
            lines.append(
                rf"{number} & {name} & {words} & {tex('' if sense.share is None else f'{sense.share:.0%}')} \\"
            )
        lines += [
            r"\bottomrule",
            r"\end{tabular}",
            rf"\caption{{Senses of \emph{{{tex(sheet.entry.lemma)}}}.}}",
            r"\end{table}",
            "",
        ]
    return "\n".join(lines).encode()
