"""A shop's records as frames, each read once."""

from datetime import datetime
from functools import cached_property
from typing import Any

import polars as pl
from sqlalchemy import Select, or_, select

from tact.assistant.encoder import token_vectors
from tact.assistant.predictions.customers import PERSON_COLUMNS, Person
from tact.assistant.shop import Shop
from tact.assistant.store.frames import read_frame
from tact.assistant.store.offer_tables import decisions
from tact.assistant.store.shop_tables import customers, policies, products, purchases
from tact.models.words import WordVectors, encoder_vectors

# An offer changes what a customer does next, and whether one is made depends on a model's score. So logged turns are
# learnt from only where no offer could have been made, whatever the score.
UNPROMPTED = or_(decisions.c.arm == "holdout", decisions.c.arm.startswith("never"))


class Records:
    def __init__(self, shop: Shop) -> None:
        self.shop = shop

    def read(self, query: Select[*tuple[Any, ...]]) -> pl.DataFrame:
        with self.shop.db.read() as connection:
            return read_frame(connection, query)

    @cached_property
    def purchases(self) -> pl.DataFrame:
        """Distinct lines, so that a purchase listed twice cannot land on both sides of a split."""
        return self.read(select(*purchases.c["customer_id", "product_id", "time"]).distinct())

    @cached_property
    def products(self) -> pl.DataFrame:
        columns = products.c["id", "name", "name_zh", "category", "parent_category", "description"]
        return self.read(select(*columns)).sort("id")

    @cached_property
    def policies(self) -> pl.DataFrame:
        held = self.read(select(*policies.c["customer_id", "insurance_id", "starts", "agent_id"]).distinct())
        return held.sort("starts", "customer_id", "insurance_id", "agent_id")

    @cached_property
    def insurance_end(self) -> datetime | None:
        """How far the records reach for insurance labels: to the newest purchase or policy."""
        ends: list[Any] = [self.purchases["time"].max(), self.policies["starts"].max()]
        return max((end for end in ends if end is not None), default=None)

    @cached_property
    def word_vectors(self) -> WordVectors:
        return encoder_vectors(*token_vectors(self.shop.settings))

    def people(self, customer_ids: pl.Series) -> dict[str, Person]:
        """A `Person` for each id, blank where the shop has no such customer."""
        found = dict.fromkeys(customer_ids, Person())
        with self.shop.db.read() as connection:
            for batch in pl.DataFrame({"id": list(found)}).iter_slices(10_000):
                query = select(customers.c.id, *PERSON_COLUMNS).where(customers.c.id.in_(batch["id"].to_list()))
                found |= {id_: Person(*columns) for id_, *columns in connection.execute(query)}
        return found


def text_frame(rows: list[dict[str, Any]]) -> pl.DataFrame:
    """A text column for every key of any row."""
    return pl.DataFrame(rows, schema=dict.fromkeys(sorted({key for row in rows for key in row}), pl.String))
