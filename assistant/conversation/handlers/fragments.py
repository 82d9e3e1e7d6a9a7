"""Messages that answer no question, yet mean nothing without the turn before them: "and the eggs?", "no, two"."""

from tact.assistant.conversation.handlers import chat
from tact.assistant.conversation.handlers.insurance import calls, explaining, presenting
from tact.assistant.conversation.handlers.lists import ordering, whole_list
from tact.assistant.conversation.handlers.lists.editor import apply_edits
from tact.assistant.conversation.handlers.products import questions
from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.hearing.hints import Hint, is_allergen
from tact.assistant.conversation.hearing.intents import OF_CONTENTS
from tact.assistant.conversation.meaning.edits import edits_for
from tact.assistant.conversation.meaning.insurances import (
    ABOUT_A_CALL,
    insurances_named,
    is_about_terms,
    is_insurance_talk,
)
from tact.assistant.conversation.meaning.references import described, nearby
from tact.assistant.conversation.meaning.subjects import Subjects, subjects_of
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Enquiry

TAKING_BACK = {Cue.RETRACTION, Cue.REMOVE, Cue.CORRECTION, Cue.NOT}


def stray_answer(turn: Turn) -> None:
    """With no question open, a yes changes nothing. A no may correct the last turn, and "cancel" takes it back."""
    just_added, is_correction = turn.just_added, any(each.corrects for each in turn.requests)
    if turn.intent == "affirm":
        _stray_yes(turn)
    elif turn.was_asked("phone") and turn.intent == "deny":
        calls.take_phone(turn)
    elif turn.just_opened or turn.was_asked("age", "region"):
        calls.withdraw_lead(turn)
    elif just_added and (edits := edits_for(turn, turn.requests, Verb.CHANGE)):
        apply_edits(turn, edits)
    elif just_added and turn.intent == "cancel" and turn.cues & TAKING_BACK:
        whole_list.undo(turn)
    elif just_added and Cue.CORRECTION in turn.cues:
        ordering.ask_for_item(turn, Verb.CHANGE)
    elif not just_added and turn.memory.enquiry and is_correction and _points_at_goods(turn):
        follow_up(turn)  # "no, the big one", after a price
    else:
        turn.refused = True
        turn.say("okay")


def _stray_yes(turn: Turn) -> None:
    """It may still hold an order for what was just asked about: "yes, add two"."""
    is_named = Cue.ADD in turn.cues or turn.points_back or turn.names_goods  # a bare 要的 is only a yes
    is_order = any((each.verb is Verb.ADD and is_named) or each.amount.count for each in turn.requests)
    is_in_place = (turn.memory.enquiry or Cue.ADD in turn.cues) and not turn.is_question
    if is_order and is_in_place and (edits := edits_for(turn, turn.requests, Verb.ADD)):
        apply_edits(turn, edits)
    else:
        turn.say("nothing_asked")


def follow_up(turn: Turn) -> None:
    """Does for this product what the last turn did for another."""
    if _is_of_insurance(turn):
        _about_insurance(turn)
        return
    enquiry = turn.memory.enquiry
    is_asking = turn.cues & {Cue.WHAT_ABOUT, Cue.ENQUIRY, Cue.PRICE} or Hint.OPENS_QUESTION in turn.hints
    is_order = not turn.is_question and any(each.verb is Verb.ADD and Cue.ADD in each.cues for each in turn.requests)
    if is_order or (turn.just_edited and turn.mentions and not is_asking):
        ordering.edit_list(turn)
        return
    if enquiry is None or not enquiry.intent.startswith("ask_") or enquiry.intent == "ask_compare":
        enquiry = Enquiry("ask_stock", turn.text)
    focus = turn.products(turn.memory.focus)
    unsold = [each for each in turn.mentions if not turn.names_product and len(focus) == 1]
    if enquiry.intent in OF_CONTENTS and unsold and all(is_allergen(each.text) for each in unsold):
        questions.enquire(turn, Enquiry("ask_allergens", turn.text), Subjects([focus]))  # "and peanuts?"
        return
    if Cue.PRICE in turn.cues and not turn.topic:
        enquiry = Enquiry("ask_price", turn.text)
    elif (turn.topic and turn.memory.focus) or (enquiry.intent == "ask_detail" and not _points_at_goods(turn)):
        questions.enquire(turn, Enquiry("ask_detail", turn.text), subjects_of(turn, "ask_detail"))
        return
    questions.enquire(turn, enquiry, subjects_of(turn, enquiry.intent, is_follow_up=True))


def take_fragment(turn: Turn) -> None:
    """A bare product is asked about. With an amount it is an order, and just after an order it is a correction."""
    if _is_of_insurance(turn):
        _about_insurance(turn)
        return
    if turn.just_added and not turn.names_goods and (edits := edits_for(turn, turn.requests, Verb.CHANGE)):
        apply_edits(turn, edits)
        return
    is_described = bool(described(turn, nearby(turn), turn.text, turn.cues))
    is_counted = any(each.amount.count or (each.amount and not is_described) for each in turn.requests)
    is_wanted = any(each.verb is Verb.ADD for each in turn.requests) or Cue.INSTEAD in turn.cues
    if (is_counted or is_wanted) and not (turn.is_question and turn.memory.enquiry):
        edits = edits_for(turn, turn.requests, Verb.ADD)
        if edits and all(edit.products or edit.name == turn.memory.unknown for edit in edits):
            apply_edits(turn, edits)
            return
    if _points_at_goods(turn) or (turn.mentions and turn.was_asked("item")) or (is_counted and turn.memory.focus):
        follow_up(turn)
        return
    if turn.points_back and (edits := edits_for(turn, turn.requests, Verb.ADD)):
        ordering.propose(turn, edits)
        return
    chat.fallback(turn)


def _points_at_goods(turn: Turn) -> bool:
    return turn.names_goods or bool(described(turn, nearby(turn), turn.text, turn.cues))


def _is_of_insurance(turn: Turn) -> bool:
    if insurances_named(turn) or turn.names_insurance:
        return True
    return is_insurance_talk(turn) and (not turn.names_product or is_about_terms(turn))


def _about_insurance(turn: Turn) -> None:
    enquiry, said = turn.memory.enquiry, turn.particulars
    if insurances_named(turn):
        if enquiry and enquiry.intent == ABOUT_A_CALL:
            calls.request_call(turn)
        elif enquiry:
            explaining.explain(turn, enquiry)
        else:
            presenting.present(turn)
    elif said.age is not None or said.for_other is not None or (turn.names_insurance and not is_about_terms(turn)):
        presenting.present(turn)
    elif said.call_when or said.phone:
        calls.request_call(turn)
    elif turn.is_question and turn.insurance_in_focus:
        explaining.explain(turn)
    elif turn.was_asked("which") and turn.intent == "deny":
        turn.say("okay")
    else:
        chat.fallback(turn)
