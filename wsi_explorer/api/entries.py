"""Drafting entries, and taking senses away in any format."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from wsi_explorer.drawing.subjects import Result
from wsi_explorer.entries import candidates as novelty
from wsi_explorer.entries import records
from wsi_explorer.entries.entry import Entry
from wsi_explorer.export.formats import exported, format_for
from wsi_explorer.export.sheets import Sheet
from wsi_explorer.files import StrPath, writing
from wsi_explorer.graph.loading import GraphSource, load
from wsi_explorer.induction.settings import Settings
from wsi_explorer.parallel import Progress, Workers

if TYPE_CHECKING:
    import pandas as pd

COMMONEST = 5000


def save(items: Entry | Result | Iterable[Entry | Result], path: StrPath, format: str | None = None) -> None:
    """Export results or entries to a file, whole or not at all. Its extension chooses the format."""
    path = Path(path).expanduser()
    sheets = [Sheet(item) for item in (items if isinstance(items, Iterable) else [items])]
    content = exported(sheets, format or format_for(path))
    with writing(path) as stream:
        stream.write(content)


def read_entries(path: StrPath) -> list[Entry]:
    """The entries in a JSON export."""
    return records.read_entries(Path(path).expanduser())


def candidates(
    graph: GraphSource = None,
    words: Iterable[str] | int = COMMONEST,
    *,
    jobs: int = -1,
    progress: Progress | None = None,
    **settings: object,
) -> "pd.DataFrame":
    """Well-supported senses that WordNet lacks, the best first: among some words, or so many of the commonest."""
    import pandas as pd

    loaded = load(graph)
    listed = novelty.commonest(loaded, words) if isinstance(words, int) else list(words)
    found = novelty.candidates(loaded, listed, Settings.of(**settings), Workers(jobs), progress)
    rows = [each._replace(words=", ".join(each.words)) for each in found if each.novelty]
    return pd.DataFrame(rows, columns=list(novelty.Candidate._fields))
