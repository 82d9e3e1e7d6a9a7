"""A logistic regression on phrases and the profile. On little data it learns more than the network does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from tact.models.hconvonet.hearing import Utterance
from tact.models.hconvonet.network import Batch

if TYPE_CHECKING:
    from tact.models.hconvonet.examples import Examples

# Lengths of a typical whole conversation's vectors. A longer one is less penalised.
SIDES = {True: 1.0, False: 0.6}  # by whether the customer spoke
PROFILE_LENGTH = 0.16
RARITY_EXPONENT = 1.2
LENGTH_EXPONENT = 0.4  # 1 would make a greeting as much evidence as a whole conversation, and drown the profile
INVERSE_PENALTIES = (1.2, 5.0, 20.0, 80.0)

Row = tuple[NDArray[np.int64], NDArray[np.float64]]  # columns and their values


@dataclass(frozen=True)
class Regression:
    rarity: NDArray[np.float64]  # of each phrase
    scales: NDArray[np.float64]  # of each side
    weights: NDArray[np.float64]  # for each phrase, then for each profile feature, then the intercept

    def logits(self, batch: Batch) -> NDArray[np.float64]:
        return np.array([self.weights[ids] @ values for ids, values in self._rows(batch)]) + self.weights[-1]

    @classmethod
    def fit(cls, examples: "Examples", phrases: int, features: int) -> tuple[Self, NDArray[np.float64]]:
        """Fits on every example. Also gives the held-out examples' logits, from a fit that did not see them."""
        from scipy.sparse import csr_matrix
        from sklearn.linear_model import LogisticRegression
        from sklearn.metrics import log_loss

        unweighted = cls._scaled_to(examples.whole, phrases)
        ids, values = zip(*unweighted._rows(examples.prefixes), strict=True)
        starts = np.cumsum([0, *map(len, ids)])
        table = csr_matrix((np.concatenate(values), np.concatenate(ids), starts), (len(ids), phrases + features))
        del ids, values
        labels, weights, held = examples.labels, examples.weights, examples.held_out

        def fitted(inverse_penalty: float, rows: NDArray[np.bool_]) -> LogisticRegression:
            return LogisticRegression(C=inverse_penalty, max_iter=300).fit(table[rows], labels[rows], weights[rows])

        least, best, logits = np.inf, INVERSE_PENALTIES[0], np.zeros(0)
        for penalty in INVERSE_PENALTIES:
            trial = fitted(penalty, ~held)
            if (loss := log_loss(labels[held], trial.predict_proba(table[held]))) >= least:
                break
            least, best, logits = loss, penalty, trial.decision_function(table[held])
        final = fitted(best, np.ones_like(held))
        return replace(unweighted, weights=np.append(final.coef_, final.intercept_)), logits

    @classmethod
    def _scaled_to(cls, whole: Sequence[Sequence[Utterance]], phrases: int) -> Self:
        used = [np.unique(np.concatenate([line.phrases for line in dialogue])) for dialogue in whole]
        using = np.bincount(np.concatenate(used), minlength=phrases)
        rarity = (np.log((len(whole) + 1) / (using + 1)) + 1) ** RARITY_EXPONENT
        scales = []
        for side, wanted in SIDES.items():
            lengths = [np.linalg.norm(row[1]) for dialogue in whole if (row := _tf_idf(dialogue, side, rarity))]
            scales.append(wanted / np.mean(lengths or 1.0))
        return cls(rarity, np.array(scales), np.zeros(0))

    def _rows(self, batch: Batch) -> Iterator[Row]:
        """Each side's phrases are scaled alone, so that a talkative agent cannot drown a terse customer."""
        profile_scale = PROFILE_LENGTH / max(batch.features.shape[1], 1) ** 0.5
        for dialogue, features, values in zip(*batch, strict=True):
            parts = [(features + len(self.rarity), values * profile_scale)]
            for side, scale in zip(SIDES, self.scales, strict=True):
                if row := _tf_idf(dialogue, side, self.rarity):
                    parts.append((row[0], row[1] * scale))
            columns, entries = zip(*parts, strict=True)
            yield np.concatenate(columns), np.concatenate(entries)


def _tf_idf(dialogue: Sequence[Utterance], from_customer: bool, rarity: NDArray[np.float64]) -> Row | None:
    """One side's phrases, if it spoke. A later line counts for more: it is nearer the decision."""
    lines = {i: line.phrases for i, line in enumerate(dialogue) if line.from_customer == from_customer}
    if not lines:
        return None
    phrases, places = np.unique(np.concatenate(list(lines.values())), return_inverse=True)
    lateness = np.repeat([(i + 3) / 10 for i in lines], list(map(len, lines.values())))
    weights = np.log1p(np.bincount(places, lateness)) * rarity[phrases]
    return phrases, weights / (weights @ weights) ** (LENGTH_EXPONENT / 2)
