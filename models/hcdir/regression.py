"""A softmax regression on a customer's whole basket, agent and profile. The GRU sees only their latest purchases."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tact.models.profiles import ProfileReader

AGENT = "agent_id"
BASKET_EXPONENT = 0.75  # a bigger basket is more evidence, but not in proportion

Row = tuple[NDArray[np.int64], NDArray[np.float32]]


def with_agent(profile: Mapping[str, str], agent: str | None) -> Mapping[str, str]:
    return {**profile, AGENT: agent} if agent else profile


def rows_of(
    purchases: Sequence[NDArray[np.int64]], profiles: Sequence[Mapping[str, str]], reader: ProfileReader
) -> list[Row]:
    """For each customer, the columns and values of their profile's features and, after those, of their products."""
    rows = []
    for bought, features, values in zip(purchases, *reader.read(profiles), strict=True):
        products, counts = np.unique(bought[bought > 0], return_counts=True)
        amounts = np.log1p(counts, dtype=np.float32)
        amounts /= amounts.sum() ** BASKET_EXPONENT
        rows.append((np.concatenate([features, products + reader.size]), np.concatenate([values, amounts])))
    return rows


@dataclass(frozen=True)
class Regression:
    """`weights` has a row for each column of `rows_of`, and a column for each insurance."""

    weights: NDArray[np.float32]
    biases: NDArray[np.float32]

    def logits(self, rows: Sequence[Row]) -> NDArray[np.float32]:
        return np.array([values @ self.weights[columns] for columns, values in rows]) + self.biases
