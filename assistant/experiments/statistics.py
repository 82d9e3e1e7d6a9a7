"""Differences between arms, with intervals that stay valid however often they are read.

The interval is the asymptotic confidence sequence of Waudby-Smith, Arbour, Sinha, Kennedy and Ramdas, "Time-uniform
central limit theory and asymptotic confidence sequences": the usual one, with a multiplier that grows with n.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special  # scipy.stats wraps the same functions, but takes a second to import

Numbers = NDArray[np.float64]

ALPHA = 0.05
POWER = 0.8
TIGHTEST_AT = 2000  # customers in two arms. It must not depend on the data, and matters little within 10 times
FEWEST = 30  # customers in each arm, below which the normal approximation is not trusted
MISMATCH_P = 0.001
FEWEST_EXPECTED = 5  # in each arm, for a chi-squared test


class Difference(NamedTuple):
    estimate: float
    standard_error: float
    customers: int

    def interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        reach = self.standard_error * multiplier(self.customers, alpha)
        return self.estimate - reach, self.estimate + reach


def multiplier(customers: float, alpha: float = ALPHA) -> float:
    """Standard errors on each side of the estimate, where a test that is read once would use 1.96."""
    log_odds = -2 * math.log(alpha)
    mixed = customers * (log_odds + math.log(log_odds + 1)) / TIGHTEST_AT
    return math.sqrt((1 + 1 / mixed) * (math.log(1 + mixed) + log_odds))


def difference(
    outcome: Numbers, treated: NDArray[np.bool_], phase: NDArray[np.int64], before: Sequence[Numbers] = ()
) -> Difference | None:
    """The treated customers' mean less the others', or None while either side has too few to compare.

    It is a regression with a robust standard error, written out because a report fits dozens, and importing
    statsmodels takes longer than they do.

    Customers are compared only with those enrolled under the same weights (`phase`), and what was known `before`
    the experiment takes out the variance that it explains (CUPED).
    """
    sizes = np.bincount(phase * 2 + treated, minlength=2 * (int(phase.max(initial=0)) + 1)).reshape(-1, 2)
    fewer, more = sorted(sizes[sizes.all(axis=1)].sum(axis=0))  # from the phases that enrolled both arms
    if fewer < FEWEST:
        return None

    def within_phase(values: Numbers) -> Numbers:
        return values - (np.bincount(phase, values) / np.maximum(sizes.sum(axis=1), 1))[phase]

    design = np.column_stack([within_phase(column) for column in (treated.astype(np.float64), *before)])
    bread, centred = np.linalg.pinv(design.T @ design), within_phase(outcome)
    coefficients = bread @ (design.T @ centred)
    influence = (design @ bread[0]) * (centred - design @ coefficients)
    variance = influence @ influence * len(outcome) / max(len(outcome) - design.shape[1] - len(sizes), 1)
    # An outcome too rare to have been seen has no variance yet. Allow for one more such customer in each arm.
    unseen = max(outcome.max(), 1) ** 2 * (1 / fewer**2 + 1 / more**2)
    return Difference(float(coefficients[0]), math.sqrt(variance + unseen), int(fewer + more))


def customers_to_show(effect: float, variance: float, alpha: float = ALPHA, power: float = POWER) -> int:
    """Customers in two arms at which the interval leaves out zero, if n of them give a variance of `variance` / n."""
    customers = float(TIGHTEST_AT)
    for _ in range(50):  # the multiplier moves so slowly with n that this settles in a few rounds
        customers = variance * ((multiplier(customers, alpha) + special.ndtri(power)) / effect) ** 2
    return math.ceil(customers)


def sample_ratio_p(counts: NDArray[np.int64], shares: Numbers) -> float | None:
    """The chance of a split this far from the weights. Both have a row for each phase and a column for each arm."""
    seen, expected = counts.sum(axis=0), counts.sum(axis=1) @ shares
    seen, expected = seen[expected > 0], expected[expected > 0]
    if len(expected) < 2 or expected.min() < FEWEST_EXPECTED:
        return None
    return float(special.chdtrc(len(expected) - 1, ((seen - expected) ** 2 / expected).sum()))
