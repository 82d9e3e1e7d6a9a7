"""Item-item recommendations: what goes with a product, and what a customer will try next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import msgspec
import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col

from tact.models.calibration import sigmoid
from tact.models.contract import Progress, silent
from tact.models.errors import require
from tact.models.history import DAY, History, sample_customers
from tact.models.ids import UNKNOWN, IdMap
from tact.models.item_item.blend import learn_blend
from tact.models.item_item.companions import Companions
from tact.models.item_item.config import ItemItemConfig
from tact.models.item_item.data import Sales
from tact.models.item_item.lines import Lines, Rows
from tact.models.item_item.messages import RelatedRequest, RelatedResult
from tact.models.item_item.signals import Signals
from tact.models.storage import read_model, write_model

KIND, STAGE = "item_item", "Related products"
MAX_LINES, MIN_CUSTOMERS = 3_000_000, 2


class _Details(msgspec.Struct):
    config: ItemItemConfig
    products: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class ItemItem:
    """It is sparse and linear algebra, and runs on the CPU whatever the device."""

    config: ItemItemConfig
    products: IdMap
    companions: Companions
    signals: Signals | None  # None for the article's method
    weights: NDArray[np.float64]  # the blend's; or, for the article's method, each product's share of the customers
    allowed: NDArray[np.bool_]

    @classmethod
    def fit(
        cls,
        data: Sales,
        config: ItemItemConfig | None = None,
        *,
        seed: int = 0,
        device: str | None = None,
        progress: Progress = silent,
    ) -> Self:
        config = config or ItemItemConfig()
        progress(STAGE, 0, 3)
        purchases = sample_customers(data.purchases, MAX_LINES)
        customers = purchases["customer_id"].n_unique()
        require("customers with purchases", customers, MIN_CUSTOMERS)
        products = _most_bought(purchases, config)
        lines, allowed = Lines.of(purchases, products), np.arange(products.size) != UNKNOWN
        if config.method == "article":
            buyers = np.bincount(lines.products[lines.pairs()[0]], minlength=products.size)
            companions, signals, weights = Companions.of_customers(lines), None, buyers / customers
        else:
            category_of = _categories(data.products, products)
            companions = Companions.of_trips(lines, category_of)
            progress(STAGE, 1, 3)
            weights = learn_blend(lines, category_of, config, seed)
            progress(STAGE, 2, 3)
            signals = Signals.learn(lines, category_of, config.rank, seed)
        progress(STAGE, 3, 3)
        return cls(config, products, companions, signals, weights, allowed)

    def restricted_to(self, product_ids: Iterable[str]) -> Self:
        """The same model, recommending only these products."""
        allowed = np.zeros_like(self.allowed)
        allowed[self.products.rows(product_ids)] = True
        return replace(self, allowed=allowed & self.allowed)

    def score(self, requests: Sequence[RelatedRequest]) -> list[RelatedResult]:
        return [self._answer(request) for request in requests]

    def _answer(self, request: RelatedRequest) -> RelatedResult:
        rows = self.products.rows(request.goes_with or request.history.product_ids)
        known = np.unique(rows[rows != UNKNOWN])
        if request.goes_with:
            scores = self.companions.scores(known)
        elif self.signals:
            scores = self._chances(self.signals, rows, request.history)
        else:
            scores = self.companions.scores(known) if known.size else self.weights
        qualifies = self.allowed & (scores > 0)
        qualifies[known] = False
        qualifies[self.products.rows(request.exclude)] = False
        best = _top(scores, np.flatnonzero(qualifies), request.top)
        return RelatedResult([(self.products.id(row), float(scores[row])) for row in best], cold=not known.size)

    def _chances(self, signals: Signals, rows: Rows, history: History) -> NDArray[np.float64]:
        days = np.array(history.times, dtype=np.int64) // DAY
        days, rows = np.divmod(np.unique((days * self.products.size + rows)[rows != UNKNOWN]), self.products.size)
        return sigmoid(self.weights[:-1] @ signals.of(rows, days) + self.weights[-1])

    def save(self, folder: Path) -> None:
        arrays = self.companions.arrays() | (self.signals.arrays() if self.signals else {})
        arrays |= {"weights": self.weights, "allowed": self.allowed}
        write_model(folder, KIND, _Details(self.config, self.products.ids), arrays)

    @classmethod
    def load(cls, folder: Path, device: str | None = None) -> Self:
        details, arrays = read_model(folder, KIND, _Details)
        signals = None if details.config.method == "article" else Signals.restore(arrays)
        products, companions = IdMap(details.products), Companions.restore(arrays)
        return cls(details.config, products, companions, signals, arrays["weights"], arrays["allowed"])


def _most_bought(purchases: pl.DataFrame, config: ItemItemConfig) -> IdMap:
    buyers = purchases.group_by("product_id").agg(buyers=col("customer_id").n_unique())
    known = buyers.filter(col("buyers") >= config.min_buyers).sort(-col("buyers").cast(pl.Int64), "product_id")
    require(f"products with {config.min_buyers} or more buyers", known.height, 2)
    return IdMap(known["product_id"].head(config.max_products))


def _categories(listed: pl.DataFrame, products: IdMap) -> Rows:
    """By product. One with no category is a category of its own."""
    categories = IdMap(listed["category"].unique())
    category_of = np.zeros(products.size, dtype=np.int64)
    category_of[products.column(listed["id"])] = categories.column(listed["category"])
    return np.where(category_of == UNKNOWN, categories.size + np.arange(products.size), category_of)


def _top(scores: NDArray[np.float64], candidates: Rows, top: int) -> Rows:
    """Ties go to the lower id."""
    if 0 < top < len(candidates):
        candidates = candidates[scores[candidates] >= np.partition(scores[candidates], -top)[-top]]
    return candidates[np.argsort(-scores[candidates], kind="stable")[: max(top, 0)]]
