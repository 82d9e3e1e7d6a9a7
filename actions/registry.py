"""Tact's custom actions. data/rules.yml says when each runs."""

from collections.abc import Callable
from functools import partial

from rasa_sdk import Action

from tact.actions.base import TactAction
from tact.assistant.conversation.handlers import chat, choices, fragments, preferences
from tact.assistant.conversation.handlers.insurance import calls, explaining, presenting
from tact.assistant.conversation.handlers.lists import ordering, whole_list
from tact.assistant.conversation.handlers.overruling import with_second_look
from tact.assistant.conversation.handlers.products import questions
from tact.assistant.conversation.turn import Handler, Turn
from tact.assistant.plugin.routing import routes
from tact.assistant.shop import Shop

# These rest on the intent alone, so the catalogue and the shopper's words may overrule it.
BY_INTENT: dict[str, Handler] = {
    "action_tact_answer": questions.answer,
    "action_tact_follow_up": fragments.follow_up,
    "action_tact_take_fragment": fragments.take_fragment,
    "action_tact_edit_list": ordering.edit_list,
    "action_tact_read_list": whole_list.read_list,
    "action_tact_ask_to_clear": whole_list.ask_to_clear,
    "action_tact_undo": whole_list.undo,
    "action_tact_stray_answer": fragments.stray_answer,
    "action_tact_accept": choices.accept,
    "action_tact_decline": choices.decline,
    "action_tact_choose": choices.choose,
    "action_tact_present_insurance": presenting.present,
    "action_tact_explain_insurance": explaining.explain,
    "action_tact_list_policies": presenting.list_policies,
    "action_tact_help_with_claim": presenting.help_with_claim,
    "action_tact_request_call": calls.request_call,
    "action_tact_withdraw_lead": calls.withdraw_lead,
    "action_tact_stop_offers": preferences.stop_offers,
    "action_tact_resume_offers": preferences.resume_offers,
    "action_tact_show_data": preferences.show_data,
    "action_tact_ask_to_erase": preferences.ask_to_erase,
    "action_tact_repeat": chat.repeat,
    "action_tact_courtesy": chat.courtesy,
    "action_tact_small_talk": chat.small_talk,
    "action_tact_fallback": chat.fallback,
}
# These take the answer that a form collected.
BY_FORM: dict[str, Handler] = {
    "action_tact_clear_list": whole_list.clear_list,
    "action_tact_erase": preferences.erase,
    "action_tact_take_consent": calls.take_consent,
    "action_tact_take_age": calls.take_age,
    "action_tact_take_region": calls.take_region,
    "action_tact_take_phone": calls.take_phone,
}


def _by_the_rules(turn: Turn) -> Handler:
    """What data/rules.yml runs for an overruled intent. Only Rasa's own reading of a message can complete a form."""
    names = (routes().get((question, turn.intent)) for question in (turn.asked.kind if turn.asked else None, None))
    return next(BY_INTENT[name] for name in names if name in BY_INTENT)


HANDLERS = {name: with_second_look(handler, _by_the_rules) for name, handler in BY_INTENT.items()} | BY_FORM

# Each makes its action for a shop.
ACTIONS: list[Callable[[Shop], Action]] = [partial(TactAction, name, handler) for name, handler in HANDLERS.items()]
