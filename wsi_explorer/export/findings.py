"""A comparison or a check in plain sentences, and as a report to attach to a paper."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from wsi_explorer.drawing.colours import first_colours
from wsi_explorer.drawing.scene import Scene
from wsi_explorer.drawing.subjects import subject_of
from wsi_explorer.entries.snapshots import provenance
from wsi_explorer.errors import FileError, either, plural
from wsi_explorer.evaluation.agreement import MEASURES, Comparison
from wsi_explorer.evaluation.checking import DISSOLVED, STABLE, WAVERING, Check, SenseCheck, threshold_sweep
from wsi_explorer.export.canvas import PICTURES, rendered
from wsi_explorer.export.charts import coefficient_chart, flow_chart, sweep_chart
from wsi_explorer.export.pictures import draw_networks
from wsi_explorer.export.reports import Report, Section
from wsi_explorer.export.sheets import provenance_line
from wsi_explorer.options import values_of

REPORT_FORMATS = ("html", "txt", "json", *PICTURES)
_FEW_CONTEXTS = 5


def verdict(sense: SenseCheck, check: Check) -> tuple[str, str]:
    """A grade (good, fair or poor) and a sentence."""
    contexts, passes = check.result.graph.contexts, sense.p <= check.settings.level
    weak = [
        cause
        for cause, value in (("the seed changes", sense.seeds), ("the threshold moves", sense.threshold))
        if value is not None and value < STABLE
    ]
    firmness = (
        "stable" if sense.resampling >= STABLE else "fairly stable" if sense.resampling > DISSOLVED else "unstable"
    )
    test = "chance" if contexts else "rewired edges"
    joint = "and" if passes == (sense.resampling > DISSOLVED) else "but"
    outcome = f"{'beats' if passes else 'does not beat'} {test} (p = {sense.p:.2g})"
    text = f"“{sense.label}” is {firmness} under resampling, {joint} {outcome}."
    if not passes and len(check.senses) == 1:
        text += " A lone sense has few other words to stand out from."
    if weak:
        text += f" It changes when {either(weak)}."
    thin = contexts is not None and (sense.contexts or 0) < _FEW_CONTEXTS
    if contexts and thin:
        text += f" It rests on only {plural(sense.contexts or 0, contexts.unit)}."
    sound = passes and sense.resampling > DISSOLVED
    return (
        "good" if sound and sense.resampling >= STABLE and not weak and not thin else "fair" if sound else "poor",
        text,
    )


def overall(check: Check) -> str:
    beats = "beat" if check.beats_chance else "do not beat"
    test = "chance" if check.result.graph.contexts else "rewired edges"
    figures = f"p = {check.p:.2g}, level {check.settings.level:g}"
    return f"Taken together, the senses of “{check.result.word}” {beats} {test} ({figures})."


def caveats(check: Check) -> list[str]:
    found = []
    if check.result.graph.contexts is None:
        found.append(
            "This graph has no contexts, so edges were resampled and rewired instead. That can show that a sense does "
            "not hang on a few edges, and is denser than its words' degrees explain. It cannot show that the sense is "
            "real: every list or sentence makes a clique, so even random text beats rewired edges."
        )
    if check.left_out:
        found.append(
            f"The graph lacks {plural(len(check.left_out), 'imported word')}: {', '.join(check.left_out[:10])}."
        )
    if check.imported:
        found.append("The stability of imported clusters is how well the present settings find them again.")
    return found


def check_rows(check: Check) -> list[Sequence[object]]:
    rows = [
        (s.label, len(s.words), s.contexts, s.resampling, s.seeds, s.threshold, s.p, ", ".join(s.wavering))
        for s in check.senses
    ]
    return [("sense", "words", "contexts", "resampling", "seeds", "threshold", "p", "wavering"), *rows]


def check_report(check: Check, pictures: bool = True) -> Report:
    result, count = check.result, check.settings.resamples
    method = (
        f"Stability is a sense's mean Jaccard similarity to its nearest cluster: over {count} resamples, "
        f"over 20 other seeds, and over 8 thresholds that keep up to a fifth more or fewer of the edges. From {STABLE} "
        f"it is stable, and at {DISSOLVED} or less unstable (Hennig 2007). A word wavers if it stays in under "
        f"{WAVERING:.0%} of the resamples that have it. For chance, the words were dealt out afresh {count} times, "
        "keeping each context's size and each word's frequency, and clustered in the same way. Each sense's excess of "
        "meetings is compared with the best cluster of every deal, so p allows for there being several senses."
    )
    table = [row[:-1] for row in check_rows(check)]
    wavering = [
        f"{s.label}: {', '.join(f'{w} ({stay:.0%})' for w, stay in s.wavering.items())}"
        for s in check.senses
        if s.wavering
    ]
    sections = [
        Section("", [overall(check), *(verdict(sense, check)[1] for sense in check.senses), *caveats(check)]),
        Section("Figures", table=table),
        Section("Wavering words, and how often each stays", wavering or ["None."]),
    ]
    if pictures:
        scene = Scene.of(subject_of(result))
        sections += [
            Section("Network", drawing=partial(draw_networks, [(result.word, scene)])),
            Section("Threshold sweep", drawing=partial(sweep_chart, list(threshold_sweep(result)), result)),
            Section("Coefficients", drawing=partial(coefficient_chart, result, scene, "unweighted", "onnela")),
        ]
    sections += [Section("Method", [method]), Section("Made with", [provenance_line(provenance(result))])]
    return Report(f"Check of “{result.word}”" + (check.imported and f", as in {check.imported}"), sections)


def check_record(check: Check) -> dict[str, Any]:
    senses = [sense._asdict() | {"verdict": verdict(sense, check)[1]} for sense in check.senses]
    whole = {"p": check.p, "beats_chance": check.beats_chance, "senses": senses, "caveats": caveats(check)}
    return provenance(check.result) | values_of(check.settings) | whole


def differences(comparison: Comparison) -> list[str]:
    sides = (("first", comparison.only_first), ("second", comparison.only_second))
    found = [f"Only on the {side} side: {'; '.join(labels)}." for side, labels in sides if labels]
    return found or ["Every sense has a counterpart on the other side, whole or in part."]


def comparison_report(comparison: Comparison, scenes: Sequence[Scene] = ()) -> Report:
    figures = [(title, comparison.figures[name], summary) for name, (title, summary) in MEASURES.items()]
    moved = [f"{' → '.join(comparison.names(flow))}: {', '.join(flow.items)}" for flow in comparison.moved]
    colours = list(scenes[0].colours) if scenes else first_colours(len(comparison.first.senses))
    sections = [
        Section("", [f"First: {comparison.first.name}", f"Second: {comparison.second.name}", *differences(comparison)]),
        Section(
            drawing=partial(draw_networks, list(zip(("First", "Second"), scenes, strict=True))) if scenes else None
        ),
        Section("Agreement", table=[("Score", "Value", "Meaning"), *figures]),
        Section("What moved", moved or ["Nothing."], drawing=partial(flow_chart, comparison, colours)),
    ]
    return Report(f"Comparison of “{comparison.word}”", sections)


def comparison_record(comparison: Comparison) -> dict[str, Any]:
    sides = {"first": comparison.first, "second": comparison.second}
    return {
        "word": comparison.word,
        **{name: {"name": side.name, "senses": side.senses} for name, side in sides.items()},
        **comparison.figures,
        "only_first": comparison.only_first,
        "only_second": comparison.only_second,
        "moved": [
            dict(zip(("from", "to", "words"), (*comparison.names(f), f.items), strict=True)) for f in comparison.moved
        ],
    }


def written(report: Report, record: Mapping[str, Any], form: str) -> bytes:
    """A picture format holds the report's figures: all of them in a PDF, and the first otherwise."""
    if form not in REPORT_FORMATS:
        raise FileError(
            f"A report cannot be written as “{form}”. End its name in {either([f'.{f}' for f in REPORT_FORMATS])}."
        )
    if form in PICTURES:
        return rendered([section.drawing for section in report.sections if section.drawing], form, report.title)
    if form == "json":
        return (json.dumps(record, ensure_ascii=False) + "\n").encode()
    return report.as_html() if form == "html" else report.as_text().encode()
