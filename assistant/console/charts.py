"""A report's plots."""

from markupsafe import Markup

from tact.assistant.experiments.measures import MEASURES
from tact.assistant.experiments.results import Report
from tact.assistant.plots import interval_chart, line_chart


def report_charts(report: Report) -> dict[str, Markup]:
    """By caption. There are none until an arm has enough customers."""
    goal = MEASURES[report.goal]
    effects = {
        arm: each.effects[report.goal] for arm, each in report.comparisons.items() if report.goal in each.effects
    }
    if not effects:
        return {}
    is_share, label = goal.unit == "share", f"Difference from {report.control}"
    intervals = {arm: (effect.estimate, effect.low, effect.high) for arm, effect in effects.items()}
    charts = {goal.title: interval_chart(intervals, label, percent=is_share)}
    for arm in effects:
        readings = report.comparisons[arm].readings
        series = {
            name: [(reading.customers, getattr(reading, part)) for reading in readings]
            for name, part in (("estimate", "estimate"), ("at least", "low"), ("at most", "high"))
        }
        charts[f"{arm}, as customers came"] = line_chart(series, "Customers", label, percent="y" if is_share else "")
    return charts
