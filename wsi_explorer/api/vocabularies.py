"""The senses of every word, and how good they are."""

import warnings
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from wsi_explorer.errors import plural
from wsi_explorer.evaluation import evaluating
from wsi_explorer.evaluation.evaluating import THESIS_SETTINGS, Protocol
from wsi_explorer.export import evaluation as report
from wsi_explorer.export.tables import INVENTORY_COLUMNS, inventory_row
from wsi_explorer.graph.loading import GraphSource, load
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction import inventory as inventories
from wsi_explorer.induction.settings import Settings
from wsi_explorer.options import options, parse
from wsi_explorer.parallel import Progress, Workers

if TYPE_CHECKING:
    import pandas as pd


def inventory(
    graph: GraphSource = None,
    *,
    jobs: int = -1,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **settings: object,
) -> "pd.DataFrame":
    """Every word's senses, a row each: `word`, `cid`, `cluster` and `isas`.

    `jobs` is the number of processes, or -1 for one a core. `scheduler` is a Dask scheduler's address.
    """
    import pandas as pd

    rows = inventory_rows(load(graph), Settings.of(**settings), Workers(jobs, scheduler), progress, warnings.warn)
    return pd.DataFrame(rows, columns=list(INVENTORY_COLUMNS))


def inventory_rows(
    graph: WordGraph, settings: Settings, workers: Workers, progress: Progress | None, warn: Callable[[str], None]
) -> Iterator[tuple[str, int, str, str]]:
    bounded = 0
    for sense in inventories.inventory(graph, settings, workers, progress):
        bounded += sense.bounded and sense.number == 0
        yield inventory_row(sense)
    if bounded:
        warn(f"{settings.algorithm} reached its bound on {plural(bounded, 'word')}, whose senses are incomplete.")


class Evaluation(evaluating.Evaluation):
    """`figures` holds every score by name, and printing gives a report."""

    @cached_property
    def curve(self) -> "pd.DataFrame":
        """The scores by similarity threshold."""
        import pandas as pd

        return pd.DataFrame(self.curve_rows()).set_index("similarity")

    def __repr__(self) -> str:
        return report.as_text(self)


def evaluate(
    graph: GraphSource = None, *, jobs: int = -1, progress: Progress | None = None, **settings: object
) -> Evaluation:
    """Score settings against WordNet and on pseudowords.

    Besides `induce`'s settings it takes `protocol`, `half`, `sample`, `pseudowords` and `whole_graph`.
    """
    own = {name: settings.pop(name) for name in list(settings) if name in options(Protocol)}
    protocol = Protocol(**parse(Protocol, own))
    chosen = Settings.of(**(THESIS_SETTINGS if protocol.protocol == "thesis" else {}) | settings)
    return Evaluation(**vars(evaluating.evaluate(load(graph), chosen, protocol, Workers(jobs), progress)))
