"""A report's shape, which is also its JSON, and its verdicts in words."""

from datetime import datetime
from typing import Literal, NamedTuple

from msgspec import Struct

from tact.assistant.experiments.measures import GUARD, MEASURES

Verdict = Literal["better", "worse", "mixed", "too early", "withheld"]


class Arm(Struct):
    enrolled: int  # everyone who said anything while the experiment ran
    customers: int  # those of them who asked a product question
    added: int  # those of them who then added such a product, prompted or not
    adds: int
    purchases: int
    leads: int
    policies: int
    premium: float
    opt_outs: int
    decisions: int
    timeouts: int  # decisions for which a model did not answer; their customers stay in the arm
    offers: int
    prompts: int  # the add-to-list offers among them
    accepted: int
    adds_per_prompt: float | None
    means: dict[str, float | None]


class Effect(Struct):
    """An arm less the control."""

    estimate: float
    low: float
    high: float


class Reading(Effect):
    customers: int


class Comparison(Struct):
    verdict: Verdict
    effects: dict[str, Effect]  # lacks a measure that has too few customers
    more_customers: int | None  # in the two arms together, when it is too early and both are open
    variance_removed: float  # from the goal, by what was known before the experiment
    readings: list[Reading]


class Row(NamedTuple):
    title: str
    cells: list[str]  # one for each arm
    measure: str | None = None


class Report(Struct):
    name: str
    simulated: bool
    started: datetime
    stopped: datetime | None
    goal: str
    control: str
    arms: dict[str, Arm]
    comparisons: dict[str, Comparison]
    sample_ratio_p: float | None
    sample_ratio_mismatch: bool
    crossovers: int
    closed_arms: list[str] = []  # their weight is zero

    def headline(self, arm: str) -> str:
        verdict, arm, control = self.comparisons[arm].verdict, f"“{arm}”", f"“{self.control}”"
        return {
            "better": f"{arm} is better than {control}",
            "worse": f"{arm} is worse than {control}",
            "mixed": f"{arm} beats {control}, but more customers opt out",
            "too early": f"Too early to tell {arm} from {control}",
            "withheld": f"No verdict on {arm}: the split of customers is off",
        }[verdict]

    def grounds(self, arm: str) -> str:
        comparison = self.comparisons[arm]
        if comparison.verdict == "withheld":
            return "The arms may differ in who is in them, so no difference can be put down to the offers."
        named = [
            name
            for name, effect in comparison.effects.items()
            if name == self.goal or (name == GUARD and effect.low > 0)
        ]
        sentences = [f"{MEASURES[name].title}: {self.change(arm, name)}." for name in named]
        if comparison.more_customers:
            amount = "About" if self.goal in comparison.effects else "At least"
            needed = "would have been" if self.stopped else "are"
            sentences.append(f"{amount} {comparison.more_customers:,} more customers {needed} needed.")
        elif comparison.verdict == "too early":
            closed = self.control if self.control in self.closed_arms else arm
            remedy = "" if self.stopped else " `tact experiment reweight` gives it one."
            sentences.append(f"“{closed}” has no share of new customers, so more of them cannot settle this.{remedy}")
        return " ".join(sentences)

    def change(self, arm: str, name: str) -> str:
        effect, measure = self.comparisons[arm].effects.get(name), MEASURES[name]
        if effect is None:
            return "too few to tell"
        estimate, low, high = map(measure.show_change, (effect.estimate, effect.low, effect.high))
        return f"{estimate}{measure.change_unit} ({low} to {high})"

    def tone(self, arm: str, name: str) -> Literal["good", "bad", ""]:
        """Empty unless the interval leaves out zero."""
        effect = self.comparisons[arm].effects.get(name)
        if effect is None or self.sample_ratio_mismatch or effect.low <= 0 <= effect.high:
            return ""
        return "good" if (effect.low > 0) != (name == GUARD) else "bad"

    def rows(self) -> list[Row]:
        arms = self.arms.values()
        return [
            Row("Customers enrolled", [f"{arm.enrolled:,}" for arm in arms]),
            Row("Asked a product question", [f"{arm.customers:,}" for arm in arms]),
            Row("Offers made", [f"{arm.offers:,}" for arm in arms]),
            Row("Adds per prompt", [MEASURES["adds"].show(arm.adds_per_prompt) for arm in arms]),
            *(Row(each.title, [each.show(arm.means[name]) for arm in arms], name) for name, each in MEASURES.items()),
        ]

    def notes(self) -> list[str]:
        notes = [
            "Intervals are 95%, and stay valid however often you look.",
            "Adds and purchases are of products that the customer asked about, prompted or not.",
        ]
        if removed := max(comparison.variance_removed for comparison in self.comparisons.values()):
            notes.append(f"Allowing for earlier purchases took out up to {removed:.0%} of the goal's variance.")
        if self.sample_ratio_p is not None and not self.sample_ratio_mismatch:
            notes.append(f"The split of customers fits the weights (p = {self.sample_ratio_p:.2g}).")
        return notes

    def warnings(self) -> list[str]:
        warnings = []
        if self.sample_ratio_mismatch:
            warnings.append(
                "Warning: sample ratio mismatch. A split so far from the weights has a chance of"
                f" {self.sample_ratio_p:.1g}. Look for a fault that loses one arm's customers."
            )
        if self.crossovers:
            warnings.append(f"Customers who met more than one arm: {self.crossovers:,}. Each counts in the first.")
        if timeouts := sum(arm.timeouts for arm in self.arms.values()):
            warnings.append(f"Decisions for which a model did not answer: {timeouts:,}. Their customers still count.")
        return warnings
