"""Ways to hold data out, and to sample it."""

import math

import polars as pl
from polars import col

from tact.models.ids import stable_hash


def split_by_time(
    frame: pl.DataFrame, share: float, *, time: str = "time", customer: str = "customer_id"
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The earlier rows, and about `share` of the rows that come last. Both keep the frame's order.

    Where times tie, whole customers go to one side or the other, by a hash of their id.
    """
    if frame.is_empty():
        return frame, frame
    times = frame[time].sort()
    kept = min(round(frame.height * (1 - share)), frame.height - 1)
    boundary = times[kept]
    tied = sorted(frame.filter(col(time) == boundary)[customer], key=stable_hash)
    late_customers = list(set(tied[kept - int((times < boundary).sum()) :]))
    late = (col(time) > boundary) | ((col(time) == boundary) & col(customer).is_in(late_customers))
    return frame.filter(~late), frame.filter(late)


def split_by_customer(frame: pl.DataFrame, share: float) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows of most customers, and those of the `share` of them whose ids hash lowest."""
    customers = sorted(frame["customer_id"].unique(), key=stable_hash)
    held_out = col("customer_id").is_in(customers[: math.ceil(share * len(customers))])
    return frame.filter(~held_out), frame.filter(held_out)


def draw_customers(ids: pl.Series, share: float) -> list[str]:
    """That share of the distinct ids, and the same ones every time. The draw is independent of the splits' hash."""
    drawn = sorted(ids.unique(), key=lambda id_: stable_hash(f"sample {id_}"))
    return drawn[: math.ceil(share * len(drawn))]


def sample_customers(purchases: pl.DataFrame, most: int) -> pl.DataFrame:
    """The purchases of as many whole customers as make about `most` lines."""
    if purchases.height <= most:
        return purchases
    return purchases.filter(col("customer_id").is_in(draw_customers(purchases["customer_id"], most / purchases.height)))
