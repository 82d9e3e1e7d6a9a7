"""Whether a message is about insurance at all, and whether it is a loss, a refusal or a request."""

from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.hearing.hints import Hint
from tact.assistant.conversation.hearing.intents import EDITS, OF_INSURANCE, ORDERS, REPLIES, UNPLACED, question_in
from tact.assistant.conversation.hearing.particulars import Sign
from tact.assistant.conversation.meaning.insurances import insurances_named, is_insurance_talk, unknown_kind
from tact.assistant.conversation.turn import Turn


def a_mishap_is_a_claim(turn: Turn) -> str | None:
    """As in "I crashed the car, and it's insured with you"."""
    is_open = turn.intent in UNPLACED or (turn.intent.startswith("insurance_") and not turn.is_sure)
    if not is_open or _is_of_a_loss(turn) or is_insurance_talk(turn) or Hint.CONDITION in turn.hints:
        return None
    signs = turn.particulars.signs
    return "insurance_claim" if Sign.MISHAP in signs and (turn.names_insurance or Sign.INSURANCE in signs) else None


def a_loss_is_no_sale(turn: Turn) -> str | None:
    if not _is_of_a_loss(turn):
        return None
    signs = turn.particulars.signs
    if Sign.CAN_BUY in signs and not (turn.is_sure or turn.sensitive or Sign.CLAIM in signs) and turn.names_insurance:
        return "insurance_want"
    is_of_insurance = not signs.isdisjoint((Sign.INSURANCE, Sign.COVER, Sign.CLAIM))
    is_supposed = turn.is_question and is_insurance_talk(turn) and not (turn.is_sure or turn.sensitive)
    if (Hint.CONDITION in turn.hints or is_supposed) and Sign.CLAIM not in signs:  # "does it pay if my bike is stolen?"
        return "insurance_ask" if is_of_insurance or is_insurance_talk(turn) else None
    if turn.tells_of_a_death and not is_of_insurance:
        is_shopping = turn.names_product and (turn.intent in EDITS or turn.intent.startswith("ask_"))
        return None if is_shopping else "small_talk"
    is_sale = turn.intent in ("insurance_want", "insurance_call") or (turn.intent in UNPLACED and is_of_insurance)
    return "insurance_claim" if is_sale or turn.tells_of_a_death else None


def _is_of_a_loss(turn: Turn) -> bool:
    return turn.intent == "insurance_claim" or turn.sensitive in ("bereavement", "claim")


def a_refusal_takes_back_a_call(turn: Turn) -> str | None:
    """As in "don't ring" and, in talk of an insurance, "cancel that"."""
    if not _may_be_of_a_call(turn) and Sign.ENDING not in turn.particulars.signs:
        return None
    said = turn.particulars
    if Sign.ENDING in said.signs and not (turn.is_question and turn.intent == "insurance_ask"):
        return "insurance_withdraw"
    if Sign.CALL in said.signs and (said.refuses or Cue.REMOVE in turn.cues) and not turn.is_question:
        return "insurance_withdraw" if turn.intent not in UNPLACED or turn.awaited_calls else None
    is_dropped = turn.intent in ("cancel", "undo", "list_remove") or (said.refuses and turn.intent == "insurance_want")
    if not is_dropped or not _is_of_an_insurance(turn) or turn.was_asked("consent") or Sign.CAN_BUY in said.signs:
        return None
    return "insurance_withdraw" if turn.names_insurance or turn.awaited_calls else None


def a_call_in_plain_words(turn: Turn) -> str | None:
    """In talk of an insurance, "OK, ring me" asks for a call, and "make it Monday" moves one."""
    if not (_may_be_of_a_call(turn) and _is_of_an_insurance(turn)):
        return None
    said = turn.particulars
    is_of_the_call = Sign.CALL in said.signs or (said.call_when and turn.intent in (*EDITS, *UNPLACED))
    return "insurance_call" if Sign.CONSENT in said.signs or (is_of_the_call and turn.awaited_calls) else None


def _may_be_of_a_call(turn: Turn) -> bool:
    if turn.intent in ("insurance_call", "insurance_withdraw", "insurance_claim") or turn.was_asked("phone"):
        return False
    return bool(turn.memory.application.insurance_id) or turn.intent in (*OF_INSURANCE, *UNPLACED, "list_remove")


def _is_of_an_insurance(turn: Turn) -> bool:
    if turn.names_product:  # "the dental one" fits the floss too
        return is_insurance_talk(turn) and bool(insurances_named(turn)) and not turn.names_a_row
    return turn.names_insurance or is_insurance_talk(turn)


def the_talk_turns_to_another(turn: Turn) -> str | None:
    """As in "no, life insurance" and "what about me?"."""
    if not is_insurance_talk(turn):
        return None
    if turn.intent == "show_data" and Cue.WHAT_ABOUT in turn.cues:
        return "follow_up"
    if turn.intent != "deny" or turn.particulars.refuses:
        return None
    return "insurance_want" if set(insurances_named(turn)) - {turn.insurance_in_focus} else None


def an_insurance_is_no_product(turn: Turn) -> str | None:
    is_question = turn.intent.startswith("ask_")
    if not (is_question or turn.intent in (*UNPLACED, "list_add") or not turn.is_sure) or turn.intent in REPLIES:
        return None
    if turn.intent in (*OF_INSURANCE, "insurance_claim", "repeat"):
        return None
    is_named = insurances_named(turn) or unknown_kind(turn) or turn.names_insurance
    if (found := _with_insurance_named(turn) if is_named else None) or not is_insurance_talk(turn):
        return found
    signs = turn.particulars.signs
    is_wanted = turn.intent == "list_add" and turn.points_back and not (turn.names_goods or Cue.LIST in turn.cues)
    if (is_wanted and not turn.is_question) or (Sign.ANOTHER in signs and not turn.names_product):
        return "insurance_want"
    return "insurance_ask" if _asks_of_the_insurance(turn) else None


def _with_insurance_named(turn: Turn) -> str | None:
    signs = turn.particulars.signs
    if turn.names_product and not (Sign.COVER in signs or is_insurance_talk(turn) or insurances_named(turn)):
        return None
    if turn.intent in ("ask_stock", "list_add") or Sign.SUGGESTION in signs:
        return "insurance_want"
    is_asked = turn.intent.startswith("ask_") or Sign.CAN_BUY in signs
    if is_asked or (turn.is_question and (insurances_named(turn) or Sign.COVER in signs)):
        return "insurance_ask"
    return "insurance_want" if Cue.WANT in turn.cues and not turn.particulars.refuses else None


def _asks_of_the_insurance(turn: Turn) -> bool:
    signs = turn.particulars.signs
    if Sign.COVER in signs or Sign.WHO_MAY_BUY in signs or (Sign.CAN_BUY in signs and turn.intent in UNPLACED):
        return True
    if turn.intent in ("ask_stock", "ask_deals", "list_add") or Cue.LIST in turn.cues:
        return False
    if turn.cues & {Cue.IT, Cue.THEM} and turn.is_question:
        return not turn.names_product or turn.intent != "ask_price"
    may_name_goods = any(len(each.text) > 1 for each in turn.mentions)
    if turn.names_goods or (turn.intent == "ask_price" and may_name_goods and Sign.TERM not in signs):
        return False
    is_supposed = Sign.PREMIUM in signs or Sign.TERM in signs or Hint.CONDITION in turn.hints
    return turn.intent.startswith("ask_") or (turn.is_question and (is_supposed or not turn.is_sure))


def a_product_is_no_insurance(turn: Turn) -> str | None:
    if not turn.intent.startswith("insurance_") or is_insurance_talk(turn) or unknown_kind(turn):
        return None
    signs = turn.particulars.signs
    if Sign.INSURANCE in signs or Sign.CALL in signs or turn.names_insurance:
        return None
    if not (turn.names_product or (turn.products(turn.memory.focus) and (turn.points_back or not turn.mentions))):
        return None
    if turn.intent == "insurance_held" and turn.names_product:  # "how many eggs do I have?"
        return "list_read"
    if turn.is_question and turn.intent in ("insurance_ask", "insurance_want"):
        return question_in(turn) if Sign.COVER not in signs or not turn.is_sure or turn.points_back else None
    return next((ORDERS[each.verb] for each in turn.requests if each.verb in ORDERS and not turn.sensitive), None)
