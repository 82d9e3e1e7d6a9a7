"""Trackers that live for one turn.

Between turns a conversation is only its filled slots and its open form. The gateway keeps that state in the database
and sends it with each message, so turn 600 costs what turn 1 does, and Rasa has nothing to lose, share or erase.
"""

from contextvars import ContextVar
from typing import Any

from rasa.core.tracker_store import TrackerStore
from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, ActionExecutionRejected, ActiveLoop, SlotSet
from rasa.shared.core.trackers import DialogueStateTracker

State = dict[str, Any]


def state_of(tracker: DialogueStateTracker) -> State:
    """Empty when there is nothing to remember."""
    state = {
        "slots": {slot.name: slot.value for slot in tracker.slots.values() if slot.value != slot.initial_value},
        "form": tracker.active_loop_name,
        "form_rejected": tracker.is_active_loop_rejected,
    }
    return {name: value for name, value in state.items() if value}


def tracker_from(sender_id: str, state: State, domain: Domain) -> DialogueStateTracker:
    """A tracker that is listening. What a newer domain no longer has is left out."""
    tracker = DialogueStateTracker(sender_id, domain.slots)
    for name, value in state.get("slots", {}).items():
        if name in tracker.slots:
            tracker.update(SlotSet(name, value))
    if (form := state.get("form")) in domain.form_names:
        tracker.update(ActiveLoop(form))
        if state.get("form_rejected"):
            tracker.update(ActionExecutionRejected(form))
    tracker.update(ActionExecuted(ACTION_LISTEN_NAME))
    return tracker


class TurnTrackers(TrackerStore):
    """Gives each turn in progress its own tracker."""

    def __init__(self) -> None:
        super().__init__(domain=None)
        self.current: ContextVar[DialogueStateTracker] = ContextVar("tracker")

    async def retrieve(self, sender_id: str) -> DialogueStateTracker:
        return self.current.get()

    async def save(self, tracker: DialogueStateTracker) -> None:
        """Rasa has changed the very object that `retrieve` gave it."""
