"""What is written down about each trained version of a model."""

from datetime import datetime
from typing import Literal

from msgspec import Struct


class Estimate(Struct, frozen=True):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def standard_error(self) -> float:
        return (self.high - self.low) / (2 * 1.96)


class Comparison(Struct, frozen=True):
    """The new model against one rival, on the same held-out rows."""

    rival: str
    value: float  # the rival's figure
    lead: Estimate  # the new model's figure less the rival's

    @property
    def outcome(self) -> Literal["better than", "worse than", "within noise of"]:
        return "better than" if self.lead.low > 0 else "worse than" if self.lead.high < 0 else "within noise of"


class Chart(Struct, frozen=True):
    title: str
    x_label: str
    y_label: str
    series: dict[str, list[tuple[float, float]]]
    percent: str = "xy"
    diagonal: bool = False


class Verdict(Struct, frozen=True):
    measure: str
    estimate: Estimate
    cases: int
    held_out: str  # what the cases are, such as "questions"
    comparisons: list[Comparison]
    charts: list[Chart]

    @property
    def beaten_by(self) -> list[str]:
        """A shortfall within one standard error is a tie, or chance alone would turn away half of all equal models."""
        return [one.rival for one in self.comparisons if one.lead.value < -one.lead.standard_error]


class Boundary(Struct, frozen=True):
    """Rows are held out after `time`, and at it for the customers whose `holdout.lot` is at least `lot`."""

    time: datetime | None  # None: all of those customers' rows, and no others
    lot: int


class Card(Struct, frozen=True):
    version: str
    trained: datetime
    seed: int
    learnt_from: str
    boundary: Boundary
    verdict: Verdict
    threshold: float = 0.0  # rankings have none
    encoder: str | None = None  # the text encoder's fingerprint, if the model reads that encoder's sentence vectors


class Standing(Struct):
    """One model's place in the shop."""

    serving: str | None = None  # None: its simple rule answers
    cards: list[Card] = []  # the stored versions, oldest first
    issued: int = 0  # version numbers are never used twice, since the log of decisions names them
    setback: str | None = None  # why the last training gave no new version
    rejected: Verdict | None = None  # its verdict, if it got that far

    def card(self, version: str | None) -> Card | None:
        return next((card for card in self.cards if card.version == version), None)
