"""The evidence that a customer will try a product: what is selling, and what they and their like already buy."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from tact.models.ids import Rows
from tact.models.item_item.companions import Companions
from tact.models.item_item.lines import Lines
from tact.models.storage import Arrays

Numbers = NDArray[np.float32]

# For each of `Signals.of`: its group, and the weight that it starts from.
SIGNALS = (
    ("trend", 0.35),  # new buyers of late
    ("trend", 0.35),  # any buyers of late
    ("trend", 1.0),  # how few customers are left to try it
    ("trend", 0.4),  # how little of its sales is regulars coming back
    ("category", 0.25),
    ("category", 0.3),  # products of the same name
    ("taste", 0.8),
    ("taste", 0.35),
    ("neighbours", 0.8),
    ("activity", 0.5),
)
NEW_BUYER_HALF_LIFE, BUYER_HALF_LIFE, INTEREST_HALF_LIFE = 28, 5, 90  # days
PRIOR_BUYERS = 30  # added to every product's, so that chance among rare products makes no pattern
FULL_STRENGTH = 20  # a pattern as strong as the one of this rank counts half
BEST_SELLERS = 3000  # only these have neighbours, which bounds the work of finding them


def interest(repeats: Rows, ages: Rows) -> Numbers:
    """A customer's interest in a product grows with the days on which they bought it, and fades from the last."""
    return (np.log2(1 + repeats) * 0.5 ** (ages / INTEREST_HALF_LIFE)).astype(np.float32)


def best_sellers(trend: Numbers) -> Rows:
    return np.argsort(-trend[0] - trend[1] / 2, kind="stable")[:BEST_SELLERS]


@dataclass(frozen=True)
class Signals:
    """Every array is about products; none is about a customer."""

    trend: Numbers  # [4, products]
    buyers: Numbers
    kinds: Rows  # [2, products]: the category and the name, each 0 where no other product shares it
    kind_shares: Numbers  # [2, kinds]
    patterns: Numbers  # [2, products, rank]: of who has bought what, and of who is interested in what
    neighbours: Companions
    targets: Rows  # the products that are ranked, in order

    @classmethod
    def learn(cls, lines: Lines, kinds: Rows, rank: int, seed: int) -> Self:
        firsts, repeats = lines.pairs()
        pairs, today = lines.where(firsts), lines.days.max()
        since_first, since_last = today - pairs.days, today - lines.days[firsts + repeats - 1]
        interests, customers = interest(repeats, since_last), len(np.unique(pairs.customers))
        new, recent, ever, visits = (
            np.bincount(pairs.products, weights, lines.width)
            for weights in (
                0.5 ** (since_first / NEW_BUYER_HALF_LIFE),
                0.5 ** (since_last / BUYER_HALF_LIFE),
                None,
                repeats,
            )
        )
        saturation = 1 / (1 - ever / (customers + PRIOR_BUYERS))
        trend = np.log([(new + 0.3) / customers, (recent + 0.3) / customers, saturation, (ever + 1) / (visits + 1)])
        buyers, ones = ever.astype(np.float32) + PRIOR_BUYERS, np.ones_like(interests)
        shares = [
            np.bincount(kind[pairs.products], weights, kinds.max() + 1) / weights.sum()
            for kind, weights in zip(kinds, (ones, interests), strict=True)
        ]
        patterns = [_patterns(pairs.matrix(weights), buyers, rank, seed) for weights in (ones, interests)]
        return cls(
            trend=trend.astype(np.float32),
            buyers=buyers,
            kinds=kinds,
            kind_shares=np.array(shares, np.float32),
            patterns=np.array(patterns, order="C"),
            neighbours=Companions.of_buyers(pairs, best_sellers(trend)),
            targets=np.arange(lines.width),
        )

    def among_best_sellers(self) -> Self:
        return replace(self, targets=np.sort(best_sellers(self.trend)))

    @property
    def recent_share(self) -> Numbers:
        """By product: the share of customers who bought it of late."""
        return np.exp(self.trend[1])

    def of(self, lines: Lines, customers: int) -> list[Numbers]:
        """Each signal, as an array that broadcasts to [customers, targets]. Ages count from a customer's last day."""
        firsts, repeats = lines.pairs()
        pairs, last_day = lines.where(firsts), np.zeros(customers, dtype=np.int64)
        np.maximum.at(last_day, lines.customers, lines.days)
        interests = interest(repeats, last_day[pairs.customers] - lines.days[firsts + repeats - 1])
        had = csr_array((interests, (pairs.customers, pairs.products)), (customers, lines.width))
        total, root = had.sum(axis=1)[:, None], np.sqrt(self.buyers[self.targets])
        by_popularity = total * (root / self.buyers.sum()) + 0.02 / root
        balanced = had * (1 / np.sqrt(self.buyers))
        tastes = [
            np.arcsinh(balanced @ patterns @ of_targets / by_popularity)
            for patterns, of_targets in zip(self.patterns, self._target_patterns, strict=True)
        ]
        pull = (had @ self._target_neighbours).tocoo()
        pull.data = np.log1p(pull.data / (20 * by_popularity[pull.coords] * root[pull.col]))
        category = self._leanings(0, pairs, np.ones_like(interests), customers, 1)
        name = self._leanings(1, pairs, interests, customers, 0.5)
        return [*self.trend[:, self.targets], category, name, *tastes, pull.toarray(), np.log1p(total)]

    @cached_property
    def _target_patterns(self) -> Numbers:
        return np.ascontiguousarray(self.patterns[:, self.targets].transpose(0, 2, 1))

    @cached_property
    def _target_neighbours(self) -> csr_array:
        return self.neighbours.table[:, self.targets]

    def _leanings(self, level: int, pairs: Lines, weights: Numbers, customers: int, prior: float) -> Numbers:
        """How much more of each target's kind a customer buys than one who buys as much in all, as a log."""
        kind_of = self.kinds[level]
        shares = self.kind_shares[level, : kind_of.max() + 1]
        bought = np.zeros((customers, len(shares)), dtype=np.float32)
        np.add.at(bought, (pairs.customers, kind_of[pairs.products]), weights)
        leanings = np.log((bought + prior) / (bought.sum(axis=1, keepdims=True) * shares + prior))
        leanings[:, 0] = 0
        return leanings.take(kind_of[self.targets], axis=1)

    def arrays(self) -> Arrays:
        return {f"signals.{name}": getattr(self, name) for name in _ARRAYS} | self.neighbours.arrays("neighbours")

    @classmethod
    def restore(cls, arrays: Arrays) -> Self:
        arrays.setdefault("signals.targets", np.arange(len(arrays["signals.buyers"])))  # older files have none
        own = {name: arrays[f"signals.{name}"] for name in _ARRAYS}
        return cls(**own, neighbours=Companions.restore(arrays, "neighbours"))


_ARRAYS = [field.name for field in fields(Signals) if field.type is not Companions]


def _patterns(matrix: csr_array, buyers: Numbers, rank: int, seed: int) -> Numbers:
    """P such that `P P'` is a ridge regression of the products on one another, cut to its strongest directions."""
    from sklearn.utils.extmath import randomized_svd

    balanced = diags_array((matrix.sum(axis=1) + 10) ** -0.5) @ matrix @ diags_array(buyers**-0.5)
    _, strengths, directions = randomized_svd(balanced, min(rank, *matrix.shape), n_iter=4, random_state=seed)
    power = strengths**2
    ridge = power[min(FULL_STRENGTH, len(power) // 4)] + 1e-6 * power[0]
    return (directions.T * np.sqrt(power / (power + ridge))).astype(np.float32)
