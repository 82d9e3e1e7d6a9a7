"""A logistic regression on phrases and the profile. On little data it learns more than the network does."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from tact.models.hconvonet.hearing import Utterance
from tact.models.hconvonet.network import Batch

if TYPE_CHECKING:
    from tact.models.hconvonet.examples import Examples

PROFILE_VARIANCE = 0.04  # of all its fields together, where the customer's phrases have 1
AGENT_WEIGHT = 0.5  # the length of the agent's vector, where the customer's has 1
INVERSE_PENALTIES = (0.5, 1.5, 5.0, 15.0, 50.0)

Row = tuple[NDArray[np.int64], NDArray[np.float64]]  # columns and their values


@dataclass(frozen=True)
class Regression:
    """`weights` holds one for each phrase, then one for each profile feature, then the intercept."""

    rarity: NDArray[np.float64]
    weights: NDArray[np.float64]

    def logits(self, batch: Batch) -> NDArray[np.float64]:
        return np.array([self.weights[ids] @ values for ids, values in _rows(batch, self.rarity)]) + self.weights[-1]

    @classmethod
    def fit(cls, examples: "Examples", phrases: int, features: int) -> tuple[Self, NDArray[np.float64]]:
        """Fits on every example. Also gives the held-out examples' logits, from a fit that did not see them."""
        from scipy.sparse import csr_matrix
        from sklearn.linear_model import LogisticRegression
        from sklearn.metrics import log_loss

        using = np.bincount(np.concatenate([np.unique(_phrases(heard)) for heard in examples.whole]), minlength=phrases)
        rarity = np.log((len(examples.whole) + 1) / (using + 1)) + 1
        ids, values = zip(*_rows(examples.prefixes, rarity), strict=True)
        starts = np.cumsum([0, *map(len, ids)])
        table = csr_matrix((np.concatenate(values), np.concatenate(ids), starts), (len(ids), phrases + features))
        labels, weights, held = examples.labels, examples.weights, examples.held_out

        def fitted(inverse_penalty: float, rows: NDArray[np.bool_]) -> LogisticRegression:
            return LogisticRegression(C=inverse_penalty, max_iter=300).fit(table[rows], labels[rows], weights[rows])

        trials = {penalty: fitted(penalty, ~held) for penalty in INVERSE_PENALTIES}
        best = min(trials, key=lambda penalty: log_loss(labels[held], trials[penalty].predict_proba(table[held])))
        final = fitted(best, np.ones_like(held))
        return cls(rarity, np.append(final.coef_, final.intercept_)), trials[best].decision_function(table[held])


def _phrases(dialogue: Iterable[Utterance]) -> NDArray[np.int64]:
    return np.concatenate([utterance.phrases for utterance in dialogue])


def _rows(batch: Batch, rarity: NDArray[np.float64]) -> Iterator[Row]:
    """Each side's phrases are scaled alone, so that a talkative agent cannot drown a terse customer."""
    profile_scale = (PROFILE_VARIANCE / max(batch.features.shape[1], 1)) ** 0.5
    for dialogue, features, values in zip(*batch, strict=True):
        parts = [(features + len(rarity), values * profile_scale)]
        for from_customer, length in ((True, 1.0), (False, AGENT_WEIGHT)):
            if lines := {i: line for i, line in enumerate(dialogue) if line.from_customer == from_customer}:
                parts.append(_tf_idf(lines, rarity, length))
        columns, entries = zip(*parts, strict=True)
        yield np.concatenate(columns), np.concatenate(entries)


def _tf_idf(lines: Mapping[int, Utterance], rarity: NDArray[np.float64], length: float) -> Row:
    """`lines` is by place in the dialogue. A later one counts for more: it is nearer the decision."""
    phrases, places = np.unique(_phrases(lines.values()), return_inverse=True)
    lateness = np.repeat([(i + 3) / 10 for i in lines], [len(line.phrases) for line in lines.values()])
    weights = np.log1p(np.bincount(places, lateness)) * rarity[phrases]
    return phrases, weights * (length / (weights @ weights) ** 0.5)
