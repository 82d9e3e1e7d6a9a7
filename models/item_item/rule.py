"""The simple thing that the item-item model must beat."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, Self

from tact.models.item_item.messages import RelatedRequest, RelatedResult

if TYPE_CHECKING:
    import polars as pl

NAME = "popular-in-last-28-days"
DAYS = 28


@dataclass(frozen=True)
class RecentPopularity:
    ranking: list[tuple[str, float]]

    @classmethod
    def fit(cls, purchases: "pl.DataFrame") -> Self:
        """Ranks products by their share of the customers of the last 28 days of the records."""
        from polars import col

        recent = purchases.filter(col("time") > col("time").max() - timedelta(DAYS))
        buyers = recent.group_by("product_id").agg(share=col("customer_id").n_unique())
        shares = buyers.with_columns(col("share") / recent["customer_id"].n_unique())
        return cls(shares.sort(-col("share"), "product_id").rows())

    def restricted_to(self, product_ids: Collection[str]) -> Self:
        return type(self)([item for item in self.ranking if item[0] in product_ids])

    def score(self, requests: Sequence[RelatedRequest]) -> list[RelatedResult]:
        return [RelatedResult(request.choose(self.ranking)) for request in requests]
