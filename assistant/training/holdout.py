"""Which rows are held out: the newest, and where times tie, those of some customers."""

import polars as pl
from polars import col

from tact.assistant.registry.cards import Boundary
from tact.models.ids import stable_hash
from tact.models.splits import split_by_time

SHARE = 0.2
LOTS = 4096
BY_CUSTOMER = Boundary(None, round(LOTS * (1 - SHARE)))


def lot(customer_id: str) -> int:
    """Orders customers as `split_by_time` does, but too coarsely to point at one of them."""
    return stable_hash(customer_id) * LOTS // 2**64


def find_boundary(rows: pl.DataFrame, share: float = SHARE) -> Boundary:
    """`rows` has `customer_id` and `time`, and is not empty."""
    _, late = split_by_time(rows, share)
    first = late.filter(col("time") == col("time").min())
    return Boundary(first["time"][0], min(map(lot, first["customer_id"].unique())))


def held_out(rows: pl.DataFrame, boundary: Boundary, time: str = "time") -> pl.Series:
    """Whether each row lies beyond the boundary."""
    tied, later = (pl.lit(True), pl.lit(False))
    if boundary.time is not None:
        tied, later = col(time) == boundary.time, col(time) > boundary.time
    drawn = [customer for customer in rows.filter(tied)["customer_id"].unique() if lot(customer) >= boundary.lot]
    return rows.select(later | (tied & col("customer_id").is_in(drawn))).to_series()


def before(rows: pl.DataFrame, boundary: Boundary | None, time: str = "time") -> pl.DataFrame:
    """The rows that a trial may learn from; with no boundary, all."""
    return rows if boundary is None else rows.filter(~held_out(rows, boundary, time))
