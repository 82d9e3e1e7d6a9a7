"""What followed a decision. Nothing here is stored: purchases and policies arrive later, in imports."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import polars as pl
from sqlalchemy import BigInteger, Boolean, ColumnElement, Double, Exists, case, exists, func, select, type_coerce

from tact.assistant.shop import Shop
from tact.assistant.store.conversation_tables import list_adds
from tact.assistant.store.frames import read_frames
from tact.assistant.store.offer_tables import decisions, leads
from tact.assistant.store.schema import MICROSECOND
from tact.assistant.store.shop_tables import insurance, policies, purchases

Value = ColumnElement[Any]

PURCHASE_WINDOW = timedelta(days=28)
POLICY_WINDOW = timedelta(days=15)
PREMIUM = func.coalesce(
    policies.c.premium, select(insurance.c.premium).where(insurance.c.id == policies.c.insurance_id).scalar_subquery()
)


def later(time: Value, by: timedelta) -> Value:
    return time + type_coerce(by // MICROSECOND, BigInteger)


def added(customer: Value, product: Value, start: Value, end: Value) -> Exists:
    return exists().where(
        list_adds.c.customer_id == customer, list_adds.c.time.between(start, end), list_adds.c.product_id == product
    )


def bought(customer: Value, product: Value, start: Value) -> Exists:
    in_window = purchases.c.time.between(start, later(start, PURCHASE_WINDOW))
    return exists().where(purchases.c.customer_id == customer, in_window, purchases.c.product_id == product)


def insured(customer: Value, start: Value, end: Value) -> Value:
    """Picks the policies that began from `start` until POLICY_WINDOW after `end`."""
    same_day = later(start, -timedelta(days=1))  # a policy's start is mostly a bare date, which reads as midnight
    in_window = (policies.c.starts > same_day) & (policies.c.starts <= later(end, POLICY_WINDOW))
    return (policies.c.customer_id == customer) & in_window


def decision_frames(shop: Shop) -> Iterator[pl.DataFrame]:
    """The log in batches, oldest first, with what followed each decision."""
    customer, time = decisions.c.customer_id, decisions.c.time
    product = func.coalesce(decisions.c.product_id, decisions.c.asked_product_id)
    yes = decisions.alias()
    prompted = exists().where(
        yes.c.customer_id == list_adds.c.customer_id,
        yes.c.shown,
        yes.c.settled == list_adds.c.time,
        yes.c.product_id == list_adds.c.product_id,
    )
    lead = exists().where(leads.c.customer_id == customer, leads.c.consented.between(time, later(time, POLICY_WINDOW)))
    followed = {
        "added_unprompted": added(customer, product, time, later(time, PURCHASE_WINDOW)).where(~prompted),
        "bought": bought(customer, product, time),
        "lead": lead,
        "policy": exists().where(insured(customer, time, time)),
    }
    query = select(
        *(column for column in decisions.c if column.name != "outcome"),
        case((decisions.c.shown, func.coalesce(decisions.c.outcome, "ignored"))).label("outcome"),
        *(type_coerce(happened, Boolean).label(name) for name, happened in followed.items()),
        select(func.sum(PREMIUM, type_=Double)).where(insured(customer, time, time)).scalar_subquery().label("premium"),
    ).order_by(time)
    with shop.db.read() as connection:
        yield from read_frames(connection, query)
