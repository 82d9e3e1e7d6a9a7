"""Fits the regression.

A product's weights are its own plus its words', so one that few policyholders bought, or none, borrows from those
described like it. An echo's are its own, plus one learnt bonus towards every insurance that has that word.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax

from tact.models.contract import Progress
from tact.models.hcdir.overlap import Overlap
from tact.models.hcdir.regression import Regression, Row
from tact.models.hcdir.texts import Texts

PENALTIES = (6.0, 2.0, 0.7, 0.25, 0.08, 0.025)
MAX_ITERATIONS = 40
MOST_BASKETS = 10_000  # choose and scale the features; spelt out in words, all of a big shop's would fill memory
MIN_BUYERS = 3  # a product or word with fewer gets no weights of its own
# How much of the customers' variance each group of features is given, which is how lightly it is penalised.
PRODUCTS, WORDS, ECHOES, PROFILE = 1.0, 0.3, 1.0, 0.3
LIKENESS = 0.1  # the deviation of the bonus's feature

Matrix = NDArray[np.float32]


def fit_regression(
    rows: Sequence[Row],
    overlap: Overlap,
    texts: Texts,
    profile_features: int,
    blend: Callable[[Matrix], Matrix],
    progress: Progress,
) -> tuple[Regression, Matrix]:
    """Fits on every customer. Also gives the held-out customers' logits, from a fit that did not see them.

    `blend` mixes the network's logits into those, so that the penalty chosen is the one that suits the whole model.
    """
    columns, values = zip(*rows, strict=True)
    shape = (len(rows), profile_features + overlap.products.size + len(texts.shared_words))
    customers = sparse.csr_array(
        (np.concatenate(values), np.concatenate(columns), np.cumsum([0, *map(len, values)])), shape
    )
    problem = _Problem(customers, texts, profile_features)
    targets, held = overlap.targets, overlap.held_out

    trials: list[tuple[float, float, NDArray[np.float64], Matrix]] = []
    parameters = np.zeros(problem.size)
    for penalty in PENALTIES:
        progress("regression", len(trials), len(PENALTIES))
        parameters = problem.solve(customers[~held], targets[~held], penalty, parameters)
        regression = problem.regression(parameters)
        logits = blend(customers[held] @ regression.weights + regression.biases)
        trials.append((-np.sum(targets[held] * log_softmax(logits, 1)), penalty, parameters, logits))
        if trials[-1][0] > min(trial[0] for trial in trials):
            break
    _, penalty, parameters, logits = min(trials, key=lambda trial: trial[0])
    regression = problem.regression(problem.solve(customers, targets, penalty, parameters))
    progress("regression", len(PENALTIES), len(PENALTIES))
    return regression, logits


class _Problem:
    """Parameters are the likeness bonus, the biases, and then a row for each column of `design`."""

    def __init__(self, customers: sparse.csr_array, texts: Texts, profile_features: int) -> None:
        first_echo = profile_features + texts.products.shape[0]
        sample = customers[:: math.ceil(customers.shape[0] / MOST_BASKETS)]
        baskets, echoes = sample[:, profile_features:first_echo], sample[:, first_echo:]
        word_rarity = _rarity(texts.products)
        echo_rarity = _diagonal(word_rarity[texts.shared_words])
        by_feature = _scaled(customers[:, :profile_features], _diagonal(np.ones(profile_features)), PROFILE)
        own = _scaled(baskets, _diagonal(_rarity(baskets)), PRODUCTS)
        borrowed = _scaled(baskets, texts.products @ _diagonal(word_rarity), WORDS)
        blocks = [by_feature, sparse.hstack([own, borrowed]), _scaled(echoes, echo_rarity, ECHOES)]
        self.design = sparse.block_diag(blocks, format="csr", dtype=np.float32)

        insurance = texts.insurance[:, texts.shared_words] @ echo_rarity
        likeness = (echo_rarity @ insurance.T).toarray() / np.sqrt(insurance.power(2).sum(1)).clip(1e-6)
        likeness -= likeness.mean(1, keepdims=True)
        likeness *= LIKENESS / ((echoes @ likeness).std(0).mean() or 1)
        self.likeness = np.pad(likeness, ((first_echo, 0), (0, 0))).astype(np.float32)
        self.outputs, self.echoes = likeness.shape[1], texts.echoes
        self.size = 1 + self.outputs * (1 + self.design.shape[1])

    def regression(self, parameters: NDArray[np.float64]) -> Regression:
        table = parameters[1:].reshape(-1, self.outputs).astype(np.float32)
        return Regression(self.design @ table[1:] + float(parameters[0]) * self.likeness, table[0], self.echoes)

    def solve(
        self, customers: sparse.csr_array, targets: Matrix, penalty: float, start: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        penalties = np.full(self.size, penalty)
        penalties[0] *= LIKENESS**2  # its feature was shrunk only to help the solver
        penalties[1 : 1 + self.outputs] = 0.1  # only enough to keep the bias of an insurance that nobody took finite

        def loss_and_gradient(parameters: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
            regression = self.regression(parameters)
            chances = log_softmax(customers @ regression.weights + regression.biases, 1)
            errors = np.exp(chances) * targets.sum(1, keepdims=True) - targets
            by_row = customers.T @ errors
            gradient = np.concatenate(
                [[np.vdot(by_row, self.likeness)], errors.sum(0), (self.design.T @ by_row).ravel()]
            )
            shrinking = penalties * parameters
            loss = np.vdot(shrinking, parameters) / 2 - np.sum(targets * chances, dtype=np.float64)
            return float(loss), gradient + shrinking

        options = {"maxiter": MAX_ITERATIONS, "maxcor": 5, "ftol": 1e-5}
        return minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options=options).x


def _diagonal(values: NDArray[np.float64]) -> sparse.csr_array:
    return sparse.diags_array(values, format="csr")


def _rarity(table: sparse.csr_array) -> NDArray[np.float64]:
    """Each column's inverse document frequency."""
    return np.log((table.shape[0] + 1) / ((table != 0).sum(0) + 1)) + 1


def _scaled(customers: sparse.csr_array, group: sparse.csr_array, variance: float) -> sparse.csr_array:
    """The group's columns that enough customers have, scaled so that their variances sum to `variance`."""
    features = customers @ group
    common = (features != 0).sum(0) >= MIN_BUYERS
    total = (features.power(2).mean(0) - features.mean(0) ** 2)[common].sum()
    return group[:, common] * (np.sqrt(variance / total) if total > 1e-9 else 0)
