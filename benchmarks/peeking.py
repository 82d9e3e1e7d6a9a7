"""Reads simulated experiments every day: how often does the report name a false winner, or miss the true effect?

python -m benchmarks.peeking
"""

from typing import NamedTuple

import numpy as np

from tact.assistant.experiments.report import judge
from tact.assistant.experiments.results import Effect
from tact.assistant.experiments.statistics import difference

FIXED_HORIZON = 1.96
OPT_OUTS = 0.03  # in both arms. The guard can decide a verdict, so it is a second way to be wrong


class Shares(NamedTuple):
    """Of the experiments, those of which it was true on at least one day."""

    verdict: float  # other than "too early"
    missed: float  # the interval left out the true effect
    missed_at_fixed_horizon: float


def read_daily(experiments: int, days: int, daily: int, base: float, effect: float, delay: int = 0) -> Shares:
    """`daily` customers join each day. An outcome shows up to `delay` days late, as a purchase does."""
    random, size, counts = np.random.default_rng(0), days * daily, np.zeros(3)
    joined, phase = np.arange(size) // daily, np.zeros(size, dtype=np.int64)
    for _ in range(experiments):
        treated, habit = random.random(size) < 0.5, random.random(size)
        acts, opts_out = random.random(size) < 2 * habit * base + effect * treated, random.random(size) < OPT_OUTS
        shows = joined + random.integers(delay + 1, size=size)
        ever = np.zeros(3, dtype=bool)
        for day in range(days):
            so_far = slice((day + 1) * daily)
            goal, guard = (
                difference(outcome[so_far].astype(float), treated[so_far], phase[so_far], [habit[so_far]])
                for outcome in (acts & (shows <= day), opts_out)
            )
            if goal and guard:
                gain, annoyance = (Effect(each.estimate, *each.interval()) for each in (goal, guard))
                ever |= (
                    judge(gain, annoyance) != "too early",
                    not gain.low <= effect <= gain.high,
                    abs(goal.estimate - effect) > FIXED_HORIZON * goal.standard_error,
                )
        counts += ever
    return Shares(*counts / experiments)


def main() -> None:
    cases = {
        "equal arms at 10%, 100 customers a day": (100, 0.10, 0.0, 0),
        "equal arms at 1%, 100 a day": (100, 0.01, 0.0, 0),
        "equal arms at 30%, 10 a day": (10, 0.30, 0.0, 0),
        "equal arms at 10%, 100 a day, outcomes up to 28 days late": (100, 0.10, 0.0, 28),
        "10% against 12%, 575 a day": (575, 0.10, 0.02, 0),
    }
    print("Of 1,000 simulated experiments read daily for 28 days, those that on any day")
    print("gave a verdict / missed the true effect / would have missed it with a fixed-horizon interval:")
    for title, case in cases.items():
        print(f"  {title}:", " / ".join(map("{:.1%}".format, read_daily(1000, 28, *case))), flush=True)


if __name__ == "__main__":
    main()
