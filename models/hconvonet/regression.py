"""A logistic regression on phrases and the profile. On little data it learns more than the network does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from tact.models.hconvonet.hearing import Utterance
from tact.models.hconvonet.network import Batch

if TYPE_CHECKING:
    from tact.models.hconvonet.examples import Examples

PROFILE_VARIANCE = 0.07  # of all its fields together, where the phrases have 1
AGENT_WEIGHT = 0.6  # of an agent's phrase, against the customer's
INVERSE_PENALTIES = (0.5, 1.5, 5.0, 15.0, 50.0)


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
        rarity = np.sqrt(np.log((len(examples.whole) + 1) / (using + 1)) + 1)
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


def _phrases(dialogue: Sequence[Utterance]) -> NDArray[np.int64]:
    return np.concatenate([utterance.phrases for utterance in dialogue])


def _rows(batch: Batch, rarity: NDArray[np.float64]) -> list[tuple[NDArray[np.int64], NDArray[np.float64]]]:
    """For each dialogue, the columns and values of its TF-IDF at unit length, and of its profile."""
    profile_scale = (PROFILE_VARIANCE / max(batch.features.shape[1], 1)) ** 0.5
    rows = []
    for dialogue, features, values in zip(*batch, strict=True):
        phrases, places = np.unique(_phrases(dialogue), return_inverse=True)
        # A later line counts for more: it is nearer the decision.
        by_line = [(i + 3) / 10 * (1 if line.from_customer else AGENT_WEIGHT) for i, line in enumerate(dialogue)]
        counts = np.bincount(places, np.repeat(by_line, [len(line.phrases) for line in dialogue]))
        weights = np.log1p(counts) * rarity[phrases]
        weights /= (weights @ weights) ** 0.5
        rows.append(
            (np.concatenate([phrases, features + len(rarity)]), np.concatenate([weights, values * profile_scale]))
        )
    return rows
