"""The Complete Journey as `tact import` reads it, in the frames that the models take."""

from datetime import UTC, datetime, timedelta

import polars as pl
from polars import col

from tact.assistant.importing.journey import journey_frames


def day(number: int) -> datetime:
    return datetime(2017, 1, 1, tzinfo=UTC) + timedelta(number)


def read_journey() -> tuple[pl.DataFrame, pl.DataFrame]:
    """Purchases and products."""
    frames = journey_frames()
    purchases = frames["purchases"].select(
        col("customer_id", "product_id").cast(str), col("time").cast(pl.Datetime("us", "UTC"))
    )
    return purchases, frames["products"].select(col("id").cast(str), "name", "category", "parent_category")
