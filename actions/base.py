"""What every action does: read the tracker, call the application, utter the reply and set the slots."""

import asyncio
import uuid
from typing import Any

import msgspec
from rasa_sdk import Action, Tracker
from rasa_sdk.events import ActiveLoop, EventType, FollowupAction, SlotSet
from rasa_sdk.executor import CollectingDispatcher

from tact.assistant.conversation.answering import answer_message
from tact.assistant.conversation.hearing.message import Message
from tact.assistant.conversation.turn import Handler
from tact.assistant.conversation.turn.memory import Memory
from tact.assistant.encoder import encoder_fingerprint
from tact.assistant.rasa_runtime.sentence_encoder import unpack_vector
from tact.assistant.shop import Shop

NEAR_TIE = 0.7  # of the best intent's confidence
# For each kind of question, the form that collects its answer, and the slot that the form fills.
FORMS = {
    "clear": ("tact_clear_form", "tact_confirmed"),
    "erase": ("tact_erase_form", "tact_confirmed"),
    "consent": ("tact_consent_form", "tact_confirmed"),
    **dict.fromkeys(("age", "region", "phone"), ("tact_lead_form", "tact_lead_detail")),
}


class TactAction(Action):
    def __init__(self, name: str, handler: Handler, shop: Shop) -> None:
        self._name, self._handler, self._shop = name, handler, shop

    def name(self) -> str:
        return self._name

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[EventType]:
        message, memory = self._message(tracker), _memory(tracker)
        outcome = await asyncio.to_thread(answer_message, self._shop, message, memory, self._handler)
        for part in outcome.parts:
            dispatcher.utter_message(part.get("text"), buttons=part.get("buttons"), json_message=part.get("custom"))
        return _events(tracker, outcome.memory)

    def _message(self, tracker: Tracker) -> Message:
        """Someone else's bot may send no metadata and no vector."""
        parsed = tracker.latest_message
        said = tracker.get_last_event_for("user") or {}
        metadata = said.get("metadata") or {}
        is_usable = "sentence_vector" in parsed and parsed.get("encoder") == encoder_fingerprint(self._shop.settings)
        intent = parsed["intent"]["name"]
        return Message(
            turn_id=metadata.get("turn_id") or parsed.get("message_id") or uuid.uuid4().hex,
            customer_id=tracker.sender_id,
            text=parsed.get("text") or "",
            intent="out_of_scope" if intent == "nlu_fallback" else intent,
            confidence=parsed["intent"].get("confidence") or 0,
            rivals=_rivals_in(parsed.get("intent_ranking") or []),
            channel=metadata.get("channel") or said.get("input_channel") or "rasa",
            voice=bool(metadata.get("voice")),
            language=metadata.get("language"),
            vector=unpack_vector(parsed["sentence_vector"]) if is_usable else None,
        )


def _rivals_in(ranking: list[dict[str, Any]]) -> tuple[str, ...]:
    best = max((each["confidence"] for each in ranking), default=0)
    return tuple(each["name"] for each in ranking if each["confidence"] >= NEAR_TIE * best)


def _memory(tracker: Tracker) -> Memory:
    try:
        memory = msgspec.convert(tracker.get_slot("tact_memory") or {}, Memory)
    except msgspec.ValidationError:  # left by another version
        return Memory()
    if _messages_since_ours(tracker) > 1:  # the bot's own skills had a turn in between, and may have asked something
        memory.question = None
    return memory


def _messages_since_ours(tracker: Tracker) -> int:
    count = 0
    for event in reversed(tracker.events):
        if event["event"] == "slot" and event["name"] == "tact_memory":
            break
        count += event["event"] == "user"
    return count


def _events(tracker: Tracker, memory: Memory) -> list[EventType]:
    """Starts the form that collects the answer to this reply's question, and ends any that was left unanswered."""
    question = memory.question and memory.question.kind
    slots = {"tact_question": question, "tact_confirmed": None, "tact_lead_detail": None}
    events = [SlotSet(name, value) for name, value in slots.items() if tracker.get_slot(name) != value]
    form, slot = FORMS.get(question or "", (None, None))
    if form or any(tracker.active_loop_name == ours for ours, _ in FORMS.values()):
        events += [ActiveLoop(form), SlotSet("requested_slot", slot)]
    # The new slots no longer fit the rule that ran, so Rasa would fall back and revert them, unless told to listen.
    return [*events, SlotSet("tact_memory", msgspec.to_builtins(memory)), FollowupAction("action_listen")]
