"""What the console's pages show."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any

from sqlalchemy import BigInteger, Connection, Row, func, select, type_coerce

from tact.assistant.offers.reasons import SHOWN
from tact.assistant.store.conversation_tables import turns, unanswered
from tact.assistant.store.offer_tables import decisions, leads, quiet_customers
from tact.assistant.store.schema import MICROSECOND
from tact.assistant.store.shop_tables import customers

ROWS = 100

Rows = Sequence[Row[*tuple[Any, ...]]]


@dataclass
class Activity:
    open_leads: int
    opt_outs: int
    offers: Counter[str] = field(default_factory=Counter)  # by kind
    accepted: Counter[str] = field(default_factory=Counter)
    silences: Counter[str] = field(default_factory=Counter)  # by reason
    chances_by_day: Counter[int] = field(default_factory=Counter)
    offers_by_day: Counter[int] = field(default_factory=Counter)


def activity(connection: Connection, since: datetime) -> Activity:
    found = Activity(
        connection.scalar(select(func.count()).where(leads.c.closed.is_(None))) or 0,
        connection.scalar(select(func.count()).where(quiet_customers.c.opted_out >= since)) or 0,
    )
    elapsed = type_coerce(decisions.c.time - since, BigInteger)
    row = decisions.c
    keys = (elapsed // (timedelta(days=1) // MICROSECOND)).label("day"), row.kind, row.reason, row.outcome
    tally = select(*keys, func.count()).where(row.time >= since).group_by(*keys)
    for day, kind, reason, outcome, count in connection.execute(tally):
        found.chances_by_day[day] += count
        if reason == SHOWN:
            found.offers_by_day[day] += count
            found.offers[kind] += count
            found.accepted[kind] += count * (outcome == "accepted")
        else:
            found.silences[reason] += count
    return found


def latest_decisions(connection: Connection, *, offers_only: bool) -> Rows:
    statement = (
        select(*decisions.c["time", "customer_id", "shown", "proposals"], turns.c.message, customers.c.name)
        .join_from(decisions, turns, turns.c.id == decisions.c.turn_id)
        .outerjoin(customers, customers.c.id == decisions.c.customer_id)
        .order_by(decisions.c.time.desc())
        .limit(ROWS)
    )
    return connection.execute(statement.where(decisions.c.shown) if offers_only else statement).all()


def sessions(connection: Connection, customer_id: str) -> list[Rows]:
    """The customer's latest turns, each with its decision if it had one. The newest session comes first."""
    statement = (
        select(
            *turns.c["time", "session_id", "channel", "intent", "message", "reply"],
            *decisions.c["experiment", "arm", "shown", "outcome", "proposals"],
        )
        .outerjoin_from(turns, decisions, decisions.c.turn_id == turns.c.id)
        .where(turns.c.customer_id == customer_id)
        .order_by(turns.c.time.desc())
        .limit(ROWS)
    )
    return [[*rows][::-1] for _, rows in groupby(connection.execute(statement), lambda row: row.session_id)]


def customer_name(connection: Connection, customer_id: str) -> str | None:
    return connection.scalar(select(customers.c.name).where(customers.c.id == customer_id))


def most_asked_unanswered(connection: Connection) -> Rows:
    keys = unanswered.c["product_id", "subject", "topic"]
    askers = func.count(unanswered.c.customer_id.distinct()).label("customers")
    example, last = func.min(unanswered.c.question).label("example"), func.max(unanswered.c.time).label("last")
    statement = select(*keys, askers, example, last).group_by(*keys).order_by(askers.desc(), last.desc())
    return connection.execute(statement.limit(ROWS)).all()
