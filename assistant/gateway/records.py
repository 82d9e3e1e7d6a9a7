"""What the gateway reads and writes around a turn: the reply that answers a retry, and the dialogue's state."""

from typing import Any

from sqlalchemy import bindparam, select

from tact.assistant import clock
from tact.assistant.conversation.session import SESSION_GAP, reply_of
from tact.assistant.gateway.messages import Message, Reply
from tact.assistant.shop import Shop
from tact.assistant.store.conversation_tables import turns
from tact.assistant.store.database import upsert
from tact.assistant.store.gateway_tables import dialogue_states

_NEWEST_TURN = (
    select(turns.c.id).where(turns.c.customer_id == bindparam("customer_id")).order_by(turns.c.time.desc()).limit(1)
)
# After a crash between a turn and its state, the older state must not come back: a "yes" would answer an old question.
_STATE = select(dialogue_states.c.state).where(
    dialogue_states.c.customer_id == bindparam("customer_id"),
    dialogue_states.c.turn_id == _NEWEST_TURN.scalar_subquery(),
    dialogue_states.c.time > bindparam("since"),
)


def recorded_reply(shop: Shop, message: Message) -> Reply | None:
    with shop.db.read() as connection:
        parts = reply_of(connection, message.turn_id)
    return None if parts is None else Reply(parts)


def load_state(shop: Shop, customer_id: str) -> dict[str, Any]:
    with shop.db.read() as connection:
        return connection.scalar(_STATE, {"customer_id": customer_id, "since": clock.now() - SESSION_GAP}) or {}


def save_state(shop: Shop, message: Message, state: dict[str, Any]) -> None:
    with shop.db.write() as connection:
        row = {"turn_id": message.turn_id, "time": clock.now(), "state": state}
        insert = upsert(connection, dialogue_states).values(customer_id=message.customer_id, **row)
        connection.execute(insert.on_conflict_do_update(index_elements=["customer_id"], set_=row))
