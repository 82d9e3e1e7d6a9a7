"""From a network's logits to probabilities that hold at the natural rate (Platt, 1999)."""

from typing import Self

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

MIN_SLOPE = 0.01  # a noisy validation set may flatten the scores, but never reverse or tie them


def sigmoid(logits: ArrayLike) -> NDArray[np.float64]:
    return np.exp(-np.logaddexp(0.0, -np.asarray(logits, dtype=np.float64)))


class Calibration(msgspec.Struct, frozen=True):
    slope: float = 1.0
    intercept: float = 0.0

    @classmethod
    def fit(cls, logits: ArrayLike, labels: ArrayLike) -> Self:
        """Fit on held-out examples that were drawn at the natural rate."""
        from scipy.optimize import minimize

        scores, positive = np.asarray(logits, dtype=np.float64), np.asarray(labels, dtype=bool)
        # Platt's softened targets keep the slope finite when the classes separate.
        hits, misses = positive.sum(), (~positive).sum()
        targets = np.where(positive, (hits + 1) / (hits + 2), 1 / (misses + 2))

        def loss_and_gradient(line: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
            scaled = line[0] * scores + line[1]
            errors = sigmoid(scaled) - targets
            loss = np.mean(np.logaddexp(0.0, scaled) - targets * scaled)
            return float(loss), np.array([np.mean(errors * scores), np.mean(errors)])

        best = minimize(loss_and_gradient, [1.0, 0.0], jac=True, bounds=[(MIN_SLOPE, None), (None, None)])
        return cls(*map(float, best.x))

    def __call__(self, logits: ArrayLike) -> NDArray[np.float64]:
        return sigmoid(self.slope * np.asarray(logits, dtype=np.float64) + self.intercept)
