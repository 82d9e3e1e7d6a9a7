"""HCDIR's task: which insurance does a customer who holds none go on to take?"""

from collections.abc import Sequence
from typing import Any

import polars as pl
from polars import col

from tact.assistant.catalog import Insurance, current_catalog
from tact.assistant.predictions.customers import insurance_request, microseconds, read_history
from tact.assistant.registry.cards import Boundary
from tact.assistant.training.exams import Exam, RankingExam
from tact.assistant.training.holdout import before, find_boundary, held_out
from tact.assistant.training.records import Records, text_frame
from tact.assistant.training.tasks.task import MOST_CUSTOMERS
from tact.models.contract import Progress
from tact.models.errors import require
from tact.models.hcdir import rule
from tact.models.hcdir.data import Domains
from tact.models.hcdir.messages import MAX_PURCHASES
from tact.models.hcdir.overlap import MIN_CUSTOMERS

MOST_HOLDERS = 40_000  # the latest to have taken a first policy


class InsuranceTask:
    encoder: str | None = None  # the word vectors are stored in the model

    def __init__(self, records: Records, seed: int, progress: Progress) -> None:
        self._records = records
        self._insurances = sorted(current_catalog(records.shop).insurances, key=lambda insurance: insurance.id)
        require("insurance products to choose between", len(self._insurances), 2)
        self._ids = [insurance.id for insurance in self._insurances]
        policies = records.policies.filter(col("insurance_id").is_in(self._ids))
        holders = policies.group_by("customer_id", maintain_order=True).agg(
            col("agent_id").drop_nulls().first(),
            time=col("starts").min(),
            truth=col("insurance_id").unique(maintain_order=True),
        )
        buyers = holders.join(records.buyers, "customer_id", maintain_order="left")
        shoppers = buyers.filter(col("began") < col("time"))
        require("customers who shopped and then took a policy", shoppers.height, MIN_CUSTOMERS)
        shoppers = shoppers.tail(MOST_HOLDERS)
        # Those who never shopped first still teach the graph, where there is room for them.
        others = holders.join(shoppers, "customer_id", "anti", maintain_order="left")
        chosen = pl.concat([shoppers["customer_id"], others["customer_id"].tail(MOST_HOLDERS - shoppers.height)])
        self._holders, self._policies = (
            rows.filter(col("customer_id").is_in(chosen.implode())) for rows in (holders, policies)
        )
        self._people, self._purchases = records.people(chosen), records.purchases_of(chosen)
        self.boundary = find_boundary(shoppers)
        self._newcomers = shoppers.filter(held_out(shoppers, self.boundary))
        self.learns_from = f"{self._policies.height:,} policies of {self._holders.height:,} customers"

    def data(self, boundary: Boundary | None) -> Domains:
        holders = before(self._holders, boundary).select("customer_id", "agent_id", "time")
        customers = [
            self._people[id_].profile(time) | {"customer_id": id_, "agent_id": self._people[id_].agent_id or seller}
            for id_, seller, time in holders.iter_rows()
        ]
        words = pl.concat_str("name", "name_zh", "category", "description", separator=" ", ignore_nulls=True)
        return Domains(
            purchases=self._purchases.join(holders, "customer_id", "semi"),
            products=self._records.products.select(product_id="id", text=words),
            policies=self._known(boundary),
            insurance=text_frame([_described(insurance) for insurance in self._insurances]),
            customers=text_frame(customers) if customers else None,
            word_vectors=self._records.word_vectors,
        )

    def exam(self) -> Exam:
        """Each newcomer as they stood just before their first policy."""
        cases = self._newcomers.tail(MOST_CUSTOMERS)
        requests = []
        with self._records.shop.db.read() as connection:
            for id_, time in cases.select("customer_id", "time").iter_rows():
                history = read_history(connection, id_, microseconds(time) - 1, MAX_PURCHASES)
                requests.append(insurance_request(self._people[id_], time, history, self._ids))
        return RankingExam(cases, requests, "customers new to insurance", depth=10, by_ndcg=True)

    def rule(self, requests: Sequence[Any]) -> Sequence[Any]:
        popularity = rule.Popularity.fit(self._known(self.boundary).select("customer_id", "insurance_id").iter_rows())
        return popularity.score(requests)

    def _known(self, boundary: Boundary | None) -> pl.DataFrame:
        return before(self._policies, boundary, "starts").select("customer_id", "insurance_id", "starts")


def _described(insurance: Insurance) -> dict[str, str]:
    text = " ".join(filter(None, (insurance.name, insurance.name_zh, insurance.description)))
    limits = {"premium": insurance.premium, "min_age": insurance.min_age, "max_age": insurance.max_age}
    terms = {name: str(value) for name, value in limits.items() if value is not None}
    return insurance.properties | terms | {"insurance_id": insurance.id, "text": text}
