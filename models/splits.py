"""Ways to hold data out."""

import math
from datetime import timedelta

import polars as pl
from polars import col

from tact.models.ids import stable_hash


def split_by_time(
    frame: pl.DataFrame,
    share: float,
    *,
    gap: timedelta = timedelta(0),
    time: str = "time",
    customer: str = "customer_id",
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The earlier rows, and about `share` of the rows that come last. Both keep the frame's order.

    Where times tie, whole customers go to one side or the other, by a hash of their id. Earlier rows within `gap` of
    the first held-out one are dropped: give a label's window, so that no training label overlaps a held-out one.
    """
    if frame.is_empty():
        return frame, frame
    times = frame[time].sort()
    kept = min(round(frame.height * (1 - share)), frame.height - 1)
    boundary = times[kept]
    tied = sorted(frame.filter(col(time) == boundary)[customer], key=stable_hash)
    late_customers = list(set(tied[kept - int((times < boundary).sum()) :]))
    late = (col(time) > boundary) | ((col(time) == boundary) & col(customer).is_in(late_customers))
    return frame.filter(~late, col(time) <= boundary - gap), frame.filter(late)


def split_by_customer(frame: pl.DataFrame, share: float) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows of most customers, and those of the `share` of them whose ids hash lowest."""
    customers = sorted(frame["customer_id"].unique(), key=stable_hash)
    held_out = col("customer_id").is_in(customers[: math.ceil(share * len(customers))])
    return frame.filter(~held_out), frame.filter(held_out)
