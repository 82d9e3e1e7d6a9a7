"""Related products on The Complete Journey: which products will a household buy for the first time in 28 days?

python -m benchmarks.related [--validation]
"""

import time
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import polars as pl
import typer
from implicit.cpu.als import AlternatingLeastSquares
from numpy.typing import NDArray
from polars import col
from scipy.sparse import csr_matrix

from benchmarks.journey import day, read_journey
from tact.models.history import histories
from tact.models.ids import UNKNOWN, IdMap
from tact.models.item_item.config import ItemItemConfig
from tact.models.item_item.data import Sales
from tact.models.item_item.messages import RelatedRequest
from tact.models.item_item.model import ItemItem
from tact.models.item_item.rule import RecentPopularity
from tact.models.metrics import recall_at

VALIDATION, TEST, HORIZON, MIN_BUYERS, TOP = 309, 337, 28, 20, 20
SIGNALS = ItemItemConfig().signals

Rankings = Sequence[Sequence[str]]


class Bench:
    def __init__(self, first_day: int) -> None:
        purchases, products = read_journey()
        past = purchases.filter(col("time") < day(first_day))
        common = past.filter(col("customer_id").n_unique().over("product_id") >= MIN_BUYERS)
        self.whole, self.sales = Sales(past, products), Sales(common, products)
        self.products, self.customers = (IdMap(common[ids].unique()) for ids in ("product_id", "customer_id"))
        following = purchases.filter(col("time").is_between(day(first_day), day(first_day + HORIZON), "left"))
        new = following.join(common, "product_id", "semi").join(past, ["customer_id", "product_id"], "anti")
        tried = new.join(common, "customer_id", "semi").group_by("customer_id").agg(col("product_id").unique())
        self.truth = dict(sorted(tried.rows()))

    def requests(self, sales: Sales) -> list[RelatedRequest]:
        known = dict(histories(sales.purchases))
        return [RelatedRequest(history=known[customer], top=TOP) for customer in self.truth]

    def matrix(self, purchases: pl.DataFrame) -> NDArray[np.float32]:
        bought = np.zeros((self.customers.size, self.products.size), dtype=np.float32)
        bought[self.customers.column(purchases["customer_id"]), self.products.column(purchases["product_id"])] = 1
        return bought

    def ranked(self, scores: NDArray[np.float32]) -> Rankings:
        scores = np.where(self.matrix(self.sales.purchases), -np.inf, scores)[self.customers.rows(self.truth)]
        scores[:, UNKNOWN] = -np.inf
        return [[self.products.id(row) for row in best] for best in np.argpartition(-scores, TOP)[:, :TOP]]

    def recalls(self, rankings: Rankings) -> NDArray[np.float64]:
        return np.array(
            [recall_at(ranking, new, TOP) for ranking, new in zip(rankings, self.truth.values(), strict=True)]
        )


def _ids(model: ItemItem | RecentPopularity, requests: Sequence[RelatedRequest]) -> Rankings:
    return [[product for product, _ in result.ranking] for result in model.score(requests)]


def popularity(bench: Bench, seed: int) -> Rankings:
    return _ids(RecentPopularity.fit(bench.sales.purchases), bench.requests(bench.sales))


def als(bench: Bench, seed: int) -> Rankings:
    model = AlternatingLeastSquares(factors=64, regularization=60, alpha=3, iterations=10, random_state=seed)
    model.fit(csr_matrix(bench.matrix(bench.sales.purchases)), show_progress=False)
    return bench.ranked(model.user_factors @ model.item_factors.T)


def ease_times_trend(bench: Bench, seed: int, ridge: float = 3000) -> Rankings:
    """Steck (2019), solved through the customers, who are fewer than the products."""
    purchases = bench.sales.purchases
    bought = bench.matrix(purchases)
    solved = np.linalg.solve(bought @ bought.T + ridge * np.eye(len(bought), dtype=np.float32), bought)
    ease = bought - ridge * solved / (1 - (bought * solved).sum(axis=0))
    recent = bench.matrix(purchases.filter(col("time") > col("time").max() - pl.duration(days=HORIZON)))
    return bench.ranked(ease * np.sqrt((recent.sum(axis=0) + 1) / (bought.sum(axis=0) + 5)))


def item_item(config: ItemItemConfig, bench: Bench, seed: int, *, whole: bool = False) -> Rankings:
    sales = bench.whole if whole else bench.sales
    return _ids(ItemItem.fit(sales, config, seed=seed).restricted_to(bench.products.ids), bench.requests(sales))


METHODS: dict[str, tuple[Callable[[Bench, int], Rankings], bool]] = {  # and whether it is run for every seed
    "Popularity in the last 28 days": (popularity, False),
    "The article's formula": (partial(item_item, ItemItemConfig.paper()), False),
    "ALS": (als, False),
    "EASE times trend": (ease_times_trend, False),
    "Default": (partial(item_item, ItemItemConfig()), True),
    "Default, fitted on rare products too": (partial(item_item, ItemItemConfig(), whole=True), False),
} | {
    f"Default, no {signal}": (partial(item_item, ItemItemConfig(signals=tuple({*SIGNALS} - {signal}))), False)
    for signal in SIGNALS
}


def main(only: list[str] | None = None, validation: bool = False, seeds: int = 2) -> None:
    """With --validation, the test days are left unseen, and the 28 days before them are predicted instead."""
    bench = Bench(VALIDATION if validation else TEST)
    print(f"{len(bench.truth):,} households, {len(bench.products.ids):,} products\n")
    print("| Method | Recall@20 | Standard error | CPU s a run |\n|---|---|---|---|")
    for name in only or METHODS:
        (method, repeated), start = METHODS[name], time.process_time()
        runs = np.array([bench.recalls(method(bench, seed)) for seed in range(seeds if repeated else 1)])
        spread = f" ± {runs.mean(axis=1).std(ddof=1):.4f}" if len(runs) > 1 else ""
        error, cost = runs.mean(axis=0).std() / runs.shape[1] ** 0.5, (time.process_time() - start) / len(runs)
        print(f"| {name} | {runs.mean():.4f}{spread} | {error:.4f} | {cost:.0f} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
