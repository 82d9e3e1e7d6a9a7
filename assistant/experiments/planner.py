"""How many customers an experiment needs."""

import math
from typing import NamedTuple

from scipy import stats

from tact.assistant.errors import TactError
from tact.assistant.experiments.statistics import ALPHA, POWER, customers_to_show


class Plan(NamedTuple):
    """Customers in each arm."""

    read_once: int
    read_daily: int  # at most: most such experiments end sooner, on the first day that shows the effect


def plan(baseline: float, target: float, arms: int = 2, power: float = POWER) -> Plan:
    """For telling two shares of customers apart, at 95% confidence over all the arms."""
    if not (0 < baseline < 1 and 0 < target < 1) or abs(target - baseline) < 1e-6:
        raise TactError("Give two different shares between 0 and 1, such as 0.10 and 0.12.")
    if not 0.5 <= power < 1 or arms < 2:
        raise TactError("The power must be from 0.5 to below 1, and there must be at least 2 arms.")
    alpha, effect, mean = ALPHA / (arms - 1), target - baseline, (baseline + target) / 2
    if_equal, if_not = 2 * mean * (1 - mean), baseline * (1 - baseline) + target * (1 - target)
    reach = stats.norm.isf(alpha / 2) * math.sqrt(if_equal) + stats.norm.ppf(power) * math.sqrt(if_not)
    return Plan(math.ceil((reach / effect) ** 2), math.ceil(customers_to_show(effect, 2 * if_not, alpha, power) / 2))
