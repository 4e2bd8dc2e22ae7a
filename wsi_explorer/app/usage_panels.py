"""What the screen has for groups of usages: the concordance lines, the gap statistic, and any scores."""

from wsi_explorer.api.research import chart
from wsi_explorer.app.view import Data, chart_data
from wsi_explorer.drawing.subjects import drawn_usages
from wsi_explorer.evaluation import tasks
from wsi_explorer.export import groups, scores
from wsi_explorer.usages.grouping import Grouping
from wsi_explorer.usages.settings import METHODS

_SIDE = 110


def screen_data(result: Grouping) -> Data:
    concordance, drawn = result.concordance, drawn_usages(result).tolist()
    usages = (concordance.usages[i] for i in drawn)
    place = {usage: vertex for vertex, usage in enumerate(drawn)}
    sample = f" · {len(drawn):,} shown; an export has all" * (len(drawn) < len(concordance))
    return {
        "kind": "usages",
        "otherKind": "Explore the stand-ins" if METHODS[result.settings.method].graph else "Explore its words",
        "status": result.summary + sample,
        "otherSpellings": [],
        "senses": [{"origin": "Named by its most distinctive words", "size": ""} for _ in result.senses],
        "unassigned": [],
        "lines": [[u.left[-_SIDE:], u.keyword, u.right[:_SIDE], u.source, " ".join(u.gold)] for u in usages],
        "order": [place[usage] for usage in groups.reading_order(result) if usage in place],
        "gap": None if result.found.gap is None else chart_data(chart(result, "gap").drawing),
        "gold": _gold(result) if concordance.has_gold else None,
    }


def _gold(result: Grouping) -> Data:
    gold = tasks.answered(groups.gold_of([result.concordance]))
    senses, names, table = groups.confusion(result)
    baselines = result.concordance.memory.recall("baselines", lambda: tasks.baselines(gold))
    number = {group.label: i for i, group in enumerate(result.senses)}
    return {
        "senses": senses,
        "groups": [number.get(name, -1) for name in names],
        "table": table,
        "scores": scores.rows(tasks.figures(groups.key_of([result]), gold), baselines),
    }
