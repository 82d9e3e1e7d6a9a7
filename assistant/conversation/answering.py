"""Answers a message, and commits the reply, the list change and the offer decision together or not at all."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, insert
from sqlalchemy.exc import IntegrityError

from tact.assistant.conversation.hearing.message import Message
from tact.assistant.conversation.offering import consider_offer, settle_offer
from tact.assistant.conversation.turn import Handler, Turn
from tact.assistant.conversation.turn.memory import Memory
from tact.assistant.conversation.turn.session import reply_of
from tact.assistant.language.speech import speakable
from tact.assistant.lists.storage import save_items
from tact.assistant.offers import Offer
from tact.assistant.shop import Shop
from tact.assistant.store.conversation_tables import list_adds, turns
from tact.assistant.store.prepared import Prepared

UNDO_DEPTH = 5

_RECORD_TURN = Prepared(insert(turns))
_RECORD_ADDS = Prepared(insert(list_adds))

Parts = list[dict[str, Any]]


@dataclass(frozen=True)
class Outcome:
    parts: Parts  # as Rasa's REST channel has them, less `recipient_id`
    memory: Memory


def answer_message(shop: Shop, message: Message, memory: Memory, handler: Handler) -> Outcome:
    """A turn id that is committed already changes nothing, and gets the reply that it got then."""
    with shop.db.read_once() as connection:
        turn = Turn(shop, connection, message, memory)
        handler(turn)
        if not turn.leaves_record:
            return Outcome(_parts(turn, None), Memory())
        added = _note_list_changes(turn)
        settle_offer(turn, added)
        parts = _parts(turn, consider_offer(turn, added) if turn.may_offer or turn.sensitive else None)
    try:
        with shop.db.write() as connection:
            _record(connection, turn, parts)
            for write in turn.writes:
                write(connection)
    except IntegrityError:
        with shop.db.read() as connection:
            if (earlier := reply_of(connection, message.turn_id)) is None:
                raise
        return Outcome(earlier, Memory())
    return Outcome(parts, turn.memory)


def _note_list_changes(turn: Turn) -> list[str]:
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


def _parts(turn: Turn, offer: Offer | None) -> Parts:
    sentences = [*turn.sentences, turn.closing] if turn.closing else turn.sentences
    parts: Parts = [{"text": turn.words("sentence_gap").join(sentences)}] if sentences else []
    if turn.prompt:
        # A button sends its own words, so that it can say nothing that a shopper could not type.
        buttons = [{"title": title, "payload": title} for title in turn.buttons]
        parts.append({"text": turn.prompt, "buttons": buttons} if buttons else {"text": turn.prompt})
    if turn.message.voice:
        parts = [{"text": speakable(part["text"], turn.language)} for part in parts]
    about = {
        "turn_id": turn.message.turn_id,
        "intent": turn.intent,
        "language": turn.language,
        "expects_answer": turn.prompt is not None,
        "offer": offer and {"kind": offer.kind, "product_id": offer.product_id},
    }
    return [*parts, {"custom": {"tact": about}}]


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
