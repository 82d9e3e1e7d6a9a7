"""What the gateway reads and writes around a turn: the reply that answers a retry, and the dialogue's state."""

from typing import Any

from sqlalchemy import ClauseElement, Connection, bindparam, select

from tact.assistant import clock
from tact.assistant.conversation.turn.session import SESSION_GAP, reply_of
from tact.assistant.errors import ConflictError
from tact.assistant.gateway.messages import Message, Reply
from tact.assistant.gateway.rasa_client import disarmed
from tact.assistant.shop import Shop
from tact.assistant.store.conversation_tables import turns
from tact.assistant.store.database import upsert
from tact.assistant.store.gateway_tables import dialogue_states
from tact.assistant.store.prepared import Prepared

_NEWEST_TURN = (
    select(turns.c.id).where(turns.c.customer_id == bindparam("customer_id")).order_by(turns.c.time.desc()).limit(1)
)
# After a crash between a turn and its state, the older state must not come back: a "yes" would answer an old question.
_STATE = Prepared(
    select(dialogue_states.c.state).where(
        dialogue_states.c.customer_id == bindparam("customer_id"),
        dialogue_states.c.turn_id == _NEWEST_TURN.scalar_subquery(),
        dialogue_states.c.time > bindparam("since"),
    )
)


def recorded_reply(shop: Shop, message: Message) -> Reply | None:
    with shop.db.read() as connection:
        parts = reply_of(connection, message.turn_id)
    return None if parts is None else Reply(parts)


def reply_or_state(shop: Shop, message: Message) -> Reply | dict[str, Any]:
    """The reply, if this is a retry; else the state in which the message finds the dialogue."""
    with shop.db.read_once() as connection:
        if (reply := recorded_reply(shop, message)) is None:
            return load_state(shop, message.customer_id)
        # Repeating the old reply would drop the new message without a word.
        if connection.scalar(select(turns.c.message).where(turns.c.id == message.turn_id)) != disarmed(message.text):
            raise ConflictError("That request_id was used for another message. Give each new message a new one.")
        return reply


def load_state(shop: Shop, customer_id: str) -> dict[str, Any]:
    with shop.db.read() as connection:
        return _STATE.scalar(connection, {"customer_id": customer_id, "since": clock.now() - SESSION_GAP}) or {}


def save_state(shop: Shop, message: Message, state: dict[str, Any]) -> None:
    row = {"customer_id": message.customer_id, "turn_id": message.turn_id, "time": clock.now(), "state": state}
    with shop.db.write(flush=False) as connection:  # all that a power cut can lose is the open question
        _replace_state.execute(connection, row)


@Prepared
def _replace_state(connection: Connection) -> ClauseElement:
    insert = upsert(connection, dialogue_states)
    return insert.on_conflict_do_update(index_elements=["customer_id"], set_=dict(insert.excluded))
