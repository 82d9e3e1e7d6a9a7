"""A report's plots."""

from markupsafe import Markup

from tact.assistant.console.plots import line_chart
from tact.assistant.experiments.measures import MEASURES
from tact.assistant.experiments.results import Report


def narrowing(report: Report, arm: str) -> Markup | None:
    """The goal's difference from the control as customers came. There is none until there is a line to draw."""
    readings, goal = report.comparisons[arm].readings, MEASURES[report.goal]
    if len(readings) < 2 or report.sample_ratio_mismatch:
        return None
    scale = 100 if goal.unit == "share" else 1
    estimates, lows, highs = (
        [(reading.customers, scale * getattr(reading, part)) for reading in readings]
        for part in ("estimate", "low", "high")
    )
    series, label = {"Estimate, with its 95% interval": estimates}, f"Gain{goal.change_unit and ', in points'}"
    return line_chart(series, "Customers", label, percent="", band=[*lows, *reversed(highs)])
