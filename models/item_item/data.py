"""What the item-item model learns from."""

from dataclasses import dataclass

import polars as pl


@dataclass(frozen=True)
class Sales:
    purchases: pl.DataFrame
    """customer_id, product_id, time (a Datetime). One customer's purchases on one day are a trip."""
    products: pl.DataFrame
    """id, category and, if there is one, name."""
