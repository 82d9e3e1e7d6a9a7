"""What an experiment measures. Each is a number for one customer, since customers are what is randomised."""

from typing import Literal, NamedTuple


class Measure(NamedTuple):
    title: str
    askers_only: bool  # counted among those who asked a product question, rather than everyone enrolled
    unit: Literal["share", "count", "money"]

    def show(self, value: float | None) -> str:
        if value is None:
            return "–"
        return f"{value:.1%}" if self.unit == "share" else f"{value:,.2f}"

    def show_change(self, value: float) -> str:
        return f"{value * 100:+z.1f}" if self.unit == "share" else f"{value:+z,.2f}"

    @property
    def change_unit(self) -> str:
        return " points" if self.unit == "share" else ""


MEASURES = {
    "added": Measure("Added a product they asked about", True, "share"),
    "adds": Measure("Adds per customer", True, "count"),
    "purchases": Measure("Purchases per customer", True, "count"),
    "leads": Measure("Asked for a call", False, "share"),
    "policies": Measure("Converted to a policy", False, "share"),
    "premium": Measure("Premium per customer", False, "money"),
    "opt_outs": Measure("Opted out", False, "share"),
}
GUARD = "opt_outs"
GOALS = tuple(name for name in MEASURES if name != GUARD)
