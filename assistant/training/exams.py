"""Held-out cases, and how a model's answers to them are marked."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tact.assistant.registry.cards import Chart, Comparison, Estimate, Verdict
from tact.models import metrics
from tact.models.ids import Rows

NEW = "new model"
SHARES_PROMPTED = (0.05, *np.linspace(0.1, 1, 10))
CALIBRATION_BINS, SMALLEST_BIN = 10, 20

Measure = Callable[[Rows], float]
Answers = Sequence[Any]


@dataclass(frozen=True)
class Rival:
    name: str
    answers: Answers
    unseen: NDArray[np.bool_] | None = None  # the cases that it has not learnt from; None is all


@dataclass(frozen=True)
class Exam(ABC):
    cases: pl.DataFrame  # customer_id, time, and `truth`
    requests: Sequence[Any]  # one for each case
    description: str

    @property
    @abstractmethod
    def measure_name(self) -> str: ...

    @abstractmethod
    def measure(self, answers: Answers) -> Measure:
        """The answers' figure over any choice of cases. Higher is better."""

    @abstractmethod
    def charts(self, answers: Mapping[str, Answers]) -> list[Chart]: ...

    def threshold(self, answers: Answers) -> float:
        return 0.0

    def verdict(self, answers: Answers, rivals: Sequence[Rival]) -> Verdict:
        own, every = self.measure(answers), np.arange(self.cases.height)
        comparisons = []
        for rival in rivals:
            rows = every if rival.unseen is None else every[rival.unseen]
            if len(rows):
                other = self.measure(rival.answers)
                comparisons.append(Comparison(rival.name, other(rows), self._estimate(_lead(own, other), rows)))
        fair = {rival.name: rival.answers for rival in rivals if rival.unseen is None or rival.unseen.all()}
        charts = self.charts({NEW: answers} | fair)
        return Verdict(self.measure_name, self._estimate(own, every), len(every), self.description, comparisons, charts)

    def _estimate(self, measure: Measure, rows: Rows) -> Estimate:
        """Resamples whole customers, since one customer's cases are not independent."""
        customers, owner = np.unique(self.cases["customer_id"].to_numpy()[rows], return_inverse=True)

        def resampled(drawn: Rows) -> float:
            return measure(np.repeat(rows, np.bincount(drawn, minlength=len(customers))[owner]))

        return Estimate(measure(rows), *metrics.bootstrap_interval(resampled, len(customers)))


@dataclass(frozen=True)
class YesNoExam(Exam):
    """`truth` says whether it happened, and each answer has a `probability`."""

    lift: bool = False  # whether an offer must be clearly likelier than average to be worth making

    @property
    def measure_name(self) -> str:
        return "AUC"

    def measure(self, answers: Answers) -> Measure:
        labels, scores = self._labels, _probabilities(answers)
        return lambda rows: metrics.auc(labels[rows], scores[rows])

    def threshold(self, answers: Answers) -> float:
        """Half the best F1, which is the best threshold for calibrated probabilities (Lipton et al., 2014).

        Unlike the best cut of one trial's scores, it is steady on little data and holds for the refitted model.
        """
        labels, scores = self._labels, _probabilities(answers)
        best = metrics.f1(labels, scores >= metrics.best_f1_threshold(labels, scores)) / 2
        rate = float(scores.mean())
        return max(best, min(2 * rate, rate + (1 - rate) / 5) if self.lift else min(rate, 0.5))

    def charts(self, answers: Mapping[str, Answers]) -> list[Chart]:
        scores = {name: _probabilities(given) for name, given in answers.items()}
        precision = {name: precision_by_share(self._labels, given) for name, given in scores.items()}
        calibration = {NEW: calibration_points(self._labels, scores[NEW])}
        return [
            Chart("Precision against share prompted", "Share prompted", "Of those, share who bought", precision),
            Chart("Calibration", "Predicted", "Observed", calibration, diagonal=True),
        ]

    @property
    def _labels(self) -> NDArray[np.bool_]:
        return self.cases["truth"].to_numpy()


@dataclass(frozen=True)
class RankingExam(Exam):
    """`truth` lists what the customer went on to take, and each answer has a `ranking`."""

    depth: int = 20
    by_ndcg: bool = False

    @property
    def measure_name(self) -> str:
        return "NDCG" if self.by_ndcg else f"Recall@{self.depth}"

    def measure(self, answers: Answers) -> Measure:
        if self.by_ndcg:
            marks = np.array([metrics.ndcg(*pair) for pair in self._pairs(answers)])
        else:
            marks = np.array([metrics.recall_at(*pair, self.depth) for pair in self._pairs(answers)])
        return lambda rows: float(marks[rows].mean())

    def charts(self, answers: Mapping[str, Answers]) -> list[Chart]:
        series = {}
        for name, given in answers.items():
            pairs = self._pairs(given)
            ranks = range(1, min(self.depth, max(len(ranking) for ranking, _ in pairs)) + 1)
            series[name] = [(float(k), float(np.mean([metrics.recall_at(*pair, k) for pair in pairs]))) for k in ranks]
        return [Chart("Recall by rank", "Items shown", "Recall", series, percent="y")]

    def _pairs(self, answers: Answers) -> list[tuple[list[str], set[str]]]:
        truths = self.cases["truth"].to_list()
        return [([item for item, _ in one.ranking], set(truth)) for one, truth in zip(answers, truths, strict=True)]


def precision_by_share(labels: NDArray[np.bool_], scores: NDArray[np.float64]) -> list[tuple[float, float]]:
    """Cases with equal scores share their hits, so that the order of ties cannot flatter a rule."""
    _, level, sizes = np.unique(-scores, return_inverse=True, return_counts=True)
    prompted, hits = np.r_[0, sizes.cumsum()], np.r_[0, np.bincount(level, weights=labels).cumsum()]
    counts = {float(share): share * len(labels) for share in SHARES_PROMPTED}
    return [(share, float(np.interp(count, prompted, hits) / count)) for share, count in counts.items()]


def calibration_points(labels: NDArray[np.bool_], scores: NDArray[np.float64]) -> list[tuple[float, float]]:
    bins = np.array_split(np.argsort(scores), max(1, min(CALIBRATION_BINS, len(scores) // SMALLEST_BIN)))
    return [(float(scores[rows].mean()), float(labels[rows].mean())) for rows in bins]


def _probabilities(answers: Answers) -> NDArray[np.float64]:
    return np.array([answer.probability for answer in answers], dtype=np.float64)


def _lead(own: Measure, other: Measure) -> Measure:
    return lambda rows: own(rows) - other(rows)
