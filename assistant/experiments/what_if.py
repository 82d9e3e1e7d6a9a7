"""What another threshold for add-to-list offers would have done, from the log alone.

Two thresholds differ only on questions that score between them. The log can speak of those only where chance decided
whether to offer: under a `random` arm, or above the threshold, where the holdout stays silent.
"""

import math
from typing import NamedTuple

import polars as pl
from scipy import special
from sqlalchemy import Boolean, select, type_coerce

from tact.assistant.errors import TactError
from tact.assistant.experiments.results import Effect
from tact.assistant.experiments.statistics import ALPHA, FEWEST
from tact.assistant.offers.followed import PURCHASE_WINDOW, added, later
from tact.assistant.offers.reasons import BELOW_THRESHOLD, COIN_TOSS, HOLDOUT, SHOWN
from tact.assistant.shop import Shop
from tact.assistant.store.frames import read_frame
from tact.assistant.store.offer_tables import decisions

PER = 1000

_row = decisions.c
_ADDED = added(_row.customer_id, _row.product_id, _row.time, later(_row.time, PURCHASE_WINDOW))
_SCORED = (
    select(*_row["customer_id", "arm", "source", "score", "threshold", "probability", "shown"])
    .add_columns(type_coerce(_ADDED, Boolean).label("added"))
    .where(_row.kind == "add_to_list", _row.score.is_not(None))
    .where(_row.reason.in_([SHOWN, BELOW_THRESHOLD, HOLDOUT, COIN_TOSS]))
    .order_by(_row.time)
)


class WhatIf(NamedTuple):
    """Changes are for each PER questions that the rules allow."""

    source: str
    current: float
    threshold: float
    questions: int
    prompts: float
    adds: Effect | None  # None when the log cannot support an estimate
    offered: int  # the effective numbers of customers behind it
    silent: int

    def describe(self) -> list[str]:
        if self.questions < FEWEST:
            return [
                f"The log cannot support an estimate: it takes {FEWEST} questions scored by {self.source},"
                f" and holds {self.questions}."
            ]
        lines = [
            f"With a threshold of {self.threshold:.3g} instead of {self.current:.3g} ({self.source},"
            f" {self.questions:,} logged questions), for every {PER:,} questions:",
            f"{self.prompts:+z,.0f} prompts.",
        ]
        if adds := self.adds:
            return [*lines, f"{adds.estimate:+z,.0f} adds (95% interval {adds.low:+z,.0f} to {adds.high:+z,.0f})."]
        return [
            *lines,
            "The log cannot support an estimate of adds. Run an experiment with a random arm.",
            f"Between those scores, chance gave an offer to {self.offered:,} customers and silence to {self.silent:,};"
            f" it takes {FEWEST} of each.",
        ]


def what_if(shop: Shop, threshold: float) -> WhatIf:
    if not 0 <= threshold <= 1:
        raise TactError("A threshold is a number from 0 to 1.")
    with shop.db.read() as connection:
        log = read_frame(connection, _SCORED)
    # The model and threshold in force are those of the latest question in an arm that tries no others.
    usual = log.filter(pl.col("arm").str.contains(f"^(model|random|{HOLDOUT})"))
    if usual.is_empty():
        raise TactError("The log cannot support an estimate: it holds no question that the serving model has scored.")
    latest = usual.row(-1, named=True)
    return estimate(log.filter(source=latest["source"]), latest["threshold"], threshold)


def estimate(log: pl.DataFrame, current: float, threshold: float) -> WhatIf:
    """Self-normalised inverse propensity weighting, over each customer's first such question."""
    between = log.filter(pl.col("score").is_between(min(current, threshold), max(current, threshold), closed="left"))
    prompts = math.copysign(PER * between.height / log.height, current - threshold)
    by_chance = between.filter(pl.col("probability").is_between(0, 1, closed="none"))
    # Later questions are left out because an earlier offer changes them, through the caps if in no other way.
    first = by_chance.unique("customer_id", keep="first", maintain_order=True)
    offered = _weighted_mean(first.filter("shown"), 1 / pl.col("probability"))
    silent = _weighted_mean(first.filter(~pl.col("shown")), 1 / (1 - pl.col("probability")))
    adds = None
    if min(offered.customers, silent.customers) >= FEWEST:
        change = prompts * (offered.mean - silent.mean)
        reach = float(abs(prompts) * special.ndtri(1 - ALPHA / 2) * math.sqrt(offered.variance + silent.variance))
        adds = Effect(change, change - reach, change + reach)
    return WhatIf(log["source"][0], current, threshold, log.height, prompts, adds, offered.customers, silent.customers)


class _Mean(NamedTuple):
    mean: float
    variance: float
    customers: int  # Kish's effective sample size


def _weighted_mean(rows: pl.DataFrame, weight: pl.Expr) -> _Mean:
    if rows.is_empty():
        return _Mean(0, 0, 0)
    weights, outcomes = rows.select(weight / weight.sum()).to_series().to_numpy(), rows["added"].to_numpy()
    mean, customers = float(weights @ outcomes), round(1 / (weights @ weights))
    return _Mean(mean, float(((weights * (outcomes - mean)) ** 2).sum()) + 1 / customers**2, customers)
