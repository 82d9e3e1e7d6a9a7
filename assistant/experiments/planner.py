"""How many customers an experiment needs."""

import math
from typing import NamedTuple

from statsmodels.stats.proportion import samplesize_proportions_2indep_onetail

from tact.assistant.errors import TactError
from tact.assistant.experiments.lifecycle import MOST_ARMS
from tact.assistant.experiments.statistics import ALPHA, FEWEST, POWER, customers_to_show


class Plan(NamedTuple):
    baseline: float
    target: float
    read_once: int  # customers in each arm
    read_daily: int  # at most: an experiment may stop on the first day that shows the effect
    read_daily_median: int

    def describe(self) -> list[str]:
        return [
            f"To tell {self.baseline * 100:g}% from {self.target * 100:g}%, with {1 - ALPHA:.0%} confidence and"
            f" {POWER:.0%} power:",
            f"{self.read_once:,} customers an arm, if the result were read once, at a fixed horizon.",
            f"Up to {self.read_daily:,} an arm for Tact's report: daily reading adds"
            f" {self.read_daily / self.read_once - 1:.0%}.",
            f"Half of such experiments have their verdict by {self.read_daily_median:,} an arm.",
        ]


def plan(baseline: float, target: float, arms: int = 2) -> Plan:
    """For telling two shares of customers apart, at 95% confidence over all the arms."""
    if not (0 < baseline < 1 and 0 < target < 1) or abs(target - baseline) < 1e-6:
        raise TactError("Give two different shares between 0 and 1, such as 0.10 and 0.12.")
    if not 2 <= arms <= MOST_ARMS:
        raise TactError(f"An experiment has from 2 to {MOST_ARMS} arms.")
    alpha, effect = ALPHA / (arms - 1), target - baseline
    variance = 2 * (baseline * (1 - baseline) + target * (1 - target))
    once = samplesize_proportions_2indep_onetail(effect, baseline, POWER, alpha=alpha)
    daily = (max(customers_to_show(effect, variance, alpha, chance) / 2, FEWEST) for chance in (POWER, 0.5))
    return Plan(baseline, target, *map(math.ceil, (once, *daily)))
