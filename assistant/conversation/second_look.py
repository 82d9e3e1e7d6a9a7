"""The intent classifier sees neither the catalogue nor the last turn. Where those plainly contradict it, they win.

Each check returns the intent that it finds instead, or None. None of them can change a list or open a lead by itself.
"""

from collections.abc import Callable

from tact.assistant.answers import topic_of
from tact.assistant.catalog import Product
from tact.assistant.conversation import facts
from tact.assistant.conversation.applications import awaited
from tact.assistant.conversation.handlers.choices import picks_of
from tact.assistant.conversation.insurances import insurances_named, is_insurance_talk, unknown_kind
from tact.assistant.conversation.memory import Enquiry
from tact.assistant.conversation.turn import Turn
from tact.assistant.insurance.particulars import Sign
from tact.assistant.language.cues import AGREEMENT, PLACES, PRONOUNS, Cue
from tact.assistant.language.hints import Hint
from tact.assistant.lists.clauses import Verb
from tact.assistant.lists.requests import Request, is_stray

UNPLACED = ("out_of_scope", "small_talk")
COURTESIES = ("greet", "thank", "goodbye", "help", "bot_challenge")
EDITS = ("list_add", "list_remove", "list_change")
REPLIES = ("affirm", "deny", "cancel", "inform", "follow_up")
OF_INSURANCE = ("insurance_want", "insurance_ask", "insurance_call", "insurance_withdraw", "insurance_held")
NEVER_OVERRULED = ("stop_offers", "show_data", "erase_data")
ORDERS = {Verb.ADD: "list_add", Verb.REMOVE: "list_remove", Verb.CHANGE: "list_change"}
NAMING = {Cue.THING, Cue.AMOUNT, Cue.FILLER, Cue.PAUSE, Cue.AND, Cue.ALSO}
CHOOSING = NAMING | AGREEMENT | PRONOUNS | {*PLACES, Cue.WORD, Cue.OTHER, Cue.ONLY}


def second_look(turn: Turn) -> str:
    if turn.intent in NEVER_OVERRULED:
        return turn.intent
    return next(filter(None, (check(turn) for check in CHECKS)), turn.intent)


def a_name_answers_which(turn: Turn) -> str | None:
    if not turn.was_asked("which", "item") or turn.is_question or not turn.cues <= CHOOSING:
        return None
    if turn.was_asked("item"):
        return "inform" if turn.names_goods or (turn.mentions and not turn.is_sure) else None
    return "inform" if (insurances_named(turn) if is_insurance_talk(turn) else picks_of(turn)) else None


def a_loss_is_no_sale(turn: Turn) -> str | None:
    if turn.intent != "insurance_claim" and turn.sensitive not in ("bereavement", "claim"):
        return None
    signs = turn.particulars.signs
    is_of_insurance = not signs.isdisjoint((Sign.INSURANCE, Sign.COVER, Sign.CLAIM))
    if Hint.CONDITION in turn.hints and Sign.CLAIM not in signs:  # "does it pay if my bike is stolen?"
        return "insurance_ask" if is_of_insurance or is_insurance_talk(turn) else None
    if turn.tells_of_a_death:
        is_shopping = turn.names_product and (turn.intent in EDITS or turn.intent.startswith("ask_"))
        return "insurance_claim" if is_of_insurance else None if is_shopping else "small_talk"
    is_sale = turn.intent in ("insurance_want", "insurance_call") or (turn.intent in UNPLACED and is_of_insurance)
    return "insurance_claim" if is_sale else None


def a_call_in_plain_words(turn: Turn) -> str | None:
    """In talk of an insurance, "OK, ring me" asks for a call, and "cancel that" takes one back."""
    if turn.intent in ("insurance_call", "insurance_withdraw", "insurance_claim") or turn.was_asked("phone"):
        return None
    if not (turn.memory.application.insurance_id or turn.intent in (*OF_INSURANCE, *UNPLACED, "list_remove")):
        return None
    said, is_named = turn.particulars, any(mention.insurances for mention in turn.mentions)
    if Sign.CALL in said.signs and (said.refuses or Cue.REMOVE in turn.cues) and not turn.is_question:
        return "insurance_withdraw" if turn.intent not in UNPLACED or awaited(turn) else None
    if turn.names_product or not (is_named or is_insurance_talk(turn)):
        return None
    is_dropped = turn.intent in ("cancel", "undo", "list_remove") or (said.refuses and turn.intent == "insurance_want")
    if is_dropped and not turn.was_asked("consent") and (is_named or awaited(turn)):
        return "insurance_withdraw"
    is_of_the_call = Sign.CALL in said.signs or (said.call_when and turn.intent in (*EDITS, *UNPLACED))
    return "insurance_call" if Sign.CONSENT in said.signs or (is_of_the_call and awaited(turn)) else None


def an_insurance_is_no_product(turn: Turn) -> str | None:
    is_question = turn.intent.startswith("ask_")
    if not (is_question or turn.intent in (*UNPLACED, "list_add") or not turn.is_sure) or turn.intent in REPLIES:
        return None
    if turn.intent in (*OF_INSURANCE, "insurance_claim", "repeat"):
        return None
    if insurances_named(turn) or unknown_kind(turn) or any(each.insurances for each in turn.mentions):
        return _with_insurance_named(turn)
    if not is_insurance_talk(turn):
        return None
    signs = turn.particulars.signs
    if Sign.ANOTHER in signs and not turn.names_product:
        return "insurance_want"
    return "insurance_ask" if _asks_of_the_insurance(turn) else None


def _with_insurance_named(turn: Turn) -> str | None:
    signs = turn.particulars.signs
    if turn.names_product and not (Sign.COVER in signs or is_insurance_talk(turn) or insurances_named(turn)):
        return None
    if turn.intent in ("ask_stock", "list_add") or Sign.SUGGESTION in signs:
        return "insurance_want"
    if turn.intent.startswith("ask_") or (turn.is_question and (insurances_named(turn) or Sign.COVER in signs)):
        return "insurance_ask"
    return "insurance_want" if Cue.WANT in turn.cues and not turn.particulars.refuses else None


def _asks_of_the_insurance(turn: Turn) -> bool:
    signs = turn.particulars.signs
    if Sign.COVER in signs or Sign.WHO_MAY_BUY in signs:
        return True
    if turn.intent in ("ask_stock", "ask_deals", "list_add") or Cue.LIST in turn.cues:
        return False
    if turn.cues & {Cue.IT, Cue.THEM} and turn.is_question:
        return not turn.names_product or turn.intent != "ask_price"
    if turn.names_goods or (turn.intent == "ask_price" and turn.mentions and Sign.TERM not in signs):
        return False
    is_supposed = Sign.PREMIUM in signs or Sign.TERM in signs or Hint.CONDITION in turn.hints
    return turn.intent.startswith("ask_") or (turn.is_question and (is_supposed or not turn.is_sure))


def a_product_is_no_insurance(turn: Turn) -> str | None:
    if turn.intent not in (*OF_INSURANCE, "insurance_claim") or is_insurance_talk(turn) or unknown_kind(turn):
        return None
    signs = turn.particulars.signs
    if Sign.INSURANCE in signs or Sign.CALL in signs or any(each.insurances for each in turn.mentions):
        return None
    if not (turn.names_product or (turn.products(turn.memory.focus) and not turn.mentions) or turn.points_back):
        return None
    if turn.is_question and turn.intent in ("insurance_ask", "insurance_want"):
        is_of_goods = turn.names_product or turn.products(turn.memory.focus)
        return (
            _question_in(turn)
            if is_of_goods and (Sign.COVER not in signs or not turn.is_sure or turn.points_back)
            else None
        )
    orders = [ORDERS[each.verb] for each in turn.requests if each.verb in ORDERS and turn.sensitive is None]
    return orders[0] if orders and (turn.names_product or turn.products(turn.memory.focus)) else None


def some_is_not_all(turn: Turn) -> str | None:
    """Clearing names no things but those to spare, and removing names some."""
    if turn.intent not in ("list_clear", "list_remove"):
        return None
    removed = [each.mention for each in turn.requests if each.mention and each.verb in (Verb.REMOVE, None)]
    if any(not is_stray(each) or turn.shopping_list.find((), each.text) for each in removed):
        return "list_remove"
    if Cue.ALL in turn.cues:
        return "list_clear" if Cue.NOT not in turn.cues or Cue.EXCEPT in turn.cues or turn.is_sure else None
    return "list_remove" if any(each.verb is Verb.KEEP and not each.mention for each in turn.requests) else None


def a_question_is_no_order(turn: Turn) -> str | None:
    if turn.intent not in EDITS:
        return None
    if Cue.ELSEWHERE in turn.cues and Cue.LIST not in turn.cues:
        return "ask_detail" if turn.names_product or turn.points_back else "out_of_scope"
    verbs = {request.verb for request in turn.requests}
    if verbs == {None} and turn.is_question and turn.memory.enquiry and not (turn.asked or turn.is_sure):
        return "follow_up"  # "and two kilos?"
    is_asked = Verb.ASK in verbs or (Hint.OPENS_QUESTION in turn.hints and Cue.ADD not in turn.cues)
    if not is_asked or not turn.is_question or any(map(is_an_order, turn.requests)):
        return None
    if Cue.LIST in turn.cues or turn.cues & {Cue.ADD, Cue.REMOVE, Cue.WANT} and Cue.PRICE not in turn.cues:
        return "list_read"
    return _question_in(turn)


def the_list_has_a_price(turn: Turn) -> str | None:
    is_total = Cue.LIST in turn.cues or (Hint.TOTAL in turn.hints and not (turn.memory.enquiry and turn.memory.focus))
    return "list_read" if turn.intent == "ask_price" and is_total and not turn.names_goods else None


def an_order_in_plain_words(turn: Turn) -> str | None:
    """As in "thanks, add eggs": a verb that can only mean the list, with something that the shop sells."""
    is_open = turn.intent in (*UNPLACED, *COURTESIES, *REPLIES, "list_read", "undo") or not turn.is_sure
    if not is_open or turn.intent in (*EDITS, "list_clear") or Cue.ELSEWHERE in turn.cues:
        return None
    is_question = turn.intent.startswith("ask_") and turn.is_question
    if is_question or Hint.OPENS_QUESTION in turn.hints or (turn.asked and turn.intent in ("affirm", "deny")):
        return None
    is_talk = turn.intent in UNPLACED and turn.is_sure and Cue.LIST not in turn.cues
    for request in turn.requests:
        if request.verb in ORDERS and _is_plain(turn, request) and not (is_talk and Cue.WORD in request.cues):
            return ORDERS[request.verb]
    return None


def _is_plain(turn: Turn, request: Request) -> bool:
    mention = (request.replaces or request).mention
    if mention is None:
        is_sold = bool(turn.products(turn.memory.focus) or turn.memory.unknown) and turn.intent != "undo"
        return is_sold and is_an_order(request) and bool(request.cues & PRONOUNS) and not turn.asked
    if request.verb is Verb.ADD:
        is_wanted = Cue.WANT in request.cues and mention.products and not turn.is_question and turn.sensitive is None
        return bool(is_wanted and not turn.is_sure) or (
            is_an_order(request) and not (is_stray(mention) and turn.is_sure)
        )
    return bool(turn.shopping_list.find([each.id for each in mention.products], mention.text))


def is_an_order(request: Request) -> bool:
    return request.verb in ORDERS and not request.cues.isdisjoint((Cue.ADD, Cue.REMOVE, Cue.OFF, Cue.SWAP))


def a_question_in_plain_words(turn: Turn) -> str | None:
    """A product that the shop sells, with a word for price or for a topic, or with a fact that answers."""
    is_open = turn.intent in (*UNPLACED, *COURTESIES, "affirm", "deny") or not turn.is_sure
    if not is_open or turn.intent.startswith(("ask_", "list_", "insurance_")) or turn.intent in ("inform", "follow_up"):
        return None
    if turn.names_product and turn.sensitive == "allergy":
        return "ask_allergens"
    if turn.names_product and turn.cues <= NAMING and all(each.known for each in turn.mentions):
        return _question_in(turn) if turn.is_question and turn.hints - {Hint.ENDS_QUESTION} else "inform"
    subjects = next((each.products for each in turn.mentions if each.products), turn.products(turn.memory.focus))
    if not (subjects and turn.is_question):
        return None
    intent = _question_in(turn)
    if turn.names_product and (
        not turn.is_sure or (intent != "ask_detail" and all(each.known for each in turn.mentions))
    ):
        return intent
    if turn.intent in ("affirm", "deny") and not turn.asked and turn.memory.enquiry:
        return "follow_up"  # "are you sure?"
    return intent if turn.intent in UNPLACED and _is_about(turn, subjects[0]) else None


def _is_about(turn: Turn, product: Product) -> bool:
    is_about_it = turn.names_product or bool(turn.cues & {Cue.IT, Cue.THEM})
    if turn.memory.enquiry and not turn.is_sure or (is_about_it and (topic_of(turn.text) or Hint.SIZE in turn.hints)):
        return True
    found = facts.look_up(turn, product, Enquiry("ask_detail", turn.text))
    return found is not None and (found.score < 1 or is_about_it)


def _question_in(turn: Turn) -> str:
    if Cue.PRICE in turn.cues and not topic_of(turn.text):
        return "ask_price"
    return "ask_deals" if Hint.DEAL in turn.hints else "ask_stock" if Hint.STOCK in turn.hints else "ask_detail"


CHECKS: tuple[Callable[[Turn], str | None], ...] = (
    a_name_answers_which,
    a_loss_is_no_sale,
    a_call_in_plain_words,
    an_insurance_is_no_product,
    a_product_is_no_insurance,
    some_is_not_all,
    a_question_is_no_order,
    the_list_has_a_price,
    an_order_in_plain_words,
    a_question_in_plain_words,
)
