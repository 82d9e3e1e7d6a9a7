"""The two actions that `tact plugin` puts in another bot's domain."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import EventType, FollowupAction, SlotSet
from rasa_sdk.executor import CollectingDispatcher

from tact.actions.base import FORMS, TactAction
from tact.actions.registry import HANDLERS
from tact.assistant.catalog import choose
from tact.assistant.conversation.turn import Turn
from tact.assistant.plugin import ASKED, MEMORY, OFFER, PRODUCT, REPLY
from tact.assistant.plugin.routing import routes
from tact.assistant.shop import Shop


class PluginAction(Action):
    """Leaves no form open and sets no slot that lasts, so the bot's own stories go on as if Tact had not spoken."""

    def __init__(self, name: str, handler: Callable[[Tracker, Turn], None], shop: Shop) -> None:
        self._name, self._handler, self._shop = name, handler, shop

    def name(self) -> str:
        return self._name

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[EventType]:
        action = TactAction(self._name, partial(self._handler, tracker), self._shop)
        all_events = await action.run(dispatcher, tracker, domain)
        memory = next(event for event in all_events if event.get("name") == MEMORY)
        if tracker.get_latest_input_channel() != "rest":  # Slack and the like take a custom message for their own API
            dispatcher.messages = [message for message in dispatcher.messages if not message["custom"]]
        slots = {ASKED: True if memory["value"].get("question") else None, PRODUCT: None}
        events = [memory, *(SlotSet(name, value) for name, value in slots.items() if tracker.get_slot(name) != value)]
        if self._name == REPLY and tracker.get_slot(ASKED):
            events.append(FollowupAction("action_listen"))  # the rule that ran may no longer fit the slot
        return events


def reply(_: Tracker, turn: Turn) -> None:
    """Does what Tact's own rules would."""
    question = turn.asked.kind if turn.asked else None
    form, _slot = FORMS.get(question or "", (None, None))
    found = (routes().get((each, turn.intent)) for each in (question, form, None))
    HANDLERS[next(filter(None, found), "action_tact_fallback")](turn)


def offer(tracker: Tracker, turn: Turn) -> None:
    """Says nothing but an offer, if one is due. The product is the one in the slot, or else in the message."""
    if (product_id := tracker.get_slot(PRODUCT)) is not None:
        turn.is_product_question = True
        product = turn.catalog.product(str(product_id))
    else:
        named = next((each for each in turn.mentions if each.products and not each.incidental), None)
        turn.is_product_question = bool(named)
        product = choose(turn.shop, turn.customer_id, named).product if named else None
    turn.product_id = product.id if product else None
    turn.focus_on([product.id] if product else [])


PLUGIN_ACTIONS = [partial(PluginAction, REPLY, reply), partial(PluginAction, OFFER, offer)]
