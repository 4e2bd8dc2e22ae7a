"""Comparing and checking senses."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wsi_explorer.api.building import read_clusters
from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.drawing.colours import first_colours
from wsi_explorer.drawing.pairing import paired_scenes
from wsi_explorer.drawing.scene import Scene
from wsi_explorer.drawing.subjects import Result, subject_of
from wsi_explorer.entries.records import is_export, read_entries
from wsi_explorer.entries.snapshots import headword
from wsi_explorer.errors import SettingsError, WsiError, either
from wsi_explorer.evaluation import agreement, checking
from wsi_explorer.evaluation.agreement import Side
from wsi_explorer.evaluation.keys import field, read_key
from wsi_explorer.export import charts, findings
from wsi_explorer.export.canvas import PICTURES, Drawing, rendered
from wsi_explorer.files import StrPath, plain_name, writing
from wsi_explorer.induction.inducing import induce
from wsi_explorer.induction.result import Induction
from wsi_explorer.options import options, parse
from wsi_explorer.parallel import Progress, silent
from wsi_explorer.usages.grouping import Grouping, group_usages
from wsi_explorer.usages.settings import METHODS

if TYPE_CHECKING:
    import pandas as pd

Clusters = StrPath | Mapping[str, Iterable[str]] | Iterable[Iterable[str]]


class Saveable:
    def content(self, form: str) -> bytes:
        raise NotImplementedError

    def save(self, path: StrPath) -> None:
        """Write a file whole or not at all. Its extension chooses the format."""
        content = self.content(plain_name(path := Path(path).expanduser()).suffix.lower().lstrip("."))
        with writing(path) as stream:
            stream.write(content)


@dataclass(frozen=True)
class Chart(Saveable):
    """It shows in a notebook, and saves as SVG, PDF or PNG."""

    drawing: Drawing

    def content(self, form: str) -> bytes:
        if form not in PICTURES:
            raise SettingsError(f"A chart cannot be written as “{form}”. Choose from {either(PICTURES)}.")
        return rendered([self.drawing], form)

    def _repr_svg_(self) -> str:
        return self.content("svg").decode()


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(agreement.Comparison, Saveable):
    """`figures` holds the agreement scores, printing gives a report, and `save` writes one."""

    results: tuple[Result, Result | None]

    def scenes(self, colours: list[int] | None = None) -> tuple[Scene, Scene]:
        first, second = subject_of(self.results[0]), subject_of(self.results[1]) if self.results[1] else None
        return paired_scenes(self, first, second, colours or first_colours(len(self.first.senses)))

    def flow_chart(self, colours: list[int] | None = None) -> Chart:
        """Which words moved, as a chart."""
        return Chart(partial(charts.flow_chart, self, colours or first_colours(len(self.first.senses))))

    def content(self, form: str) -> bytes:
        report = findings.comparison_report(self, () if form in ("txt", "json") else self.scenes())
        return findings.written(report, findings.comparison_record(self), form)

    def __repr__(self) -> str:
        return self.content("txt").decode()


def imported(clusters: Clusters | Side, result: Result, name: str = "the imported clusters") -> Side:
    """Someone else's clusters of a result's words or usages."""
    if isinstance(clusters, Side):
        return clusters
    if isinstance(clusters, str | os.PathLike):
        name, clusters = Path(clusters).name, clusters_in(Path(clusters).expanduser(), result)
    named = (
        clusters if isinstance(clusters, Mapping) else {f"cluster {i}": sorted(c) for i, c in enumerate(clusters, 1)}
    )
    return Side.imported(name, named, result.word, Side.of(result).items)


def clusters_in(path: Path, result: Result) -> dict[str, list[str]]:
    """From a key, one of our JSON exports, or any file that `read_clusters` reads."""
    if is_export(path):
        own = [each for each in read_entries(path) if each.lemma.casefold() == headword(result.word)[0].casefold()]
        return {sense.label: list(sense.words) for entry in own for sense in entry.senses}
    if ".key" not in path.suffixes:
        return read_clusters(path)
    clusters: dict[str, list[str]] = {}
    ids = {field(item): item for item in Side.of(result).items}
    for usage, labels in read_key(path).get(field(result.word), {}).items():
        for label in labels:
            clusters.setdefault(label, []).append(ids.get(usage, usage))
    return clusters


def compare(first: Result, second: Result | Clusters | Side) -> Comparison:
    """Two results, or a result and clusters: a file, a dict of names to words, or a list of sets."""
    if isinstance(second, Induction | Grouping):
        if isinstance(first, Induction) != isinstance(second, Induction):
            raise SettingsError("Senses of words cannot be compared with groups of usages. Compare two of one kind.")
        return Comparison(
            **vars(agreement.compare(first.word, Side.of(first), Side.of(second))), results=(first, second)
        )
    return Comparison(
        **vars(agreement.compare(first.word, Side.of(first), imported(second, first))), results=(first, None)
    )


def alternatives(result: Result) -> list[str]:
    """The algorithms, or for usages the methods that need no extra, that can be run in its place."""
    if isinstance(result, Grouping):
        return [name for name, method in METHODS.items() if not method.extra]
    return [name for name, algorithm in ALGORITHMS.items() if not algorithm.unavailable(result.graph)]


def alternative(result: Result, name: str) -> Result:
    if isinstance(result, Grouping):
        return group_usages(result.concordance, result.settings.changed(method=name))
    return induce(result.graph, result.word, result.settings.changed(algorithm=name))


def compare_algorithms(result: Result, progress: Progress | None = None) -> "pd.DataFrame":
    """Every algorithm on the same network: its number of senses, its coverage, and its agreement with the result."""
    import pandas as pd

    def rows() -> Iterator[dict[str, Any]]:
        ours = Side.of(result)
        for done, name in enumerate(names := alternatives(result)):
            (progress or silent)(done, len(names))
            try:
                other = Side.of(alternative(result, name))
            except WsiError:  # too many words for this one
                continue
            figures = agreement.compare(result.word, ours, other).figures
            coverage = len(set().union(*other.senses.values())) / max(1, len(other.items))
            yield {"algorithm": name, "senses": len(other.senses), "coverage": coverage, **figures}

    return pd.DataFrame(rows()).set_index("algorithm").drop(columns="shared")


class Check(checking.Check, Saveable):
    """Printing gives a plain sentence for each sense, and `save` writes a report."""

    @cached_property
    def table(self) -> "pd.DataFrame":
        """Each sense's stability, p and wavering words."""
        import pandas as pd

        header, *rows = findings.check_rows(self)
        return pd.DataFrame(rows, columns=list(map(str, header))).set_index("sense")

    def content(self, form: str) -> bytes:
        return findings.written(
            findings.check_report(self, form not in ("txt", "json")), findings.check_record(self), form
        )

    def __repr__(self) -> str:
        return self.content("txt").decode()


def check(
    result: Induction, clusters: Clusters | Side | None = None, *, progress: Progress | None = None, **settings: object
) -> Check:
    """How stable each sense is, and whether it beats chance. It takes `resamples` and `level`.

    With `clusters`, those are checked against the result's graph and settings instead.
    """
    if not isinstance(result, Induction):
        raise SettingsError("Only senses in a graph can be checked. For usages, induce the word in their graph.")
    chosen = checking.CheckSettings(**parse(checking.CheckSettings, settings))
    return Check(
        **vars(
            checking.check(result, chosen, None if clusters is None else imported(clusters, result), progress or silent)
        )
    )


def sweep(result: Induction) -> "pd.DataFrame":
    """By threshold: the `senses`, their `coverage` of the words, and the `largest` component's share."""
    import pandas as pd

    return pd.DataFrame(checking.threshold_sweep(result)).set_index("threshold")


def chart(result: Result, kind: str, across: str = "unweighted", up: str = "onnela") -> Chart:
    """The threshold "sweep", two "coefficients" against each other, or SenseClusters' "gap" statistic."""
    if kind == "gap" and isinstance(result, Grouping) and result.found.gap is not None:
        return Chart(partial(charts.gap_chart, result.found.gap, result.found.weights.shape[1]))
    if kind == "sweep" and isinstance(result, Induction):
        return Chart(partial(charts.sweep_chart, list(checking.threshold_sweep(result)), result))
    if kind == "coefficients" and isinstance(result, Induction):
        name = options(ALGORITHMS["curvature"].parameters)["coefficient"].parse
        return Chart(partial(charts.coefficient_chart, result, Scene.of(subject_of(result)), name(across), name(up)))
    raise SettingsError(f"There is no “{kind}” chart here. A word has sweep and coefficients; senseclusters has gap.")
