"""Item-item recommendations: what goes with a product, and what a customer will try next."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from tact.models.calibration import sigmoid
from tact.models.contract import Progress, silent
from tact.models.errors import require
from tact.models.history import History
from tact.models.ids import UNKNOWN, IdMap
from tact.models.item_item.blend import learn_blend
from tact.models.item_item.companions import Companions
from tact.models.item_item.config import ItemItemConfig
from tact.models.item_item.lines import Lines, Rows
from tact.models.item_item.messages import RelatedRequest, RelatedResult
from tact.models.item_item.signals import BLOCK, Numbers, Signals
from tact.models.storage import read_model, write_model

if TYPE_CHECKING:  # scoring needs no Polars
    from tact.models.item_item.data import Sales

KIND, STAGE = "item_item", "Related products"
MIN_CUSTOMERS = 2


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
        data: "Sales",
        config: ItemItemConfig | None = None,
        *,
        seed: int = 0,
        device: str | None = None,
        progress: Progress = silent,
    ) -> Self:
        config = config or ItemItemConfig()
        progress(STAGE, 0, 3)
        customers = data.purchases["customer_id"].n_unique()
        require("customers with purchases", customers, MIN_CUSTOMERS)
        products = data.most_bought(config.min_buyers, config.max_products)
        lines, allowed = data.lines(products), np.arange(products.size) != UNKNOWN
        if config.method == "article":
            buyers = np.bincount(lines.products[lines.pairs()[0]], minlength=products.size)
            companions, signals, weights = Companions.of_customers(lines), None, buyers / customers
        else:
            kinds = np.array([data.kinds(column, products) for column in ("category", "name")])
            companions = Companions.of_trips(lines, kinds[0])
            progress(STAGE, 1, 3)
            weights = learn_blend(lines, kinds, config, seed)
            progress(STAGE, 2, 3)
            signals = Signals.learn(lines, kinds, config.rank, seed)
        progress(STAGE, 3, 3)
        return cls(config, products, companions, signals, weights, allowed)

    def restricted_to(self, product_ids: Iterable[str]) -> Self:
        """The same model, recommending only these products."""
        allowed = np.zeros_like(self.allowed)
        allowed[self.products.rows(product_ids)] = True
        return replace(self, allowed=allowed & self.allowed)

    def score(self, requests: Sequence[RelatedRequest]) -> list[RelatedResult]:
        signals = self.signals
        known = self.products.__contains__
        blended = [bool(signals and not one.goes_with and any(map(known, one.history.product_ids))) for one in requests]
        logits = self._logits(signals, [one.history for one in compress(requests, blended)]) if signals else iter(())
        return [
            self._answer(one, next(logits) if blend else None) for one, blend in zip(requests, blended, strict=True)
        ]

    def _logits(self, signals: Signals, histories: Sequence[History]) -> Iterator[Numbers]:
        """For each history, the log-odds of each product. A block shares one pass over the products' patterns."""
        *weights, intercept = self.weights.tolist()
        for first in range(0, len(histories), BLOCK):
            block = histories[first : first + BLOCK]
            evidence = signals.of(Lines.of_histories(block, self.products), len(block))
            yield from sum((weight * signal for weight, signal in zip(weights, evidence, strict=True)), intercept)

    def _answer(self, request: RelatedRequest, logits: Numbers | None) -> RelatedResult:
        rows = self.products.rows(request.goes_with or request.history.product_ids)
        known = rows[rows != UNKNOWN]
        if logits is None:
            scores = self.companions.scores(np.unique(known)) if known.size or request.goes_with else self._popularity
            merits = np.where(self.allowed & (scores > 0), scores, -np.inf)
        else:
            merits = np.where(self.allowed, logits, -np.inf)
        merits[known] = merits[self.products.rows(request.exclude)] = -np.inf
        best = _top(merits, request.top)
        values = merits[best] if logits is None else sigmoid(merits[best])
        ranking = zip(map(self.products.id, best.tolist()), values.tolist(), strict=True)
        return RelatedResult(list(ranking), cold=not known.size)

    @property
    def _popularity(self) -> NDArray[np.floating[Any]]:
        return self.signals.recent_share if self.signals else self.weights

    def save(self, folder: Path) -> None:
        arrays = self.companions.arrays("table") | (self.signals.arrays() if self.signals else {})
        arrays |= {"weights": self.weights, "allowed": self.allowed}
        write_model(folder, KIND, _Details(self.config, self.products.ids), arrays)

    @classmethod
    def load(cls, folder: Path, device: str | None = None) -> Self:
        details, arrays = read_model(folder, KIND, _Details)
        signals = None if details.config.method == "article" else Signals.restore(arrays)
        products, companions = IdMap(details.products), Companions.restore(arrays, "table")
        return cls(details.config, products, companions, signals, arrays["weights"], arrays["allowed"])


def _top(merits: NDArray[np.floating[Any]], top: int) -> Rows:
    """The best of those above minus infinity. Ties go to the lower id."""
    least = np.partition(merits, -top)[-top] if 0 < top < len(merits) else -np.inf
    candidates = np.flatnonzero(merits >= max(least, np.finfo(merits.dtype).min))
    return candidates[np.argsort(-merits[candidates], kind="stable")[: max(top, 0)]]
