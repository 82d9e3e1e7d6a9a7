"""Measures of scores and rankings, as plain functions."""

from collections.abc import Callable, Collection, Sequence
from math import log2

import numpy as np
from numpy.typing import ArrayLike, NDArray


def auc(labels: ArrayLike, scores: ArrayLike) -> float:
    """The chance that a positive outscores a negative, ties counting half. 0.5 when either class is absent."""
    positive = np.asarray(labels, dtype=bool)
    hits, misses = int(positive.sum()), int((~positive).sum())
    if not hits or not misses:
        return 0.5
    _, level, ties = np.unique(np.asarray(scores), return_inverse=True, return_counts=True)
    ranks = (ties.cumsum() - (ties - 1) / 2)[level]
    return float((ranks[positive].sum() - hits * (hits + 1) / 2) / (hits * misses))


def f1(labels: ArrayLike, chosen: ArrayLike) -> float:
    positive, picked = np.asarray(labels, dtype=bool), np.asarray(chosen, dtype=bool)
    return float(2 * (positive & picked).sum() / max(positive.sum() + picked.sum(), 1))


def best_f1_threshold(labels: ArrayLike, scores: ArrayLike) -> float:
    """The threshold at which `scores >= threshold` has the best F1, halfway down to the next lower score."""
    positive = np.asarray(labels, dtype=bool)
    levels, level = np.unique(np.asarray(scores, dtype=np.float64), return_inverse=True)
    hits = np.bincount(level, weights=positive)[::-1].cumsum()[::-1]
    picked = np.bincount(level)[::-1].cumsum()[::-1]
    best = int(np.argmax(hits / (picked + positive.sum())))
    return float((levels[best] + levels[max(best - 1, 0)]) / 2)


def recall_at(ranking: Sequence[str], relevant: Collection[str], k: int) -> float:
    """The share of the relevant items that are in the first `k`."""
    return sum(item in relevant for item in ranking[:k]) / len(relevant)


def ndcg(ranking: Sequence[str], relevant: Collection[str]) -> float:
    """Normalised discounted cumulative gain, with every relevant item worth 1 (Järvelin and Kekäläinen, 2002)."""
    gain = sum(1 / log2(rank + 1) for rank, item in enumerate(ranking, start=1) if item in relevant)
    return gain / sum(1 / log2(rank + 1) for rank in range(1, len(relevant) + 1))


def bootstrap_interval(
    measure: Callable[[NDArray[np.int64]], float], rows: int, resamples: int = 200
) -> tuple[float, float]:
    """The 95% percentile interval of `measure(row numbers)` over resamples of `range(rows)` (Efron, 1979)."""
    random = np.random.default_rng(0)
    low, high = np.quantile([measure(random.integers(rows, size=rows)) for _ in range(resamples)], [0.025, 0.975])
    return float(low), float(high)
