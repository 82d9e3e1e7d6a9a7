"""Short-lived secrets that stand for one customer. As with keys, only a hash is stored."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from tact.assistant import clock
from tact.assistant.gateway.keys import digest
from tact.assistant.store.gateway_tables import passes

Purpose = Literal["web", "alexa"]


@dataclass(frozen=True)
class Pass:
    secret: str
    expires: datetime


def issue(connection: Connection, purpose: Purpose, customer_id: str, secret: str, lasts: timedelta) -> Pass:
    now = clock.now()
    connection.execute(delete(passes).where(passes.c.expires <= now))
    row = {"digest": digest(secret), "purpose": purpose, "customer_id": customer_id, "expires": now + lasts}
    connection.execute(insert(passes), row)
    return Pass(secret, now + lasts)


def holder(connection: Connection, purpose: Purpose, secret: str) -> str | None:
    return connection.scalar(select(passes.c.customer_id).where(_valid(purpose, secret)))


def use_up(connection: Connection, purpose: Purpose, secret: str) -> str | None:
    """Its holder, the first time only."""
    return connection.scalar(delete(passes).where(_valid(purpose, secret)).returning(passes.c.customer_id))


def withdraw(connection: Connection, purpose: Purpose, customer_id: str) -> None:
    connection.execute(delete(passes).where(passes.c.purpose == purpose, passes.c.customer_id == customer_id))


def _valid(purpose: Purpose, secret: str) -> ColumnElement[bool]:
    return (passes.c.digest == digest(secret)) & (passes.c.purpose == purpose) & (passes.c.expires > clock.now())
