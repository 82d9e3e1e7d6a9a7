"""The simple thing that the item-item model must beat."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from typing import TYPE_CHECKING, Self

from tact.models.item_item.messages import RelatedRequest, RelatedResult

if TYPE_CHECKING:
    from tact.models.item_item.data import Sales

NAME = "popular-in-last-28-days"
DAYS = 28


@dataclass(frozen=True)
class RecentPopularity:
    ranking: list[tuple[str, float]]

    @classmethod
    def fit(cls, data: "Sales") -> Self:
        """Ranks products by their share of the customers of the last 28 days of the records."""
        from polars import col

        recent = data.purchases.filter(col("time") > col("time").max() - timedelta(DAYS))
        buyers = recent.group_by("product_id").agg(share=col("customer_id").n_unique())
        shares = buyers.with_columns(col("share") / recent["customer_id"].n_unique())
        return cls(shares.sort(-col("share"), "product_id").rows())

    def score(self, requests: Sequence[RelatedRequest]) -> list[RelatedResult]:
        return [self._answer(request) for request in requests]

    def _answer(self, request: RelatedRequest) -> RelatedResult:
        barred = {*(request.goes_with or request.history.product_ids), *request.exclude}
        return RelatedResult(list(islice((item for item in self.ranking if item[0] not in barred), request.top)))
