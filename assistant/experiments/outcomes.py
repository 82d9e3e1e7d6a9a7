"""One row for each enrolled customer, with everything that they did. The database does the counting."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import Any

import polars as pl
from sqlalchemy import ColumnElement, Double, Integer, Select, and_, cast, func, literal, select

from tact.assistant.experiments.lifecycle import Experiment
from tact.assistant.offers.followed import PREMIUM, Value, added, bought, insured
from tact.assistant.offers.log import SHOWN
from tact.assistant.offers.sources import UNAVAILABLE
from tact.assistant.shop import Shop
from tact.assistant.store.frames import read_frame
from tact.assistant.store.offer_tables import assignments, decisions, leads, quiet_customers
from tact.assistant.store.schema import Instant
from tact.assistant.store.shop_tables import policies

Query = Select[*tuple[Any, ...]]


def customer_outcomes(shop: Shop, experiment: Experiment, now: datetime) -> pl.DataFrame:
    """By assigned arm, whatever the customer was in fact shown. It has a column for each of `MEASURES`."""
    name, end = experiment.name, literal(experiment.stopped or now, Instant)

    def read(query: Query) -> pl.DataFrame:
        with shop.db.read() as connection:
            return read_frame(connection, query)

    queries = [_enrolled(name), _offers(name), _asks(name, end), _policies(name, end), _leads(name, end)]
    with ThreadPoolExecutor() as pool:
        frame, *parts = pool.map(read, [*queries, _opt_outs(name, end)])
    for part in parts:
        frame = frame.join(part, on="customer_id", how="left")
    crossed = (pl.col("first_arm") != pl.col("arm")) | (pl.col("last_arm") != pl.col("arm"))
    frame = frame.with_columns(pl.col(pl.Int64, pl.Float64).fill_null(0), crossed=crossed.fill_null(False))
    return frame.with_columns(added=(pl.col("adds") > 0).cast(pl.Int64))


def _enrolled(name: str) -> Query:
    columns = assignments.c["customer_id", "arm", "phase", "time", "asked", "prior_purchases", "prior_habit"]
    return select(*columns).where(assignments.c.experiment == name)


def _offers(name: str) -> Query:
    row = decisions.c
    prompt = and_(row.reason == SHOWN, row.kind == "add_to_list")
    return (
        select(
            row.customer_id,
            func.min(row.arm).label("first_arm"),
            func.max(row.arm).label("last_arm"),
            func.count().label("decisions"),
            _count("timeouts", row.reason == UNAVAILABLE),
            _count("offers", row.reason == SHOWN),
            _count("prompts", prompt),
            _count("accepted", and_(row.outcome == "accepted", prompt)),
        )
        .where(row.experiment == name)
        .group_by(row.customer_id)
    )


def _asks(name: str, end: Value) -> Query:
    """How many of the products that they asked about they then added, and bought."""
    pair = decisions.c["customer_id", "asked_product_id"]
    asks = (
        select(*pair, func.min(decisions.c.time).label("time"))
        .where(decisions.c.experiment == name, decisions.c.asked_product_id.is_not(None))
        .group_by(*pair)
        .subquery()
    )
    adds, purchases = _count("adds", added(*asks.c, end)), _count("purchases", bought(*asks.c))
    return select(asks.c.customer_id, adds, purchases).group_by(asks.c.customer_id)


def _policies(name: str, end: Value) -> Query:
    return (
        _whether("policies", name, insured(assignments.c.customer_id, assignments.c.time, end))
        .add_columns(func.sum(PREMIUM, type_=Double).label("premium"))
        .select_from(policies)
    )


def _leads(name: str, end: Value) -> Query:
    theirs = leads.c.customer_id == assignments.c.customer_id
    return _whether("leads", name, theirs & leads.c.consented.between(assignments.c.time, end))


def _opt_outs(name: str, end: Value) -> Query:
    theirs = quiet_customers.c.customer_id == assignments.c.customer_id
    return _whether("opt_outs", name, theirs & quiet_customers.c.opted_out.between(assignments.c.time, end))


def _whether(label: str, name: str, happened: Value) -> Query:
    one = cast(literal(1), Integer).label(label)
    customer = assignments.c.customer_id
    return select(customer, one).where(assignments.c.experiment == name, happened).group_by(customer)


def _count(label: str, condition: ColumnElement[bool]) -> Value:
    return func.count().filter(condition).label(label)
