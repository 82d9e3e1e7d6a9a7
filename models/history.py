"""A customer's purchases as they travel with a request. Times are epoch microseconds."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Self, cast

import msgspec

if TYPE_CHECKING:
    import polars as pl

DAY = 86_400_000_000
STRAY_SHARE = 0.001


class History(msgspec.Struct, frozen=True):
    """One entry a purchase line, ordered by (time, product id)."""

    product_ids: list[str] = []
    times: list[int] = []

    def __post_init__(self) -> None:
        if len(self.product_ids) != len(self.times):
            raise ValueError("a history needs one time for each product")

    def window(self, as_of: int, days: int, most: int) -> Self:
        """The last `most` lines of the `days` that end with `as_of`."""
        lines = _window(self.times, 0, len(self.times), as_of, days, most)
        return type(self)(self.product_ids[lines], self.times[lines])


class Ledger:
    """Every customer's history in two columns, for work on many of them."""

    def __init__(self, purchases: "pl.DataFrame") -> None:
        lines = distinct_lines(purchases)
        self.product_ids, self.times = lines["product_id"], lines["time"].to_numpy()
        runs = lines["customer_id"].rle().struct.unnest()
        stops = runs["len"].cum_sum()
        self._lines = dict(zip(runs["value"], zip(stops - runs["len"], stops, strict=True), strict=True))

    def window(self, customer_id: str, as_of: int, days: int, most: int) -> slice:
        """The lines that `History.window` would keep."""
        start, stop = self._lines.get(customer_id, (0, 0))
        return _window(self.times.data, start, stop, as_of, days, most)

    def history(self, lines: slice) -> History:
        return History(self.product_ids[lines].to_list(), self.times[lines].tolist())


def _window(times: Sequence[int], start: int, stop: int, as_of: int, days: int, most: int) -> slice:
    stop = bisect_right(times, as_of, start, stop)
    return slice(max(bisect_left(times, as_of - days * DAY, start, stop), stop - most), stop)


def records_end(purchases: "pl.DataFrame") -> datetime:
    """The time of the newest purchase, but for strays: a mistyped year must not make all the rest look old."""
    return cast(datetime, purchases["time"].quantile(1 - STRAY_SHARE, "higher"))


def distinct_lines(purchases: "pl.DataFrame") -> "pl.DataFrame":
    """customer_id, product_id and time in epoch microseconds, in history order. A repeated line counts once."""
    lines = purchases.select("customer_id", "product_id", purchases["time"].dt.epoch("us"))
    return lines.unique().sort("customer_id", "time", "product_id")


def histories(purchases: "pl.DataFrame") -> Iterator[tuple[str, History]]:
    """Each customer's whole history, from a frame of customer_id, product_id and time."""
    grouped = distinct_lines(purchases).group_by("customer_id", maintain_order=True).agg("product_id", "time")
    for customer_id, product_ids, times in grouped.iter_rows(buffer_size=64):
        yield customer_id, History(product_ids, times)
