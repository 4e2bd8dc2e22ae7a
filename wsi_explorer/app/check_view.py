"""The Check view: each sense's verdict, the threshold sweep, and the coefficients against each other."""

from functools import partial

from wsi_explorer.api import research
from wsi_explorer.app.view import Data, View, chart_data
from wsi_explorer.app.visit import Visit
from wsi_explorer.errors import SettingsError, WsiError
from wsi_explorer.export import findings
from wsi_explorer.export.charts import coefficient_chart
from wsi_explorer.files import file_name
from wsi_explorer.induction.result import Induction
from wsi_explorer.parallel import Progress


class Checks(View):
    name = "check"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._clusters: tuple[str, research.Clusters] | None = None
        self._resamples: object = 100
        self._check: research.Check | None = None

    def asks_show(self, resamples: object = None) -> None:
        result, clusters = self.visit.shown.result, self._clusters
        self._resamples, self._check = resamples or self._resamples, None
        if not isinstance(result, Induction):
            raise SettingsError("Check works on a graph. Choose “Explore its words” under the network, then come back.")

        def work(progress: Progress) -> research.Check:
            side = research.imported(clusters[1], result, clusters[0]) if clusters else None
            return research.check(result, side, progress=progress, resamples=self._resamples)

        self.start(work, self._checked)

    def asks_import(self) -> None:
        self._clusters = self.visit.upload.clusters(self.visit.shown.result)
        self.asks_show()

    def asks_ours(self) -> None:
        self._clusters = None
        self.asks_show()

    def failed(self, error: WsiError) -> None:
        self.answer({"problem": str(error), "imported": self._clusters and self._clusters[0]})

    def _checked(self, check: research.Check) -> None:
        self._check = check
        senses = [
            sense._asdict() | dict(zip(("grade", "verdict"), findings.verdict(sense, check), strict=True))
            for sense in check.senses
        ]
        self.answer(
            {
                "overall": findings.overall(check),
                "caveats": findings.caveats(check),
                "senses": senses,
                "imported": check.imported,
            }
        )

    def asks_report(self, form: str) -> None:
        if check := self._check:
            return self.download(file_name(f"{check.result.word} check", f".{form}"), lambda: check.content(form))
        raise WsiError("There is no check to report yet.")


class Charts(View):
    """Apart from the check, so that neither waits for the other."""

    name = "charts"

    def _charts(self, across: str, up: str) -> dict[str, "partial[research.Chart]"]:
        screen = self.visit.shown
        assert isinstance(screen.result, Induction)
        scatter = partial(coefficient_chart, screen.result, screen.scene, across, up)
        return {
            "sweep": partial(research.chart, screen.result, "sweep"),
            "coefficients": partial(research.Chart, scatter),
        }

    def asks_show(self, across: str, up: str) -> None:
        charts = self._charts(across, up)

        def work(progress: Progress) -> Data:
            progress(0, 1)
            return {name: chart_data(make().drawing) for name, make in charts.items()}

        self.start(work, self.answer)

    def asks_file(self, kind: str, form: str, across: str, up: str) -> None:
        make = self._charts(across, up)[kind]
        self.download(file_name(f"{self.visit.shown.result.word} {kind}", f".{form}"), lambda: make().content(form))
