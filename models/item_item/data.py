"""What the item-item model learns from."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from polars import col

from tact.models.errors import require
from tact.models.history import records_end
from tact.models.ids import UNKNOWN, IdMap, Rows
from tact.models.item_item.lines import Lines


@dataclass(frozen=True)
class Sales:
    purchases: pl.DataFrame
    """customer_id, product_id, time (a Datetime). One customer's purchases on one day are a trip."""
    products: pl.DataFrame
    """id, category and, if there is one, name."""

    def most_bought(self, min_buyers: int, most: int) -> IdMap:
        counted = self.purchases.group_by("product_id").agg(buyers=col("customer_id").n_unique())
        known = counted.filter(col("buyers") >= min_buyers).sort("buyers", "product_id", descending=[True, False])
        require(f"products with {min_buyers} or more buyers", known.height, 2)
        return IdMap(known["product_id"].head(most))

    def lines(self, known: IdMap) -> Lines:
        lines = self.purchases.select(
            customer=col("customer_id").rank("dense").cast(pl.Int64) - 1,
            product=known.column(self.purchases["product_id"]),
            day=col("time").clip(upper_bound=records_end(self.purchases)).dt.epoch("d").cast(pl.Int64),
        )
        customers, bought, days = lines.filter(col("product") != UNKNOWN).unique().sort(pl.all()).to_numpy().T
        return Lines(customers, bought, days, known.size)

    def kinds(self, column: str, known: IdMap) -> Rows:
        """By product, a number for its value in the column. It is 0 if no other known product has that value."""
        kind_of = np.zeros(known.size, dtype=np.int64)
        if column in self.products.columns:
            shared = self.products.filter(col("id").is_in(known.ids)).filter(col(column).is_duplicated())
            kind_of[known.column(shared["id"])] = IdMap(shared[column].unique()).column(shared[column])
        return kind_of
