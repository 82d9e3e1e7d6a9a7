"""Whether a message changes the list, asks about it, or neither."""

from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.cues import NAMING, PRONOUNS, Cue
from tact.assistant.conversation.hearing.hints import Hint
from tact.assistant.conversation.hearing.intents import COURTESIES, EDITS, ORDERS, REPLIES, UNPLACED, question_in
from tact.assistant.conversation.hearing.requests import Request
from tact.assistant.conversation.meaning.references import described, is_in_a_name, nearby
from tact.assistant.conversation.turn import Turn

STEPS = {Cue.MORE, Cue.FEWER}
SECOND_THOUGHTS = {Cue.NO, Cue.CORRECTION, Cue.HESITATION, Cue.INSTEAD, Cue.ONLY}


def all_but_some(turn: Turn) -> str | None:
    """As in "only keep the eggs" and "clear the list and add eggs". Asked whether to clear, "only the eggs" removes."""
    if turn.is_question or Cue.NOT in turn.cues or turn.intent in ("affirm", "deny"):
        return None
    verbs = {each.verb for each in turn.requests}
    if verbs == {Verb.KEEP} and turn.names_a_row and Cue.AMOUNT not in turn.cues:
        return "list_clear" if Cue.ONLY in turn.cues or turn.was_asked("clear") else None
    if verbs == {None} and turn.was_asked("clear") and Cue.ONLY in turn.cues and turn.names_a_row:
        return "list_remove"
    if turn.cues >= {Cue.EXCEPT, Cue.REMOVE} and verbs == {Verb.SKIP} and turn.names_a_row:  # 除了鸡蛋都不要了
        return "list_clear"
    unnamed = [each.cues for each in turn.requests if each.verb is Verb.REMOVE and not each.mention]
    is_wiped = any(cues & {Cue.LIST, Cue.ALL} and not cues & {*PRONOUNS, Cue.OFF} for cues in unnamed)
    return "list_clear" if is_wiped and Verb.ADD in verbs else None


def some_is_not_all(turn: Turn) -> str | None:
    """Clearing names no things but those to spare, and removing names some."""
    is_worded = turn.cues >= {Cue.REMOVE, Cue.ALL} and not (turn.is_sure or turn.is_question)
    if turn.intent not in ("list_clear", "list_remove") and not is_worded:
        return None
    removed = [each.mention for each in turn.requests if each.mention and each.verb in (Verb.REMOVE, None)]
    if any(not each.stray or turn.shopping_list.find((), each.text) for each in removed):
        return "list_remove"
    if Cue.ALL in turn.cues and not any(each.verb is Verb.ADD and each.mention for each in turn.requests):
        return "list_clear" if Cue.NOT not in turn.cues or Cue.EXCEPT in turn.cues or turn.is_sure else None
    return "list_remove" if any(each.verb is Verb.KEEP and not each.mention for each in turn.requests) else None


def an_order_goes_on(turn: Turn) -> str | None:
    """Just after an order, a bare name is a further one, and "one more" or "no, the small one" corrects it."""
    if not turn.just_added or turn.asked or turn.is_sure or turn.is_question:
        return None
    is_an_amount = Cue.AMOUNT in turn.cues and not turn.mentions and turn.intent not in ("list_add", "insurance_call")
    if (turn.cues & STEPS or is_an_amount) and turn.cues <= NAMING | STEPS | SECOND_THOUGHTS:
        return "list_change"
    if turn.cues <= NAMING and turn.cues & {Cue.AND, Cue.ALSO} and turn.names_goods:
        return "list_add"
    among = nearby(turn)
    is_an_option = any(is_in_a_name(each.text, among) for each in turn.mentions)
    is_of_goods = turn.names_product or is_an_option or described(turn, among, turn.text, turn.cues)
    if Cue.SWAP in turn.cues and turn.points_back and turn.names_product:
        return "list_change"
    is_stated = turn.gives_an_order
    is_correction = Cue.INSTEAD in turn.cues or any(each.corrects for each in turn.requests)
    return "list_change" if is_correction and is_of_goods and not is_stated else None


def a_question_is_no_order(turn: Turn) -> str | None:
    if turn.intent not in EDITS:
        return None
    if Cue.ELSEWHERE in turn.cues and Cue.LIST not in turn.cues:
        return "ask_detail" if turn.names_product or turn.points_back else "out_of_scope"
    verbs = {request.verb for request in turn.requests}
    if verbs == {None} and turn.is_question and turn.memory.enquiry and not (turn.asked or turn.is_sure):
        return "follow_up"  # "and two kilos?"
    is_asked = Verb.ASK in verbs or (Hint.OPENS_QUESTION in turn.hints and Cue.ADD not in turn.cues)
    if not is_asked or not turn.is_question or turn.gives_an_order:
        return None
    is_of_an_order = turn.cues & {Cue.ADD, Cue.REMOVE, Cue.WANT} and not (Cue.PRICE in turn.cues or turn.topic)
    return "list_read" if Cue.LIST in turn.cues or is_of_an_order else question_in(turn)


def a_question_about_the_list(turn: Turn) -> str | None:
    if turn.intent == "repeat":
        return "list_read" if Cue.LIST in turn.cues and not turn.asked else None
    if turn.intent in UNPLACED:
        is_of_nothing_else = turn.cues & {Cue.LIST, Cue.THING, Cue.WORD} == {Cue.LIST}
        return "list_read" if is_of_nothing_else and turn.is_question and not turn.is_sure else None
    sums_up = Hint.TOTAL in turn.hints and Cue.PRICE in turn.cues and not (turn.is_sure or turn.names_goods)
    if turn.intent == "ask_price" or (sums_up and turn.intent.startswith("ask_")):
        is_total = Cue.LIST in turn.cues or (Hint.TOTAL in turn.hints and not _is_of_the_last_answer(turn))
        return "list_read" if is_total and not turn.names_goods else None
    if not turn.intent.startswith("ask_") or turn.is_sure or turn.topic or turn.gives_an_order:
        return None
    is_of_the_list = Cue.LIST in turn.cues and Cue.ELSEWHERE not in turn.cues
    return "list_read" if is_of_the_list and turn.names_product and turn.is_question else None


def _is_of_the_last_answer(turn: Turn) -> bool:
    """Not once the talk has turned to the list, and "it all" is more than one thing."""
    if not turn.memory.enquiry or turn.session.last_intent in (*EDITS, "list_read", "undo"):
        return False
    fewest = 2 if Cue.ALL in turn.cues and turn.shopping_list else 1
    return len(turn.memory.focus) >= fewest


def an_order_in_plain_words(turn: Turn) -> str | None:
    """As in "thanks, add eggs": a verb that can only mean the list, with something that the shop sells."""
    is_open = turn.intent in (*UNPLACED, *COURTESIES, *REPLIES, "list_read", "undo") or not turn.is_sure
    if not is_open or turn.intent in (*EDITS, "list_clear") or Cue.ELSEWHERE in turn.cues:
        return None
    if turn.intent.startswith("ask_") and not turn.is_question and _is_a_tally(turn):
        return "list_add"
    is_unplaced = turn.intent in UNPLACED and Cue.LIST not in turn.cues
    is_question = turn.is_question and (turn.intent.startswith(("ask_", "list_read")) or is_unplaced)
    if is_question or Hint.OPENS_QUESTION in turn.hints or (turn.asked and turn.intent in ("affirm", "deny")):
        return None
    is_talk = is_unplaced and turn.is_sure
    for request in turn.requests:
        if request.verb in ORDERS and _is_plain(turn, request) and not (is_talk and Cue.WORD in request.cues):
            return ORDERS[request.verb]
    return None


def _is_a_tally(turn: Turn) -> bool:
    """Nothing but products and their counts."""
    is_counted = all(each.mention and each.amount.count and not each.amount.vague for each in turn.requests)
    return turn.names_product and is_counted and turn.cues <= NAMING | {Cue.EACH}


def _is_plain(turn: Turn, request: Request) -> bool:
    mention = (request.replaces or request).mention
    if mention is None:
        is_sold = bool(turn.products(turn.memory.focus) or turn.memory.unknown) and turn.intent != "undo"
        is_referred_to = request.is_an_order and request.cues & PRONOUNS
        is_counted = request.amount and turn.cues <= {Cue.WANT, Cue.AMOUNT, Cue.FILLER, Cue.PAUSE}  # "grab me a tub"
        return is_sold and not turn.asked and bool(is_referred_to or (is_counted and turn.memory.enquiry))
    if request.verb is not Verb.ADD:
        return bool(turn.rows_named(mention))
    if request.is_an_order:
        return not mention.stray or not (turn.is_sure or turn.intent == "out_of_scope")
    wants_more_than_goods = turn.intent.startswith("ask_") and Cue.WORD in request.cues  # "get a discount on honey"
    is_in_doubt = turn.is_sure or turn.is_question or turn.sensitive or wants_more_than_goods
    return Cue.WANT in request.cues and bool(mention.products) and not is_in_doubt
