"""A customer's purchases as they travel with a request. Times are epoch microseconds."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import TYPE_CHECKING, Self

import msgspec

if TYPE_CHECKING:
    import polars as pl

DAY = 86_400_000_000


class History(msgspec.Struct, frozen=True):
    """One entry a purchase line, ordered by (time, product id)."""

    product_ids: list[str] = []
    times: list[int] = []

    def __post_init__(self) -> None:
        if len(self.product_ids) != len(self.times):
            raise ValueError("a history needs one time for each product")

    def window(self, as_of: int, days: int, most: int) -> Self:
        """The last `most` lines of the `days` that end with `as_of`."""
        stop = bisect_right(self.times, as_of)
        start = max(bisect_left(self.times, as_of - days * DAY), stop - most)
        return type(self)(self.product_ids[start:stop], self.times[start:stop])


def distinct_lines(purchases: "pl.DataFrame") -> "pl.DataFrame":
    """customer_id, product_id and time in epoch microseconds, in history order. A repeated line counts once."""
    lines = purchases.select("customer_id", "product_id", purchases["time"].dt.epoch("us"))
    return lines.unique().sort("customer_id", "time", "product_id")


def histories(purchases: "pl.DataFrame") -> Iterator[tuple[str, History]]:
    """Each customer's whole history, from a frame of customer_id, product_id and time."""
    grouped = distinct_lines(purchases).group_by("customer_id", maintain_order=True).agg("product_id", "time")
    for customer_id, product_ids, times in grouped.iter_rows(buffer_size=64):
        yield customer_id, History(product_ids, times)
