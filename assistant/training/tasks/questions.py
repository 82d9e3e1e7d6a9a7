"""SPQI's task: does a purchase in the category follow a question within 28 days?"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

import polars as pl
from polars import col
from sqlalchemy import select

from tact.assistant.encoder import load_encoder
from tact.assistant.predictions.rules import question_rule
from tact.assistant.registry.cards import Boundary
from tact.assistant.shop import Shop
from tact.assistant.store.conversation_tables import turns
from tact.assistant.store.offer_tables import decisions
from tact.assistant.store.shop_tables import questions
from tact.assistant.training.exams import Exam, YesNoExam
from tact.assistant.training.holdout import BY_CUSTOMER, SHARE, before, find_boundary, held_out
from tact.assistant.training.records import UNPROMPTED, Records
from tact.assistant.training.tasks.task import MOST_CASES
from tact.models.contract import Progress, silent
from tact.models.errors import require
from tact.models.history import records_end
from tact.models.spqi.config import SPQIConfig
from tact.models.spqi.curriculum import MIN_DAYS
from tact.models.spqi.data import Shopping
from tact.models.spqi.events import ACTIVE_DAYS, sample_questions
from tact.models.spqi.messages import LABEL_DAYS

MOST_QUESTIONS = 50_000  # the newest; each distinct text costs a few milliseconds to encode
ENCODING_BATCH = 200
WINDOW, TRIAL_SPAN = timedelta(LABEL_DAYS), timedelta(MIN_DAYS + 1)
OLD_STRAYS = 0.01  # a few old lines do not make a long history

_IMPORTED = select(*questions.c["customer_id", "product_id", "time", "question"])
_LOGGED = (
    select(*turns.c["customer_id", "product_id", "time"], turns.c.message.label("question"))
    .join_from(decisions, turns, turns.c.id == decisions.c.turn_id)
    .where(turns.c.product_id.is_not(None), UNPROMPTED)
)


class QuestionTask:
    def __init__(self, records: Records, seed: int, progress: Progress) -> None:
        self._records = records
        times: Any = records.purchases["time"]
        require("days of purchases", (times.max() - times.min()).days if len(times) else 0, MIN_DAYS)
        self._shopping = Shopping(records.purchases, records.products)
        self._first, self._last = times.quantile(OLD_STRAYS, "lower"), records_end(records.purchases) - WINDOW
        self.learns_from = f"{len(times):,} purchase lines"
        self.encoder: str | None = None
        asked = self._matured_questions()
        if asked.height >= SPQIConfig().min_questions:
            asked = with_vectors(records.shop, asked, progress)
            unsampled = asked.join(records.purchases, "customer_id", "anti")["customer_id"]
            purchases = pl.concat([records.purchases, records.purchases_of(unsampled)])
            self._shopping = Shopping(purchases, records.products, asked)
            self.learns_from += f" and {asked.height:,} questions"
            self.encoder = load_encoder(records.shop.settings).fingerprint
            self.boundary, self._noun = self._boundary_of(asked), "questions"
        else:
            (self.boundary, asked), self._noun = self._sampled(seed), "questions sampled from purchases"
        self._cases = asked.filter(held_out(asked, self.boundary)).tail(MOST_CASES)
        require(f"customers who bought in the weeks up to {self._last:%Y-%m-%d}, to hold out", self._cases.height, 1)

    def data(self, boundary: Boundary | None) -> Shopping:
        asked = self._shopping.questions
        purchases = before(self._shopping.purchases, boundary)
        return replace(
            self._shopping, purchases=purchases, questions=None if asked is None else before(asked, boundary)
        )

    def exam(self) -> Exam:
        cases = self._shopping.labelled(self._cases).rename({"label": "truth"})
        return YesNoExam(cases, list(self._shopping.requests(cases)), self._noun)

    def rule(self, requests: Sequence[Any]) -> Sequence[Any]:
        return question_rule(self._records.shop, requests)

    def _boundary_of(self, asked: pl.DataFrame) -> Boundary:
        """By time, if the trial then still sees what followed the earliest questions."""
        boundary = find_boundary(asked)
        earliest = max(self._first + TRIAL_SPAN, asked["time"][0] + WINDOW)
        return boundary if boundary.time and boundary.time > earliest else BY_CUSTOMER

    def _sampled(self, seed: int) -> tuple[Boundary, pl.DataFrame]:
        """Questions on the last days that have labels; split by customer if too few days come before those."""
        span = self._last - self._first
        start = max(self._first + TRIAL_SPAN, self._last - min(WINDOW, span * SHARE))
        boundary = Boundary(start, lot=0)
        if start > self._last:
            boundary, start = BY_CUSTOMER, self._last - span / 2
        lately = self._records.purchases.filter(col("time").is_between(start - timedelta(ACTIVE_DAYS), self._last))
        shopping = replace(self._shopping, purchases=lately)
        return boundary, sample_questions(shopping, MOST_CASES, start, self._last, seed)

    def _matured_questions(self) -> pl.DataFrame:
        # A guest's purchases are not on record, so what followed their question is unknown.
        logged = self._records.read(_LOGGED).join(self._records.buyers, "customer_id", "semi")
        asked = pl.concat([self._records.read(_IMPORTED), logged]).unique()
        matured = self._shopping.labelled(asked).drop("label")
        return matured.sort("time", "customer_id", "product_id", "question").tail(MOST_QUESTIONS)


def with_vectors(shop: Shop, asked: pl.DataFrame, progress: Progress = silent) -> pl.DataFrame:
    """Adds each question's sentence vector."""
    encoder, texts = load_encoder(shop.settings), asked.select(col("question").unique())
    vectors = [pl.Series(dtype=pl.Array(pl.Float32, encoder.dimension))]
    for index, batch in enumerate(texts.iter_slices(ENCODING_BATCH)):
        progress("encoding questions", index * ENCODING_BATCH, texts.height)
        vectors.append(pl.Series(encoder.encode(batch["question"].to_list())))
    return asked.join(texts.with_columns(vector=pl.concat(vectors)), "question", "left", maintain_order="left")
