"""A softmax regression on a customer's whole basket, agent and profile. The GRU sees only their latest purchases."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tact.models.profiles import ProfileReader

AGENT = "agent_id"
BASKET_EXPONENT = 0.65  # a bigger basket is more evidence, but not in proportion

Row = tuple[NDArray[np.int64], NDArray[np.float32]]


def with_agent(profile: Mapping[str, str], agent: str | None) -> Mapping[str, str]:
    return {**profile, AGENT: agent} if agent else profile


def rows_of(
    purchases: Sequence[NDArray[np.int64]],
    profiles: Sequence[Mapping[str, str]],
    reader: ProfileReader,
    echoes: NDArray[np.int32],
) -> list[Row]:
    """For each customer, the columns and values of their profile's features, their products, and then their echoes.

    An echo is a word that a product shares with some insurance, such as "dog". See `Texts.echoes`.
    """
    rows = []
    for bought, features, values in zip(purchases, *reader.read(profiles), strict=True):
        products, counts = np.unique(bought[bought > 0], return_counts=True)
        amounts = np.log1p(counts, dtype=np.float32)
        amounts /= amounts.sum() ** BASKET_EXPONENT
        loudness = np.bincount(echoes[products].ravel(), amounts.repeat(echoes.shape[1]))[1:]
        (words,) = loudness.nonzero()
        columns = np.concatenate([features, products + reader.size, words + (reader.size + len(echoes))])
        # The tenth product for dogs says less than the first.
        rows.append((columns, np.concatenate([values, amounts, np.sqrt(loudness[words], dtype=np.float32)])))
    return rows


@dataclass(frozen=True)
class Regression:
    """`weights` has a row for each column of `rows_of`, and a column for each insurance."""

    weights: NDArray[np.float32]
    biases: NDArray[np.float32]
    echoes: NDArray[np.int32]

    def logits(self, rows: Sequence[Row]) -> NDArray[np.float32]:
        return np.array([values @ self.weights[columns] for columns, values in rows]) + self.biases
