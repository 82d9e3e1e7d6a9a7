"""An experiment's result: counts for each arm, differences from the control, and a plain verdict."""

from datetime import datetime

import msgspec
import numpy as np
import polars as pl

from tact.assistant.experiments import lifecycle
from tact.assistant.experiments.lifecycle import Experiment
from tact.assistant.experiments.measures import GUARD, MEASURES
from tact.assistant.experiments.outcomes import read_outcomes
from tact.assistant.experiments.results import Arm, Comparison, Effect, Reading, Report, Verdict
from tact.assistant.experiments.statistics import (
    ALPHA,
    FEWEST,
    MISMATCH_P,
    Difference,
    customers_to_show,
    difference,
    sample_ratio_p,
)
from tact.assistant.shop import Shop

READINGS = 12
COUNTS = ("decisions", "timeouts", "offers", "prompts", "accepted")
ASKED = pl.col("asked").is_not_null()


def report(shop: Shop, name: str, now: datetime) -> Report:
    with shop.db.read() as connection:
        experiment = lifecycle.find(connection, name)
    if experiment.final_report:
        return msgspec.convert(experiment.final_report, Report)
    return analyse(experiment, *read_outcomes(shop, experiment, now))


def analyse(experiment: Experiment, customers: pl.DataFrame, counts: pl.DataFrame) -> Report:
    # A fault can lose customers at enrolment, or lose one arm's questions, so both groups must match the weights.
    chances = [_split_p(experiment, group) for group in (customers, customers.filter(ASKED))]
    split_p = min((p for p in chances if p is not None), default=None)
    mismatch = split_p is not None and split_p < MISMATCH_P
    return Report(
        name=experiment.name,
        simulated=experiment.simulated,
        started=experiment.started,
        stopped=experiment.stopped,
        goal=experiment.goal,
        control=experiment.arms[0],
        arms={arm: _summarise(customers.filter(arm=arm), counts.filter(arm=arm)) for arm in experiment.arms},
        comparisons={arm: _compare(experiment, customers, arm, mismatch) for arm in experiment.arms[1:]},
        sample_ratio_p=split_p,
        sample_ratio_mismatch=mismatch,
        crossovers=int(counts["crossovers"].sum()),
        closed_arms=experiment.closed_arms,
    )


def _split_p(experiment: Experiment, customers: pl.DataFrame) -> float | None:
    counts = np.zeros((len(experiment.phases), len(experiment.arms)), dtype=np.int64)
    for phase, arm, count in customers.group_by("phase", "arm").len().iter_rows():
        counts[phase, experiment.arms.index(arm)] = count
    return sample_ratio_p(counts, np.array(experiment.phases))


def _summarise(customers: pl.DataFrame, counts: pl.DataFrame) -> Arm:
    askers = customers.filter(ASKED)
    sums = customers.select(*MEASURES).sum().row(0, named=True) | counts.select(COUNTS).sum().row(0, named=True)
    among = {name: askers.height if measure.askers_only else customers.height for name, measure in MEASURES.items()}
    return Arm(
        enrolled=customers.height,
        customers=askers.height,
        **sums,
        adds_per_prompt=_ratio(sums["accepted"], sums["prompts"]),
        means={name: _ratio(sums[name], among[name]) for name in MEASURES},
    )


def _ratio(total: float, count: int) -> float | None:
    return total / count if count else None


def _compare(experiment: Experiment, everyone: pl.DataFrame, arm: str, mismatch: bool) -> Comparison:
    alpha, goal = ALPHA / (len(experiment.arms) - 1), experiment.goal
    enrolled = everyone.filter(pl.col("arm").is_in([experiment.arms[0], arm])).with_columns(
        pl.col("prior_purchases", "prior_habit").log1p(), treated=pl.col("arm") == arm
    )
    askers = enrolled.filter(ASKED).with_columns(time="asked")
    groups = {name: askers if measure.askers_only else enrolled for name, measure in MEASURES.items()}
    found = {name: each for name, group in groups.items() if (each := _difference(group, name))}
    effects = {name: Effect(each.estimate, *_interval(each, name, alpha)) for name, each in found.items()}
    verdict = "withheld" if mismatch else judge(effects.get(goal), effects.get(GUARD))
    # Customers are compared within a phase, so those who join one arm while the other is closed tell nothing.
    can_grow = {experiment.arms[0], arm}.isdisjoint(experiment.closed_arms)
    needs_more = verdict == "too early" and can_grow
    unadjusted = _difference(groups[goal], goal, adjust=False)
    return Comparison(
        verdict=verdict,
        effects=effects,
        more_customers=_more_customers(groups[goal], found.get(goal), alpha) if needs_more else None,
        variance_removed=max(0, 1 - (found[goal].standard_error / unadjusted.standard_error) ** 2) if unadjusted else 0,
        readings=_readings(groups[goal], goal, alpha),
    )


def _difference(customers: pl.DataFrame, measure: str, *, adjust: bool = True) -> Difference | None:
    if MEASURES[measure].unit == "money" and not customers[measure].sum():
        return None  # until somebody pays, nothing says how large a payment might be
    # An offer can decide whether someone goes on to ask, so the habit is a fair covariate only among askers.
    before = ["prior_purchases", "prior_habit"] if MEASURES[measure].askers_only else ["prior_purchases"]
    return difference(
        customers[measure].cast(pl.Float64).to_numpy(),
        customers["treated"].to_numpy(),
        customers["phase"].to_numpy(),
        [customers[column].to_numpy() for column in before if adjust],
    )


def _interval(found: Difference, measure: str, alpha: float) -> tuple[float, float]:
    low, high = found.interval(alpha)
    # Two shares cannot differ by more than 100 points.
    return (max(low, -1.0), min(high, 1.0)) if MEASURES[measure].unit == "share" else (low, high)


def judge(goal: Effect | None, guard: Effect | None) -> Verdict:
    annoys = guard is not None and guard.low > 0
    if goal and goal.low > 0:
        return "mixed" if annoys else "better"
    return "worse" if annoys or (goal and goal.high < 0) else "too early"


def _more_customers(customers: pl.DataFrame, found: Difference | None, alpha: float) -> int:
    if found is None:
        treated = int(customers["treated"].sum())
        lacking = FEWEST - min(treated, customers.height - treated)
        return 2 * (lacking if lacking > 0 else FEWEST)
    # An estimate near zero would ask for customers without end.
    effect = max(abs(found.estimate), found.standard_error)
    return customers_to_show(effect, found.standard_error**2 * found.customers, alpha) - found.customers


def _readings(customers: pl.DataFrame, goal: str, alpha: float) -> list[Reading]:
    """How the interval narrowed as customers came, with their outcomes as they stand now."""
    in_order = customers.select(goal, "time", "treated", "phase", "prior_purchases", "prior_habit").sort("time")
    sizes = sorted({customers.height * step // READINGS for step in range(1, READINGS + 1)})
    found = filter(None, (_difference(in_order.head(size), goal) for size in sizes))
    return [Reading(each.estimate, *_interval(each, goal, alpha), each.customers) for each in found]
