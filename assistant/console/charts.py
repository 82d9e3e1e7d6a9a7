"""The numbers behind templates/chart.html, which draws a chart as inline SVG and so needs no script."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tact.assistant.experiments.measures import MEASURES
from tact.assistant.experiments.results import Report
from tact.assistant.registry.cards import Chart

Point = tuple[float, float]

LEFT, RIGHT, TOP, BOTTOM = 58, 404, 34, 236  # of the area inside the axes
MOST_STEPS = 5


class Axis(NamedTuple):
    ticks: list[float]
    start: int  # where the first tick is drawn
    end: int
    percent: bool

    def at(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + (self.end - self.start) * share, 1)

    def label(self, tick: float) -> str:
        return f"{tick * 100:g}%" if self.percent else f"{tick:,.10g}"


class Plot(NamedTuple):
    x: Axis
    y: Axis

    def points(self, line: Sequence[Point]) -> str:
        return " ".join(f"{self.x.at(x)},{self.y.at(y)}" for x, y in line)


def plot_of(chart: Chart, band: Sequence[Point]) -> Plot:
    """Axes that take in zero and every point."""
    points = [point for line in (*chart.series.values(), band) for point in line]
    xs, ys = [0, *(x for x, _ in points)], [0, *(y for _, y in points)]
    if chart.diagonal:
        xs = ys = xs + ys
    return Plot(Axis(ticks(xs), LEFT, RIGHT, "x" in chart.percent), Axis(ticks(ys), BOTTOM, TOP, "y" in chart.percent))


def ticks(values: Sequence[float]) -> list[float]:
    """Round, evenly spaced numbers that span `values`."""
    low, high = min(values), max(values)
    if high - low < 1e-9:
        high = low + 1
    unit = 10 ** math.floor(math.log10((high - low) / MOST_STEPS))
    step = next(unit * factor for factor in (1, 2, 5, 10, 20) if unit * factor * MOST_STEPS >= high - low)
    return [index * step for index in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]


def narrowing(report: Report, arm: str) -> tuple[Chart, list[Point]]:
    """The goal's difference from the control as customers came, and the outline of its interval."""
    readings, is_share = report.comparisons[arm].readings, MEASURES[report.goal].unit == "share"
    scale, label = (100, "Gain, in points") if is_share else (1, "Gain")
    estimates: list[Point] = [(each.customers, scale * each.estimate) for each in readings]
    lows = [(each.customers, scale * each.low) for each in readings]
    highs = [(each.customers, scale * each.high) for each in readings]
    chart = Chart(arm, "Customers", label, {"Estimate, with its 95% interval": estimates}, percent="")
    return chart, [*lows, *reversed(highs)]
