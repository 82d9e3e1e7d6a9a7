"""Runs the handler that Rasa chose, unless a second look finds another intent, or two requests in one message."""

from collections.abc import Callable

from tact.assistant.conversation.handlers import preferences
from tact.assistant.conversation.handlers.lists import ordering
from tact.assistant.conversation.handlers.lists.editor import apply_edits
from tact.assistant.conversation.handlers.products import questions
from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.cues import AGREEMENT, Cue
from tact.assistant.conversation.hearing.hints import Hint
from tact.assistant.conversation.hearing.intents import EDITS, OF_THE_SHELF
from tact.assistant.conversation.second_look import second_look
from tact.assistant.conversation.turn import Handler, Turn

SECOND_THOUGHTS = ("list_change", "list_remove", "deny")


def with_second_look(chosen: Handler, by_the_rules: Callable[[Turn], Handler]) -> Handler:
    def handle(turn: Turn) -> None:
        turn.intent = intent = second_look(turn)
        if turn.tells_of_a_death:
            turn.say("condolence")
        if Hint.NO_OFFERS in turn.hints and turn.names_product:  # "no more suggestions, and how much is bread?"
            preferences.stop_offers(turn)
        if turn.interrupted_by_an_offer and intent in SECOND_THOUGHTS and not turn.cues & AGREEMENT:
            turn.focus_on([item.product_id for item in turn.just_added if item.product_id])  # "make that two"
        is_question = intent.startswith("ask_") or intent == "follow_up"
        if is_question and turn.asked and turn.was_asked("edit") and turn.agrees_and_goes_on and turn.names_goods:
            apply_edits(turn, turn.asked.edits)  # "sure, and what about salmon?"
        if _orders_and_asks(turn):
            _order_then_answer(turn)
        else:
            handler = chosen if intent == turn.message.intent else by_the_rules(turn)
            handler(turn)

    return handle


def _orders_and_asks(turn: Turn) -> bool:
    """As in "add butter, and how much is bread?" and "is there any salmon? If so, add it"."""
    if turn.intent in EDITS:
        return Cue.PRICE in turn.cues and Cue.LIST not in turn.cues
    if turn.intent not in OF_THE_SHELF or Cue.ELSEWHERE in turn.cues:
        return False
    return any(each.is_an_order and each.verb in (Verb.ADD, Verb.REMOVE) for each in turn.requests)


def _order_then_answer(turn: Turn) -> None:
    """The reply gives the answer first, and reports the one intent that was found."""
    reported = turn.intent
    order, question = (reported, "ask_price") if reported in EDITS else ("list_add", reported)
    turn.intent = order
    ordering.edit_list(turn)
    of_the_order, turn.sentences = turn.sentences, []
    turn.intent = question
    questions.answer(turn)
    turn.sentences = [*dict.fromkeys([*turn.sentences, *of_the_order])]
    turn.intent = reported
