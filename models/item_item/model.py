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
from tact.models.ids import UNKNOWN, IdMap, Rows
from tact.models.item_item.blend import learn_blend
from tact.models.item_item.companions import Companions
from tact.models.item_item.config import ItemItemConfig
from tact.models.item_item.lines import Lines
from tact.models.item_item.messages import RelatedRequest, RelatedResult
from tact.models.item_item.signals import Signals
from tact.models.storage import read_model, write_model

if TYPE_CHECKING:  # scoring needs no Polars
    from tact.models.item_item.data import Sales

KIND, STAGE = "item_item", "Related products"
MIN_CUSTOMERS = 2
CROWD = 50_000  # more customers than this choose among the best sellers alone, or ranking for all would take too long
BLOCK = 128  # customers who share one pass over the products' patterns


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
            if customers > CROWD:
                signals = signals.among_best_sellers()
        progress(STAGE, 3, 3)
        return cls(config, products, companions, signals, weights, allowed)

    def restricted_to(self, product_ids: Iterable[str]) -> Self:
        """The same model, recommending only these products."""
        allowed = np.zeros_like(self.allowed)
        allowed[self.products.rows(product_ids)] = True
        return replace(self, allowed=allowed & self.allowed)

    def score(self, requests: Sequence[RelatedRequest]) -> list[RelatedResult]:
        if self.signals is None:
            return [self._from_table(request) for request in requests]
        known = self.products.__contains__
        blended = [not request.goes_with and any(map(known, request.history.product_ids)) for request in requests]
        answers = self._from_blend(self.signals, list(compress(requests, blended)))
        return [next(answers) if blend else self._from_table(one) for one, blend in zip(requests, blended, strict=True)]

    def _from_blend(self, signals: Signals, requests: Sequence[RelatedRequest]) -> Iterator[RelatedResult]:
        *weights, intercept = self.weights.tolist()
        for first in range(0, len(requests), BLOCK):
            block = requests[first : first + BLOCK]
            evidence = signals.of(Lines.of_histories([one.history for one in block], self.products), len(block))
            start = np.where(self.allowed[signals.targets], np.float32(intercept), -np.inf)
            logits = sum((weight * signal for weight, signal in zip(weights, evidence, strict=True)), start)
            for request, merits in zip(block, logits, strict=True):
                best = _top(merits, request.top + len(request.barred))
                yield RelatedResult(request.choose(self._named(signals.targets[best], sigmoid(merits[best]))))

    def _from_table(self, request: RelatedRequest) -> RelatedResult:
        rows = self.products.rows(request.goes_with or request.history.product_ids)
        known = np.unique(rows[rows != UNKNOWN])
        scores = self.companions.scores(known) if known.size or request.goes_with else self._popularity
        best = _top(np.where(self.allowed & (scores > 0), scores, -np.inf), request.top + len(request.barred))
        return RelatedResult(request.choose(self._named(best, scores[best])), cold=not known.size)

    def _named(self, rows: Rows, scores: NDArray[np.floating[Any]]) -> Iterator[tuple[str, float]]:
        return zip(map(self.products.id, rows.tolist()), scores.tolist(), strict=True)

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
    return candidates[np.argsort(-merits[candidates], kind="stable")[:top]]
