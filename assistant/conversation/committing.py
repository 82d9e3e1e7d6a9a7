"""Stores all that a turn did in one transaction, so that it happens wholly or not at all, and never twice."""

from typing import Any

from sqlalchemy import Connection, insert
from sqlalchemy.exc import IntegrityError

from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.session import reply_of
from tact.assistant.lists.storage import save_items
from tact.assistant.store.conversation_tables import list_adds, turns
from tact.assistant.store.prepared import Prepared

UNDO_DEPTH = 5

_RECORD_TURN = Prepared(insert(turns))
_RECORD_ADDS = Prepared(insert(list_adds))

Parts = list[dict[str, Any]]


def queue_list_changes(turn: Turn) -> list[str]:
    """Queues the list's writes, and returns the products that the turn put on it."""
    changes = turn.shopping_list.changes() if turn.has_opened_list else []
    if not changes:
        return []
    turn.writes.append(lambda connection: save_items(connection, turn.customer_id, list(turn.shopping_list)))
    if not turn.undoable:
        return []
    turn.memory.history = [*turn.memory.history, changes][-UNDO_DEPTH:]
    added = [each.after.product_id for each in changes if each.after and each.after.product_id and not each.before]
    if added:
        row = {"customer_id": turn.customer_id, "turn_id": turn.message.turn_id, "time": turn.time}
        rows = [row | {"product_id": product_id} for product_id in added]
        turn.writes.append(lambda connection: _RECORD_ADDS.execute(connection, *rows))
    return added


def commit(turn: Turn, parts: Parts) -> Parts | None:
    """If the turn's id is committed already, it changes nothing and returns the reply given then."""
    try:
        with turn.shop.db.write() as connection:
            _record(connection, turn, parts)
            for write in turn.writes:
                write(connection)
    except IntegrityError:
        with turn.shop.db.read() as connection:
            if (earlier := reply_of(connection, turn.message.turn_id)) is None:
                raise
        return earlier
    return None


def _record(connection: Connection, turn: Turn, parts: Parts) -> None:
    row = {
        "id": turn.message.turn_id,
        "customer_id": turn.customer_id,
        "session_id": turn.session.id,
        "time": turn.time,
        "channel": turn.message.channel,
        "language": turn.language,
        "intent": turn.intent,
        "product_id": turn.product_id,
        "message": turn.text,
        "reply": parts,
    }
    _RECORD_TURN.execute(connection, row)
