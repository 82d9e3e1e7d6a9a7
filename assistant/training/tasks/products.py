"""The item-item model's task: which products does a customer try next?"""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from polars import col

from tact.assistant.predictions.customers import microseconds, read_history
from tact.assistant.registry.cards import Boundary
from tact.assistant.training.exams import Exam, RankingExam
from tact.assistant.training.holdout import SHARE, before, find_boundary, held_out
from tact.assistant.training.records import Records
from tact.assistant.training.tasks.task import MOST_CUSTOMERS
from tact.models.contract import Progress
from tact.models.errors import require
from tact.models.history import records_end
from tact.models.item_item import rule
from tact.models.item_item.data import Sales
from tact.models.item_item.messages import RelatedRequest

HORIZON = timedelta(days=28)
FEWEST_CUSTOMERS = 25
FEWEST_CASES = 500  # the horizon stretches to find this many first purchases


class ProductTask:
    encoder: str | None = None

    def __init__(self, records: Records, seed: int, progress: Progress) -> None:
        self._records = records
        lines = records.purchases
        require("customers with purchases", lines["customer_id"].n_unique(), FEWEST_CUSTOMERS)
        firsts = lines.group_by("customer_id", "product_id").agg(col("time").min())
        recent = firsts.filter(col("time") > records_end(lines) - HORIZON).height
        self.boundary = find_boundary(firsts, min(SHARE, max(recent, FEWEST_CASES) / firsts.height))
        self._tried = firsts.filter(held_out(firsts, self.boundary))
        self.learns_from = f"{lines.height:,} purchase lines"

    def data(self, boundary: Boundary | None) -> Sales:
        return Sales(before(self._records.purchases, boundary), self._records.products)

    def exam(self) -> Exam:
        """Each customer as they stood at the boundary. A small catalogue gets a short list, or every list would win."""
        grouped = self._tried.group_by("customer_id").agg(col("time").min(), truth="product_id")
        cases = grouped.sort("customer_id").head(MOST_CUSTOMERS)
        depth = min(20, max(1, self._records.products.height // 10))
        until = microseconds(cases.select(col("time").min()).item()) - 1
        with self._records.shop.db.read() as connection:
            histories = [read_history(connection, id_, until) for id_ in cases["customer_id"]]
        requests = [RelatedRequest(history=history, top=depth) for history in histories]
        return RankingExam(cases, requests, "customers who tried new products", depth=depth)

    def rule(self, requests: Sequence[Any]) -> Sequence[Any]:
        popularity = rule.RecentPopularity.fit(self.data(self.boundary).purchases)
        return popularity.score(requests)
