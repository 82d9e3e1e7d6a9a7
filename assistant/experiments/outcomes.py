"""What each enrolled customer did. The database does the counting."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import Any, NamedTuple

import polars as pl
from sqlalchemy import BigInteger, Double, Integer, Select, and_, cast, exists, func, literal, select

from tact.assistant.experiments.lifecycle import Experiment
from tact.assistant.offers.followed import PREMIUM, Value, bought, insured
from tact.assistant.offers.reasons import SHOWN, UNAVAILABLE
from tact.assistant.shop import Shop
from tact.assistant.store.conversation_tables import list_adds
from tact.assistant.store.frames import read_frame
from tact.assistant.store.offer_tables import asked_products, assignments, decisions, leads, quiet_customers
from tact.assistant.store.schema import Instant
from tact.assistant.store.shop_tables import policies

Query = Select[*tuple[Any, ...]]


class Outcomes(NamedTuple):
    """Both are by assigned arm, whatever the customer was in fact shown."""

    customers: pl.DataFrame  # a row for each, with a column for each of `MEASURES`
    arms: pl.DataFrame  # counts of decisions


def read_outcomes(shop: Shop, experiment: Experiment, now: datetime) -> Outcomes:
    name, end = experiment.name, literal(experiment.stopped or now, Instant)

    def read(query: Query) -> pl.DataFrame:
        with shop.db.read() as connection:
            return read_frame(connection, query)

    # The two that scan the whole log spend their time in the database, and so can run beside the rest.
    with ThreadPoolExecutor() as pool:
        arms, purchases = pool.submit(read, _decisions(name)), pool.submit(read, _purchases(name))
        customers = read(_enrolled(name))
        queries = (_adds(name, end), _policies(name, end), _leads(name, end), _opt_outs(name, end))
        for part in (*map(read, queries), purchases.result()):
            customers = customers.join(part, on="customer_id", how="left")
    customers = customers.with_columns(pl.col(pl.Int64, pl.Float64).fill_null(0))
    return Outcomes(customers.with_columns(added=(pl.col("adds") > 0).cast(pl.Int64)), arms.result())


def _enrolled(name: str) -> Query:
    columns = assignments.c["customer_id", "arm", "phase", "time", "asked", "prior_purchases", "prior_habit"]
    return select(*columns).where(assignments.c.experiment == name)


def _decisions(name: str) -> Query:
    row = decisions.c
    prompt = and_(row.reason == SHOWN, row.kind == "add_to_list")
    counts = {
        "decisions": func.count(),
        "timeouts": func.count().filter(row.reason == UNAVAILABLE),
        "offers": func.count().filter(row.reason == SHOWN),
        "prompts": func.count().filter(prompt),
        "accepted": func.count().filter(row.outcome == "accepted", prompt),
    }
    each = (
        select(row.customer_id, func.min(row.arm).label("first"), func.max(row.arm).label("last"))
        .add_columns(*(count.label(label) for label, count in counts.items()))
        .where(row.experiment == name)
        .group_by(row.customer_id)
        .subquery()
    )
    arm = assignments.c.arm
    return (
        select(arm, func.count().filter((each.c.first != arm) | (each.c.last != arm)).label("crossovers"))
        .add_columns(*(cast(func.sum(each.c[label]), BigInteger).label(label) for label in counts))
        .where(assignments.c.experiment == name, assignments.c.customer_id == each.c.customer_id)
        .group_by(arm)
    )


def _adds(name: str, end: Value) -> Query:
    """How many of the products that they asked about they then added."""
    # Adds are far fewer than questions, so they lead.
    asked = exists().where(
        asked_products.c.customer_id == list_adds.c.customer_id,
        asked_products.c.experiment == name,
        asked_products.c.product_id == list_adds.c.product_id,
        asked_products.c.time <= list_adds.c.time,
    )
    customer, products = list_adds.c.customer_id, func.count(list_adds.c.product_id.distinct()).label("adds")
    return select(customer, products).where(list_adds.c.time <= end, asked).group_by(customer)


def _purchases(name: str) -> Query:
    """How many of them they then bought."""
    customer, product, time = asked_products.c["customer_id", "product_id", "time"]
    return (
        select(customer, func.count().label("purchases"))
        .where(asked_products.c.experiment == name, bought(customer, product, time))
        .group_by(customer)
    )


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
