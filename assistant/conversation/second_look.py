"""The intent classifier sees neither the catalogue nor the last turn. Where those plainly contradict it, they win.

Each check returns the intent that it finds instead, or None. None of them can change a list or open a lead by itself.
"""

from collections.abc import Callable

from tact.assistant.answers import topic_of
from tact.assistant.conversation import facts
from tact.assistant.conversation.applications import unknown_kind
from tact.assistant.conversation.handlers import chat, insuring, listing, questions, replies
from tact.assistant.conversation.memory import Enquiry
from tact.assistant.conversation.turn import Handler, Turn
from tact.assistant.insurance.particulars import Sign
from tact.assistant.language.cues import Cue
from tact.assistant.lists.clauses import PRONOUNS, Verb
from tact.assistant.lists.requests import is_stray

UNPLACED = ("out_of_scope", "small_talk")
COURTESIES = ("greet", "thank", "goodbye", "help", "bot_challenge")
EDITS = ("list_add", "list_remove", "list_change")
SALES = ("insurance_want", "insurance_call")
ORDERS = {Verb.ADD: "list_add", Verb.REMOVE: "list_remove", Verb.CHANGE: "list_change"}


def with_second_look(handler: Handler) -> Handler:
    def handle(turn: Turn) -> None:
        intent = next(filter(None, (check(turn) for check in CHECKS)), None)
        if intent is None or intent == turn.intent:
            return handler(turn)
        turn.intent = intent
        HANDLERS.get(intent, questions.answer)(turn)

    return handle


def a_loss_is_no_sale(turn: Turn) -> str | None:
    is_grave = turn.sensitive in ("bereavement", "claim")
    is_of_insurance = turn.intent in SALES or (turn.intent in UNPLACED and Sign.INSURANCE in turn.particulars.signs)
    return "insurance_claim" if is_grave and is_of_insurance else None


def an_insurance_is_no_product(turn: Turn) -> str | None:
    is_question = turn.intent.startswith("ask_")
    if not (is_question or turn.intent in (*UNPLACED, "list_add")) or _names_product(turn):
        return None
    is_named = any(mention.insurances for mention in turn.mentions) or unknown_kind(turn)
    if is_named:
        if turn.intent in UNPLACED:
            return "insurance_ask" if Cue.ENQUIRY in turn.cues else "insurance_want" if Cue.WANT in turn.cues else None
        return "insurance_want" if turn.intent in ("ask_stock", "list_add") else "insurance_ask"
    names_goods = any(not is_stray(mention) for mention in turn.mentions) or turn.intent in ("ask_stock", "ask_deals")
    is_about_it = turn.intent not in (*UNPLACED, "list_add") or (
        bool(turn.cues & PRONOUNS) and Cue.ENQUIRY in turn.cues
    )
    is_another_thing = turn.intent == "ask_price" and bool(turn.mentions) and Sign.TERM not in turn.particulars.signs
    return (
        "insurance_ask" if turn.insurance_in_focus and is_about_it and not (names_goods or is_another_thing) else None
    )


def a_product_is_no_insurance(turn: Turn) -> str | None:
    if turn.intent not in ("insurance_ask", "insurance_want") or any(mention.insurances for mention in turn.mentions):
        return None
    is_of_goods = _names_product(turn) or (turn.intent == "insurance_ask" and turn.products(turn.memory.focus))
    if not is_of_goods or turn.insurance_in_focus or Sign.INSURANCE in turn.particulars.signs or unknown_kind(turn):
        return None
    return "ask_price" if Cue.PRICE in turn.cues else "ask_detail"


def some_is_not_all(turn: Turn) -> str | None:
    """Clearing names no things but those to spare, and removing names some."""
    if turn.intent not in ("list_clear", "list_remove"):
        return None
    removed = [each.mention for each in turn.requests if each.mention and each.verb in (Verb.REMOVE, None)]
    if any(not is_stray(each) or turn.shopping_list.find((), each.text) for each in removed):
        return "list_remove"
    if any(each.verb is Verb.KEEP and not each.mention for each in turn.requests):
        return "list_remove"
    return "list_clear" if Cue.ALL in turn.cues else None


def a_question_is_no_order(turn: Turn) -> str | None:
    if turn.intent not in EDITS:
        return None
    if Cue.ELSEWHERE in turn.cues and Cue.LIST not in turn.cues:
        return "ask_detail" if _names_product(turn) else "out_of_scope"
    verbs = {request.verb for request in turn.requests}
    if Verb.ASK not in verbs or verbs & ORDERS.keys() or not turn.cues & {Cue.ENQUIRY, Cue.PRICE}:
        return None
    return "ask_price" if Cue.PRICE in turn.cues and Cue.LIST not in turn.cues else "list_read"


def an_order_in_plain_words(turn: Turn) -> str | None:
    """ "Thanks, add eggs": a verb that can only mean the list, with a product that the shop sells."""
    if turn.intent not in (
        *UNPLACED,
        *COURTESIES,
        "list_read",
        "undo",
        "cancel",
        "deny",
        "affirm",
        "inform",
        "follow_up",
    ):
        return None
    for request in turn.requests:
        is_plain = bool(request.cues & {Cue.ADD, Cue.REMOVE, Cue.OFF, Cue.SWAP}) and Cue.ELSEWHERE not in turn.cues
        is_bare = (
            turn.intent not in UNPLACED
            or Cue.LIST in turn.cues
            or (len(turn.mentions) == len(turn.requests) and Cue.WORD not in turn.cues)
        )
        if is_plain and is_bare and request.verb in ORDERS and request.mention and request.mention.products:
            return ORDERS[request.verb]
    return None


def a_question_in_plain_words(turn: Turn) -> str | None:
    """A product that the shop sells, with a word for price or for a topic, or with a fact that answers."""
    if turn.intent not in (*UNPLACED, *COURTESIES):
        return None
    is_named = _names_product(turn)
    subjects = next((each.products for each in turn.mentions if each.products), turn.products(turn.memory.focus))
    if not subjects or not (is_named or turn.intent in UNPLACED):
        return None
    if is_named and Cue.PRICE in turn.cues and all(mention.known for mention in turn.mentions):
        return "ask_price"
    if turn.sensitive == "allergy" and any(each.products and not each.incidental for each in turn.mentions):
        return "ask_allergens"
    if (
        is_named
        and turn.cues <= {Cue.THING, Cue.AMOUNT, Cue.FILLER, Cue.PAUSE, Cue.AND}
        and all(each.known for each in turn.mentions)
    ):
        return "inform"
    if Cue.ENQUIRY not in turn.cues or turn.intent not in UNPLACED:
        return None
    is_about_it = is_named or bool(turn.cues & {Cue.IT, Cue.THEM})
    found = facts.look_up(turn, subjects[0], Enquiry("ask_detail", turn.text))
    return (
        "ask_detail" if (found and (found.score < 1 or is_about_it)) or (is_about_it and topic_of(turn.text)) else None
    )


def _names_product(turn: Turn) -> bool:
    return any(mention.products and not mention.incidental for mention in turn.mentions)


CHECKS: tuple[Callable[[Turn], str | None], ...] = (
    a_loss_is_no_sale,
    an_insurance_is_no_product,
    a_product_is_no_insurance,
    some_is_not_all,
    a_question_is_no_order,
    an_order_in_plain_words,
    a_question_in_plain_words,
)
HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(EDITS, listing.edit_list),
    "list_clear": listing.ask_to_clear,
    "list_read": listing.read_list,
    "inform": replies.take_fragment,
    "insurance_want": insuring.present,
    "insurance_ask": insuring.explain,
    "insurance_claim": insuring.help_with_claim,
    "out_of_scope": chat.fallback,
}
