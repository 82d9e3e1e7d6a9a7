"""Takes a message through the steps of a turn, and gives the reply."""

from dataclasses import dataclass

from tact.assistant.conversation.committing import Parts, commit, queue_list_changes
from tact.assistant.conversation.hearing.message import Message
from tact.assistant.conversation.offering import consider_offer, settle_offer
from tact.assistant.conversation.turn import Handler, Turn
from tact.assistant.conversation.turn.memory import Memory
from tact.assistant.language.speech import speakable
from tact.assistant.offers import Offer
from tact.assistant.shop import Shop


@dataclass(frozen=True)
class Outcome:
    parts: Parts  # as Rasa's REST channel has them, less `recipient_id`
    memory: Memory


def answer_message(shop: Shop, message: Message, memory: Memory, handler: Handler) -> Outcome:
    """`handler` is the one that Rasa chose. Where that rests on the intent alone, it takes a second look first."""
    with shop.db.read_once() as connection:
        turn = Turn(shop, connection, message, memory)
        handler(turn)
        if not turn.leaves_record:
            return Outcome(_parts(turn, None), Memory())
        added = queue_list_changes(turn)
        settle_offer(turn, added)
        offer = consider_offer(turn, added) if turn.may_offer or turn.sensitive else None
    parts = _parts(turn, offer)
    if earlier := commit(turn, parts):
        return Outcome(earlier, Memory())
    return Outcome(parts, turn.memory)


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
