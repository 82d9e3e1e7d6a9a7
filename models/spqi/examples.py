"""Labelled questions as arrays, with their graph."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tact.models.contract import Progress, silent
from tact.models.history import Ledger
from tact.models.ids import Rows
from tact.models.spqi.assortment import Assortment
from tact.models.spqi.data import Shopping
from tact.models.spqi.features import BEHAVIOUR, COUNTS, describe
from tact.models.spqi.messages import HISTORY_DAYS, MAX_PURCHASES


@dataclass(frozen=True)
class Examples:
    tokens: Rows
    categories: Rows
    as_of: Rows
    numbers: NDArray[np.float32]
    vectors: NDArray[np.float32] | None
    labels: NDArray[np.bool_]
    held_out: NDArray[np.bool_]

    @classmethod
    def build(cls, shopping: Shopping, shop: Assortment, questions: pl.DataFrame, progress: Progress = silent) -> Self:
        """`questions` has `label` and `held_out`. Those from a customer with no history are left out."""
        ledger = Ledger(shopping.purchases.join(questions, "customer_id", "semi"))
        bought, asked = shop.products.column(ledger.product_ids), shop.products.column(questions["product_id"])
        tokens, categories, as_of = shop.token_of[asked], shop.category_of[asked], shopping.as_of(questions)
        numbers = np.zeros((questions.height, BEHAVIOUR + COUNTS), dtype=np.float32)
        kept = np.zeros(questions.height, dtype=bool)
        moments = questions.select("customer_id", as_of).with_row_index().group_by("customer_id", "as_of").agg("index")
        for done, (customer_id, moment, rows) in enumerate(moments.iter_rows(), start=1):
            lines = ledger.window(customer_id, moment, HISTORY_DAYS, MAX_PURCHASES)
            if lines.start < lines.stop:
                times = ledger.times[lines]
                numbers[rows] = describe(shop, bought[lines], times, moment, tokens[rows], categories[rows])
                kept[rows] = True
            if done % 200 == 0 or done == moments.height:
                progress("Features", done, moments.height)
        vectors = questions["vector"].to_numpy()[kept].astype(np.float32) if "vector" in questions.columns else None
        return cls(
            tokens[kept],
            categories[kept],
            as_of.to_numpy()[kept],
            numbers[kept],
            vectors,
            questions["label"].to_numpy()[kept],
            questions["held_out"].to_numpy()[kept],
        )
