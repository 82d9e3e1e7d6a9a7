"""What SPQI learns from."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from polars import col

from tact.models.history import DAY, Ledger
from tact.models.spqi.messages import HISTORY_DAYS, LABEL_DAYS, MAX_PURCHASES, QuestionRequest

# A product with no category is a category of its own.
CATEGORY = pl.coalesce(col("category").cast(pl.String), pl.format("\x1f{}", "product_id")).alias("category")


@dataclass(frozen=True)
class Shopping:
    """Times are Datetime columns."""

    purchases: pl.DataFrame
    """customer_id, product_id, time."""
    products: pl.DataFrame
    """id, category, parent_category."""
    questions: pl.DataFrame | None = None
    """customer_id, product_id, time and, for the text expert, vector (an Array of Float32)."""
    times: pl.Series | None = None
    """When anyone bought, if `purchases` holds only some of the customers."""

    def categorised(self, frame: pl.DataFrame) -> pl.DataFrame:
        """Adds `category` to a frame with `product_id`."""
        categories = self.products.select(col("id").cast(pl.String).alias("product_id"), "category")
        joined = frame.drop("category", strict=False).join(categories, "product_id", "left", maintain_order="left")
        return joined.with_columns(CATEGORY)

    def labelled(self, questions: pl.DataFrame) -> pl.DataFrame:
        """The questions whose 28 days the records cover, with `label`: did a purchase in the category follow?"""
        asked = self.categorised(questions).select("customer_id", "category", at=_MICROSECONDS).with_row_index()
        theirs = self.purchases.join(questions, "customer_id", "semi").select("customer_id", "product_id", "time")
        bought = self.categorised(theirs).select("customer_id", "category", bought=_MICROSECONDS).sort("bought")
        following = asked.sort("at").join_asof(
            bought,
            left_on="at",
            right_on="bought",
            by=["customer_id", "category"],
            strategy="forward",
            tolerance=LABEL_DAYS * DAY - 1,
            check_sortedness=False,
        )
        labels = following.sort("index")["bought"].is_not_null().alias("label")
        end = self.purchases.select(_MICROSECONDS.max().fill_null(0)).item()
        return questions.with_columns(labels).filter(end >= _MICROSECONDS + LABEL_DAYS * DAY)

    def as_of(self, questions: pl.DataFrame) -> pl.Series:
        """For each question, the time of the shop's newest purchase before it; 0 where there is none."""
        bought = self.purchases["time"] if self.times is None else self.times
        times = np.concatenate([[0], bought.dt.epoch("us").sort().to_numpy()])
        before = np.searchsorted(times, questions["time"].dt.epoch("us").to_numpy()) - 1
        return pl.Series("as_of", times[before.clip(0)])

    def requests(self, questions: pl.DataFrame) -> Iterator[QuestionRequest]:
        """One request a row, in order. Each sees only the purchases that came before its time."""
        ledger = Ledger(self.purchases.join(questions, "customer_id", "semi"))
        vectors = questions["vector"].to_numpy() if "vector" in questions.columns else None
        rows = self.categorised(questions).select("customer_id", "product_id", "category", self.as_of(questions))
        for row, (customer_id, product_id, category, as_of) in enumerate(rows.iter_rows()):
            history = ledger.history(ledger.window(customer_id, as_of, HISTORY_DAYS, MAX_PURCHASES))
            vector = None if vectors is None else vectors[row].astype(np.float32).tobytes()
            yield QuestionRequest(product_id, as_of, history, category, vector)


_MICROSECONDS = col("time").dt.epoch("us")
