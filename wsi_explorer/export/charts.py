"""The analysis charts. Each gives its hotspots, so that the app can make the same picture clickable."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from wsi_explorer.arrays import Floats
from wsi_explorer.cohesion import COEFFICIENTS, column
from wsi_explorer.drawing.colours import PALETTE, UNASSIGNED
from wsi_explorer.drawing.lettering import shortened
from wsi_explorer.drawing.pairing import matched_colours
from wsi_explorer.drawing.scene import Scene
from wsi_explorer.evaluation.agreement import Comparison
from wsi_explorer.export.canvas import INK
from wsi_explorer.export.sheets import printable
from wsi_explorer.induction.result import SCOPES, Induction

Hotspot = dict[str, Any]
"""`x` and `y` as shares of the picture from its top left, and what is there."""

SIZE = (4.0, 2.7)
_BLUE, _ORANGE, _GREEN = (PALETTE[i][0] for i in (0, 4, 2))
_MARKERS = "osD^vPX<>p"
_MOST_BANDS = 14


def _axes(figure: Any, right: float = 0.97, top: float = 0.88) -> Any:
    figure.set_size_inches(*SIZE)
    return figure.add_axes((0.15, 0.17, right - 0.15, top - 0.17))


def _spots(axes: Any, points: Any, details: Sequence[Mapping[str, Any]]) -> list[Hotspot]:
    axes.get_xlim(), axes.get_ylim()  # settles the limits
    shares = (axes.transData - axes.figure.transFigure).transform(np.reshape(points, (-1, 2))).tolist()
    return [{"x": round(x, 4), "y": round(1 - y, 4), **each} for (x, y), each in zip(shares, details, strict=True)]


def _key(figure: Any) -> None:
    figure.legend(loc="upper center", ncols=3, frameon=False, fontsize=8, columnspacing=1.2, handlelength=1.8)


def gap_chart(gap: Floats, chosen: int, figure: Any) -> list[Hotspot]:
    from matplotlib.ticker import MaxNLocator

    axes, ks = _axes(figure), np.arange(1, len(gap) + 1)
    axes.plot(ks, gap[:, 0], "--", color=_GREEN, label="usages")
    axes.plot(ks, gap[:, 1], ":", color=_ORANGE, label="random data")
    axes.plot(ks, gap[:, 0] - gap[:, 1], "o-", color=_BLUE, markersize=3.5, label="gap")
    axes.axvline(chosen, color=INK, linewidth=0.7)
    axes.set(xlabel="Clusters (k)", ylabel="Intra-cluster similarity")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    _key(figure)
    details = [{"set": {"k": k}, "text": f"k = {k}: gap {a - b:.3f}"} for k, (a, b) in enumerate(gap.tolist(), 1)]
    return _spots(axes, np.column_stack([ks, gap[:, 0] - gap[:, 1]]), details)


def sweep_chart(rows: Sequence[Mapping[str, float]], result: Induction, figure: Any) -> list[Hotspot]:
    from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

    axes = _axes(figure, right=0.87)
    threshold, senses, coverage, largest = (
        np.array([row[name] for row in rows]) for name in ("threshold", "senses", "coverage", "largest")
    )
    least = threshold[threshold > 0].min(initial=threshold.max() or 1)
    if threshold.max() > 30 * least:
        axes.set_xscale("symlog", linthresh=10 ** np.ceil(np.log10(least)), linscale=0.5)
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.plot(threshold, senses, "o-", color=_BLUE, markersize=3, label="senses", clip_on=False)
    axes.axvline(result.network.threshold, color=INK, linewidth=0.7)
    axes.set(
        xlabel=f"Threshold ({result.settings.measure})", ylabel="Senses", ylim=(0, senses.max() + 1), xlim=(0, None)
    )
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    shares = axes.twinx()
    shares.plot(threshold, coverage, "--", color=_GREEN, label="coverage")
    shares.plot(threshold, largest, ":", color=_ORANGE, label="largest component")
    shares.set_ylim(0, 1.02)
    shares.spines.right.set_visible(True)
    shares.yaxis.set_major_formatter(PercentFormatter(1))
    _key(figure)
    details = [
        {"set": {"threshold": t}, "text": f"Threshold {t:g}: {n:.0f} senses, {share:.0%} covered"}
        for t, n, share in zip(threshold.tolist(), senses.tolist(), coverage.tolist(), strict=True)
    ]
    return _spots(axes, np.column_stack([threshold, senses]), details)


def coefficient_chart(result: Induction, scene: Scene, across: str, up: str, figure: Any) -> list[Hotspot]:
    axes, points = _axes(figure), result.coefficients[:, [column(across), column(up)]]
    for sense in np.unique(scene.home).tolist():
        marker = "." if sense < 0 else _MARKERS[sense % len(_MARKERS)]
        name = "unassigned" if sense < 0 else printable(f"{sense + 1} {scene.subject.names[sense]}")[:18]
        style = {
            "marker": marker,
            "color": scene.paint(np.array([sense]))[0],
            "label": name if 0 <= sense < 3 else None,
        }
        axes.scatter(*points[scene.home == sense].T, s=16, alpha=0.75, linewidths=0, clip_on=False, **style)
    axes.set(xlabel=f"{COEFFICIENTS[across].title}, {SCOPES[result.settings.scope]}", ylabel=COEFFICIENTS[up].title)
    axes.yaxis.set_major_formatter("{x:.2g}")
    if result.senses:
        _key(figure)
    words = zip(result.network.words, points.tolist(), strict=True)
    return _spots(axes, points, [{"word": word, "text": f"{word}: {x:.3g}, {y:.3g}"} for word, (x, y) in words])


def flow_chart(comparison: Comparison, colours: list[int], figure: Any) -> list[Hotspot]:
    """Each side's senses as a stack of bars, with a band for the words that go from one to another."""
    others = _MOST_BANDS - 1  # the smallest senses share a bar
    flows: dict[tuple[int, int], list[str]] = {}
    for flow in comparison.flows:
        flows.setdefault((min(flow.first, others), min(flow.second, others)), []).extend(flow.items)
    paints = colours, matched_colours(comparison, colours)
    sides = comparison.first, comparison.second
    total = max(1, sum(map(len, flows.values())))
    bars = [sorted({pair[at] for pair in flows}, key=lambda sense: (sense < 0, abs(sense))) for at in (0, 1)]
    figure.set_size_inches(5.6, max(2.1, 0.22 * max(map(len, bars)) + 0.3))
    axes = figure.add_axes((0.01, 0.02, 0.98, 0.96))
    axes.set_axis_off()

    gap = total * (0.06 + 0.005 * max(map(len, bars)))
    tops: list[dict[int, float]] = [{}, {}]
    for at, side in enumerate(sides):
        y = 0.0
        for sense in bars[at]:
            size, tops[at][sense] = sum(len(words) for pair, words in flows.items() if pair[at] == sense), y
            is_rest = sense == others and len(side.senses) > _MOST_BANDS
            name = "other senses" if is_rest else shortened(side.title(sense))
            axes.bar(1.04 * at - 0.02, size, 0.04, y, color=_paint(paints[at], sense))
            axes.text(1.14 * at - 0.07, y + size / 2, printable(name), ha=("right", "left")[at], va="center", size=8.5)
            y += size + gap
    axes.set(xlim=(-1.05, 2.05), ylim=(total + gap * (max(map(len, bars)) - 0.6), -0.4 * gap))

    x = np.linspace(0, 1, 30)
    middles, details = [], []
    for (a, b), words in sorted(flows.items(), key=lambda each: (bars[0].index(each[0][0]), bars[1].index(each[0][1]))):
        curve = tops[0][a] + (tops[1][b] - tops[0][a]) * x * x * (3 - 2 * x)
        paint = _paint(paints[0], a) if a >= 0 else _paint(paints[1], b)
        axes.fill_between(x, curve, curve + len(words), color=paint, alpha=0.35, linewidth=0.3)
        middles += [(x[i], curve[i] + len(words) / 2) for i in (4, 14, 25)]
        details += [{"items": words, "text": f"{len(words)}: {', '.join(words[:8])}"}] * 3
        tops[0][a] += len(words)
        tops[1][b] += len(words)
    return _spots(axes, middles, details)


def _paint(colours: Sequence[int], sense: int) -> str:
    return PALETTE[colours[sense]][0] if sense >= 0 else UNASSIGNED[0] if sense == -1 else "#DDE0E5"
