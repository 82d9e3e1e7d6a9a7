"""A shop's records as frames, each read once. No more purchases are read than the job needs."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

import polars as pl
from sqlalchemy import Select, func, literal, or_, select, union

from tact.assistant.encoder import token_vectors
from tact.assistant.predictions.customers import PERSON_COLUMNS, Person, purchases_end
from tact.assistant.shop import Shop
from tact.assistant.store.frames import read_frame
from tact.assistant.store.offer_tables import decisions
from tact.assistant.store.shop_tables import customers, policies, products, purchases
from tact.models.splits import draw_customers
from tact.models.words import WordVectors, encoder_vectors

MOST_LINES = 3_000_000
IDS_A_QUERY = 10_000

Item = TypeVar("Item")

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
    def buyers(self) -> pl.DataFrame:
        """For each customer who has bought: how many `lines`, and when they `began`."""
        columns = purchases.c.customer_id, func.count().label("lines"), func.min(purchases.c.time).label("began")
        return self.read(select(*columns).group_by(purchases.c.customer_id))

    @cached_property
    def purchases(self) -> pl.DataFrame:
        """What the models learn from: everyone's purchases or, in a large shop, those of a sample of customers."""
        share = MOST_LINES / max(int(self.buyers["lines"].sum()), 1)
        return self.purchases_of(draw_customers(self.buyers["customer_id"], share))

    def purchases_of(self, customer_ids: Iterable[str]) -> pl.DataFrame:
        """Distinct lines, so that a purchase listed twice cannot land on both sides of a split."""
        lines = select(*purchases.c["customer_id", "product_id", "time"])
        frames = (
            self.read(lines.where(purchases.c.customer_id.in_(ids))).unique(maintain_order=True)
            for ids in batches(sorted(set(customer_ids)), IDS_A_QUERY)
        )
        return pl.concat(frames, rechunk=True)

    def purchase_times(self, moments: pl.Series) -> pl.Series:
        """When anyone bought, from the newest purchase before the first of the moments up to the last of them."""
        if moments.is_empty():
            return moments
        time, first, last = purchases.c.time, moments.min(), moments.max()
        newest_before = select(func.max(time)).where(time < first).correlate(None).scalar_subquery()
        start = func.coalesce(newest_before, literal(first, time.type))
        return self.read(select(time).where(time.between(start, last)))["time"]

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
        with self.shop.db.read() as connection:
            ends = [purchases_end(connection), connection.scalar(select(func.max(policies.c.starts)))]
        return max((end for end in ends if end is not None), default=None)

    @cached_property
    def word_vectors(self) -> WordVectors:
        return encoder_vectors(*token_vectors(self.shop.settings))

    def customer_ids(self) -> list[str]:
        """Everyone who is listed, has bought or holds a policy, in order."""
        ids = customers.c.id, purchases.c.customer_id, policies.c.customer_id
        with self.shop.db.read() as connection:
            return sorted(connection.scalars(union(*(select(column).distinct() for column in ids))))

    def people(self, customer_ids: Iterable[str]) -> dict[str, Person]:
        """A `Person` for each id, blank where the shop has no such customer."""
        found = dict.fromkeys(customer_ids, Person())
        with self.shop.db.read() as connection:
            for ids in batches(found, IDS_A_QUERY):
                query = select(customers.c.id, *PERSON_COLUMNS).where(customers.c.id.in_(ids))
                found |= {id_: Person(*columns) for id_, *columns in connection.execute(query)}
        return found


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """There is at least one, even if it is empty."""
    rest = iter(items)
    yield list(islice(rest, size))
    while batch := list(islice(rest, size)):
        yield batch


def text_frame(rows: list[dict[str, Any]]) -> pl.DataFrame:
    """A text column for every key of any row."""
    return pl.DataFrame(rows, schema=dict.fromkeys(sorted({key for row in rows for key in row}), pl.String))
