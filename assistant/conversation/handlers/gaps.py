"""Questions that Tact could not answer, kept so that the shop can fill the gap."""

from sqlalchemy import insert

from tact.assistant.catalog import Item
from tact.assistant.conversation.turn import Turn
from tact.assistant.store.conversation_tables import unanswered

_RECORD = insert(unanswered)


def record_gap(turn: Turn, subject: Item | str, topic: str, question: str) -> None:
    """`subject` is what was asked about, or the words that matched nothing."""
    product_id, name = (None, subject) if isinstance(subject, str) else (subject.id, subject.name)
    row = {"customer_id": turn.customer_id, "time": turn.time, "product_id": product_id, "subject": name}
    turn.writes.append(lambda connection: connection.execute(_RECORD, row | {"topic": topic, "question": question}))
