"""Questions that nobody asked, for a shop that has purchases and no questions yet."""

from datetime import datetime

import numpy as np
import polars as pl

from tact.models.history import DAY
from tact.models.spqi.data import Shopping

ACTIVE_DAYS = 84


def sample_questions(
    shopping: Shopping, count: int, start: datetime, end: datetime, seed: int = 0, *, together: int = 1
) -> pl.DataFrame:
    """About `count` rows of customer_id, product_id and time, at the natural rate. `Shopping.labelled` labels them.

    The time is `start` plus whole days, up to `end`. The customer is uniform among those who bought in the 84 days
    before it, and the product is drawn in proportion to its sales in those days. A customer asks `together` questions
    at once, which lets them share one reading of the history.
    """
    random = np.random.default_rng(seed)
    lines = shopping.purchases.select("customer_id", "product_id", "time").unique()
    lines = lines.sort("time", "customer_id", "product_id")
    times = lines["time"].dt.epoch("us").to_numpy()
    customers = lines["customer_id"].rank("dense").to_numpy()
    bounds = pl.Series("time", [start, end]).dt.epoch("us")
    days = np.arange(bounds[0], bounds[1] + 1, DAY)
    days, visits = np.unique(random.choice(days, count // together if days.size else 0), return_counts=True)
    drawn = [np.empty((3, 0), dtype=np.int64)]
    for day, visitors in zip(days, visits, strict=True):
        first, stop = np.searchsorted(times, [day - ACTIVE_DAYS * DAY, day])
        if first == stop:
            continue
        a_line_of = np.full(customers.max() + 1, -1)
        a_line_of[customers[first:stop]] = np.arange(first, stop)
        askers = random.choice(a_line_of[a_line_of >= 0], visitors).repeat(together)
        drawn.append(np.stack([askers, random.integers(first, stop, askers.size), np.full(askers.size, day)]))
    askers, asked, when = np.concatenate(drawn, axis=1)
    time = pl.Series("time", when).cast(pl.Datetime("us", "UTC"))
    return pl.DataFrame([lines["customer_id"].gather(askers), lines["product_id"].gather(asked), time])
