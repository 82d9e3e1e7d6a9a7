"""A report in the terminal."""

import msgspec
from rich import box
from rich.console import Console
from rich.table import Table

from tact.assistant.experiments.measures import MEASURES
from tact.assistant.experiments.results import Report

COLOURS = {"better": "green", "worse": "red"}


def print_report(report: Report, *, json: bool) -> None:
    if json:
        print(msgspec.json.format(msgspec.json.encode(report)).decode())
        return
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 200
    state = f"stopped {report.stopped:%Y-%m-%d}" if report.stopped else "running"
    console.print(f"Experiment {report.name}: started {report.started:%Y-%m-%d}, {state}", style="bold")
    if report.simulated:
        console.print("SIMULATED shoppers: these figures say nothing about real customers.", style="yellow")
    console.print()
    for arm, comparison in report.comparisons.items():
        console.print(f"{report.headline(arm)}.", style=f"bold {COLOURS.get(comparison.verdict, 'yellow')}")
        console.print(f"  {report.grounds(arm)}")
    for warning in report.warnings():
        console.print(warning, style="yellow")
    console.print(_table(["", *report.arms], {row.title: row.cells for row in report.rows()}))
    changes = {MEASURES[name].title: [report.change(arm, name) for arm in report.comparisons] for name in MEASURES}
    console.print(_table([f"Against “{report.control}”", *report.comparisons], changes))
    console.print(*report.notes(), sep="\n", style="dim")


def _table(headings: list[str], rows: dict[str, list[str]]) -> Table:
    table = Table(headings[0], box=box.SIMPLE_HEAD)
    for heading in headings[1:]:
        table.add_column(heading, justify="right")
    for title, cells in rows.items():
        table.add_row(title, *cells)
    return table
