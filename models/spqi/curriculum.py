"""Which questions SPQI learns from: events sampled from purchases, and then the shop's real questions."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Self

import numpy as np
import polars as pl
import torch
from polars import col

from tact.models.contract import Progress, silent
from tact.models.errors import require
from tact.models.history import records_end
from tact.models.splits import split_by_customer, split_by_time
from tact.models.spqi.assortment import Assortment
from tact.models.spqi.config import SPQIConfig
from tact.models.spqi.data import Shopping
from tact.models.spqi.events import sample_questions
from tact.models.spqi.examples import Examples
from tact.models.spqi.messages import HISTORY_DAYS, LABEL_DAYS
from tact.models.spqi.pretraining import learn_assortment

MIN_DAYS, MIN_CUSTOMERS, MIN_OF_EACH_LABEL = 56, 30, 20
MIN_EVENTS, LINES_AN_EVENT, TOGETHER = 30_000, 2, 24
WARM_UP_SHARE = 0.2


@dataclass(frozen=True)
class Curriculum:
    assortment: Assortment
    events: Examples
    questions: Examples | None

    @classmethod
    def prepare(
        cls, shopping: Shopping, config: SPQIConfig, seed: int, device: torch.device, progress: Progress = silent
    ) -> Self:
        shopping = replace(shopping, purchases=_in_utc(shopping.purchases.select("customer_id", "product_id", "time")))
        start, end = _period(shopping.purchases)
        assortment = learn_assortment(shopping, start, device, progress)
        events = _events(shopping, assortment, start, end, config.max_events, seed, progress)
        return cls(assortment, events, _questions(shopping, assortment, start, config.min_questions, progress))


def _in_utc(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.with_columns(col("time").cast(pl.Datetime("us", "UTC")))


def _period(purchases: pl.DataFrame) -> tuple[datetime, datetime]:
    """When events may fall: after a warm-up that teaches the assortment, and while their labels are complete."""
    require("customers with purchases", purchases["customer_id"].n_unique(), MIN_CUSTOMERS)
    first, warm = purchases.select(col("time").min(), warm=col("time").quantile(WARM_UP_SHARE, "lower")).row(0)
    last = records_end(purchases)
    require("days of purchases", (last - first).days, MIN_DAYS)
    end = last - timedelta(LABEL_DAYS)
    start = max(min(warm, end - timedelta(14)), end - timedelta(HISTORY_DAYS))
    return start.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(1), end


def _events(
    shopping: Shopping, shop: Assortment, start: datetime, end: datetime, most: int, seed: int, progress: Progress
) -> Examples:
    """One customer's events overlap in time, so whole customers are held out. That also spares the newest weeks."""
    readable = shopping.purchases.filter(col("time") >= start - timedelta(HISTORY_DAYS))
    shopping = replace(shopping, purchases=readable.unique())
    count = min(max(shopping.purchases.height // LINES_AN_EVENT, MIN_EVENTS), most)
    events = shopping.labelled(sample_questions(shopping, count, start, end, seed, together=TOGETHER))
    require("customers with purchases older than 28 days", events["customer_id"].n_unique(), MIN_CUSTOMERS // 2)
    bought = int(events["label"].sum())
    require("sampled events that end in a purchase", bought, MIN_OF_EACH_LABEL)
    require("sampled events that end in no purchase", events.height - bought, MIN_OF_EACH_LABEL)
    return Examples.build(shopping, shop, _marked(*split_by_customer(events, 0.1)), progress)


def _questions(
    shopping: Shopping, shop: Assortment, start: datetime, least: int, progress: Progress
) -> Examples | None:
    """The newest fifth is held out. None until there are enough, with both labels on both sides."""
    if shopping.questions is None or shopping.questions.height < least:
        return None
    asked = _in_utc(shopping.questions).filter(col("time") >= start)
    labelled = shopping.labelled(asked).sort("time", "customer_id", "product_id", maintain_order=True)
    if labelled.height < least:
        return None
    examples = Examples.build(shopping, shop, _marked(*split_by_time(labelled, 0.2)), progress)
    kinds = np.bincount(2 * examples.held_out + examples.labels, minlength=4)
    return examples if kinds.min() >= MIN_OF_EACH_LABEL else None


def _marked(training: pl.DataFrame, held_out: pl.DataFrame) -> pl.DataFrame:
    return pl.concat([training.with_columns(held_out=False), held_out.with_columns(held_out=True)])
