"""Fits the weights in assistant/answers/ranking.py, on the development questions alone.

python -m benchmarks.answer_weights DATA
"""

import sys
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression

from benchmarks.answer_sets import SETS, SHOP, Question
from tact.assistant.answers.ranking import Evidence, Ranker, rivalry
from tact.assistant.encoder import load_encoder
from tact.assistant.settings import load_settings

SHARES = {"ePQA": 2, "HealthCare.gov": 1, "InsQABench": 1, SHOP: 0.5}  # products are what shoppers mostly ask about
CHANCE_SHARES = dict.fromkeys(SETS, 1) | {SHOP: 3}  # as much for short descriptions as for the rest together
FIELDS = ("similarity", *Evidence._fields)
UNBOUNDED = ("bm25", "phrases", "length")

Judged = list[tuple[Question, np.ndarray]]


def gather(questions: list[Question]) -> Judged:
    encoder = load_encoder(load_settings())
    ranker = cache(lambda facts, name: Ranker(facts, name.split("|"), encoder))

    def evidence(question: Question) -> np.ndarray:
        vector, rows = encoder.encode([question.text])[0], list(range(len(question.facts)))
        return ranker(question.facts, question.product).evidence(question.text, vector, rows)

    return [(each, evidence(each)) for each in questions if each.for_development]


def fit_order(sets: dict[str, Judged]) -> np.ndarray:
    """Maximises the softmax probability of the right texts."""
    answerable = {
        name: [(evidence, np.isin(each.facts, list(each.right))) for each, evidence in judged if each.right]
        for name, judged in sets.items()
    }

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = 0.0, np.zeros_like(weights)
        for name, questions in answerable.items():
            for evidence, right in questions:
                scores, share = weights @ evidence, SHARES[name] / len(questions)
                of_all, of_right = logsumexp(scores), logsumexp(scores[right])
                total += share * (of_all - of_right)
                slope += share * evidence @ (np.exp(scores - of_all) - right * np.exp(scores - of_right))
        return total, slope

    return minimize(loss, np.zeros(len(FIELDS)), jac=True, method="L-BFGS-B", tol=1e-5).x


def fit_chance(sets: dict[str, Judged], order: np.ndarray) -> LogisticRegression:
    """Whether the best text is of any help. What grows with a text is left out: it only tells the sets apart."""
    rows, helps, shares = [], [], []
    for name, judged in sets.items():
        for each, evidence in judged:
            scores = order @ evidence
            best = scores.argmax()
            own = evidence[:, best] * [field not in UNBOUNDED for field in FIELDS]
            rows.append([*own, rivalry(scores[best], scores)])
            helps.append(each.facts[best] in each.right | each.helpful)
            shares.append(300 * CHANCE_SHARES[name] / len(judged))
    return LogisticRegression(C=30).fit(rows, helps, shares)


def main() -> None:
    sets = {name: gather(read(Path(sys.argv[1]))) for name, read in SETS.items()}
    order = fit_order(sets)
    chance = fit_chance(sets, order)
    print("ORDER_WEIGHTS =", tuple(order.round(1).tolist()))
    *own, rival = chance.coef_[0].round(1).tolist()
    print(f"CHANCE_WEIGHTS, RIVALRY_WEIGHT, CHANCE_BIAS = {tuple(own)}, {rival}, {chance.intercept_[0]:.1f}")


if __name__ == "__main__":
    main()
