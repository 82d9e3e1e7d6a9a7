"""The evidence that a customer will try a product: what is selling, and what they and their like already buy."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from tact.models.item_item.lines import Lines, Rows
from tact.models.storage import Arrays

Numbers = NDArray[np.float32]

GROUPS = ("trend", "trend", "category", "taste", "taste", "activity")  # of each of `Signals.of`
BLOCK = 32  # customers whose signals are worked out together
NEW_BUYER_HALF_LIFE, BUYER_HALF_LIFE, INTEREST_HALF_LIFE = 28, 5, 90  # days
PRIOR_BUYERS = 30  # added to every product's, so that chance among rare products makes no pattern
FULL_STRENGTH = 20  # a pattern as strong as the one of this rank counts half


def interest(repeats: Rows, ages: Rows) -> Numbers:
    """A customer's interest in a product grows with the days on which they bought it, and fades from the last."""
    return (np.log2(1 + repeats) * 0.5 ** (ages / INTEREST_HALF_LIFE)).astype(np.float32)


@dataclass(frozen=True)
class Signals:
    """Every array is about products; none is about a customer."""

    trend: Numbers  # [2, products]: logs of the recent share of customers who first bought it, and who bought it
    buyers: Numbers
    category_of: Rows
    category_shares: Numbers
    patterns: Numbers  # [2, products, rank]: of who has bought what, and of who is interested in what

    @classmethod
    def learn(cls, lines: Lines, category_of: Rows, rank: int, seed: int) -> Self:
        firsts, repeats = lines.pairs()
        pairs, today = lines.where(firsts), lines.days.max()
        since_first, since_last = today - pairs.days, today - lines.days[firsts + repeats - 1]
        fading = [0.5 ** (since_first / NEW_BUYER_HALF_LIFE), 0.5 ** (since_last / BUYER_HALF_LIFE)]
        recent = np.array([np.bincount(pairs.products, weights, lines.width) for weights in fading])
        trend = np.log((recent + 0.3) / len(np.unique(pairs.customers))).astype(np.float32)
        buyers = np.bincount(pairs.products, minlength=lines.width).astype(np.float32) + PRIOR_BUYERS
        interests = interest(repeats, since_last)
        shares = np.bincount(category_of[pairs.products], interests, category_of.max() + 1) / interests.sum()
        matrices = [pairs.matrix(np.ones(len(firsts))), pairs.matrix(interests)]
        patterns = np.array([_patterns(matrix, buyers, rank, seed) for matrix in matrices], order="C")
        return cls(trend, buyers, category_of, shares.astype(np.float32), patterns)

    def of(self, lines: Lines, customers: int) -> list[Numbers]:
        """Each signal, as an array that broadcasts to [customers, products]. Ages count from a customer's last day."""
        firsts, repeats = lines.pairs()
        pairs, last_day = lines.where(firsts), np.zeros(customers, dtype=np.int64)
        np.maximum.at(last_day, lines.customers, lines.days)
        interests = interest(repeats, last_day[pairs.customers] - lines.days[firsts + repeats - 1])
        by_category = np.zeros((customers, len(self.category_shares)), dtype=np.float32)
        np.add.at(by_category, (pairs.customers, self.category_of[pairs.products]), interests)
        total, root = by_category.sum(axis=1, keepdims=True), np.sqrt(self.buyers)
        leaning = np.log((by_category + 1) / (total * self.category_shares + 1))
        had = csr_array((interests / root[pairs.products], (pairs.customers, pairs.products)), (customers, lines.width))
        by_popularity = total * (root / self.buyers.sum()) + 0.02 / root
        tastes = [np.arcsinh(had @ patterns @ patterns.T / by_popularity) for patterns in self.patterns]
        return [*self.trend, leaning.take(self.category_of, axis=1), *tastes, np.log1p(total)]

    def arrays(self) -> Arrays:
        return {f"signals.{name}": array for name, array in vars(self).items()}

    @classmethod
    def restore(cls, arrays: Arrays) -> Self:
        return cls(**{name.split(".")[1]: array for name, array in arrays.items() if name.startswith("signals.")})


def _patterns(matrix: csr_array, buyers: Numbers, rank: int, seed: int) -> Numbers:
    """P such that `P P'` is a ridge regression of the products on one another, cut to its strongest directions."""
    from sklearn.utils.extmath import randomized_svd

    balanced = diags_array((matrix.sum(axis=1) + 10) ** -0.5) @ matrix @ diags_array(buyers**-0.5)
    _, strengths, directions = randomized_svd(balanced, min(rank, *matrix.shape), n_iter=4, random_state=seed)
    power = strengths**2
    ridge = power[min(FULL_STRENGTH, len(power) // 4)] + 1e-6 * power[0]
    return (directions.T * np.sqrt(power / (power + ridge))).astype(np.float32)
