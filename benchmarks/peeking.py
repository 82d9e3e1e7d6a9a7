"""Reads simulated experiments every day: how often does the report name a false winner, or miss the true effect?

python -m benchmarks.peeking
"""

from typing import NamedTuple

import numpy as np

from tact.assistant.experiments.statistics import difference

FIXED_HORIZON = 1.96


class Errors(NamedTuple):
    """Shares of experiments whose interval left out the true effect on at least one day."""

    anytime: float
    fixed_horizon: float


def read_daily(
    experiments: int, days: int, daily: int, base: float, effect: float, *, delay: int = 0, seed: int = 0
) -> Errors:
    """`daily` customers join each day. An outcome shows up to `delay` days late, as a purchase does."""
    random, size, errors = np.random.default_rng(seed), days * daily, np.zeros(2)
    joined, phase = np.arange(size) // daily, np.zeros(size, dtype=np.int64)
    for _ in range(experiments):
        treated, habit = random.random(size) < 0.5, random.beta(1, 1, size)
        acts = random.random(size) < 2 * habit * base + effect * treated
        shows = joined + random.integers(delay + 1, size=size)
        missed = np.zeros(2, dtype=bool)
        for day in range(days):
            so_far = slice((day + 1) * daily)
            outcome = (acts & (shows <= day))[so_far].astype(float)
            if found := difference(outcome, treated[so_far], phase[so_far], [habit[so_far]]):
                low, high = found.interval()
                missed |= (
                    not low <= effect <= high,
                    abs(found.estimate - effect) > FIXED_HORIZON * found.standard_error,
                )
        errors += missed
    return Errors(*errors / experiments)


def main() -> None:
    cases = {
        "equal arms at 10%, 100 customers a day": (100, 0.10, 0.0, 0),
        "equal arms at 1%, 100 a day": (100, 0.01, 0.0, 0),
        "equal arms at 30%, 10 a day": (10, 0.30, 0.0, 0),
        "equal arms at 10%, 100 a day, outcomes up to 28 days late": (100, 0.10, 0.0, 28),
        "10% against 12%, 100 a day": (100, 0.10, 0.02, 0),
    }
    print("Of 1,000 simulated experiments read daily for 60 days, those whose interval ever missed the truth:")
    for title, (daily, base, effect, delay) in cases.items():
        errors = read_daily(1000, 60, daily, base, effect, delay=delay)
        print(f"  {title}: {errors.anytime:.1%} (a fixed-horizon interval: {errors.fixed_horizon:.1%})")


if __name__ == "__main__":
    main()
