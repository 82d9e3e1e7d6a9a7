"""A session is a customer's turns with no long pause between them."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, bindparam, select

from tact.assistant.store.conversation_tables import turns
from tact.assistant.store.prepared import Prepared
from tact.assistant.store.shop_tables import customers

SESSION_GAP = timedelta(minutes=30)
TURNS_REMEMBERED = 10

_RECENT = Prepared(
    select(*turns.c["id", "session_id", "time", "language", "intent", "message"])
    .where(turns.c.customer_id == bindparam("customer_id"))
    .order_by(turns.c.time.desc())
    .limit(TURNS_REMEMBERED)
)
_REPLY = Prepared(select(turns.c.reply).where(turns.c.id == bindparam("turn_id")))
_LANGUAGE = Prepared(select(customers.c.language).where(customers.c.id == bindparam("customer_id")))


@dataclass(frozen=True)
class Session:
    id: str
    language: str | None  # the last turn's, or else the tag in the customer's record
    last_turn_id: str | None = None
    messages: list[str] = field(default_factory=list)  # the customer's, oldest first
    last_intent: str | None = None  # the last that was no request to repeat


def current_session(connection: Connection, customer_id: str, turn_id: str, at: datetime) -> Session:
    """A new session is named after its first turn."""
    recent = _RECENT.all(connection, {"customer_id": customer_id})
    if not recent:
        return Session(turn_id, _LANGUAGE.scalar(connection, {"customer_id": customer_id}))
    last = recent[0]
    if at - last.time > SESSION_GAP:
        return Session(turn_id, last.language)
    messages = [turn.message for turn in reversed(recent) if turn.session_id == last.session_id]
    intent = next((turn.intent for turn in recent if turn.intent != "repeat"), None)
    return Session(last.session_id, last.language, last.id, messages, intent)


def reply_of(connection: Connection, turn_id: str | None) -> list[dict[str, Any]] | None:
    return _REPLY.scalar(connection, {"turn_id": turn_id})
