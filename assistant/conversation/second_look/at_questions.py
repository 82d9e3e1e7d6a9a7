"""Whether a message asks about a product, or answers "which one?"."""

from tact.assistant.catalog import Product
from tact.assistant.conversation.hearing.cues import AGREEMENT, NAMING, PLACES, PRONOUNS, Cue
from tact.assistant.conversation.hearing.hints import Hint
from tact.assistant.conversation.hearing.intents import COURTESIES, OF_THE_SHELF, TOPICS, UNPLACED, question_in
from tact.assistant.conversation.hearing.particulars import Sign
from tact.assistant.conversation.meaning.insurances import insurances_named, is_insurance_talk
from tact.assistant.conversation.meaning.lookup import look_up
from tact.assistant.conversation.meaning.picks import picks_of
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Enquiry

CHOOSING = NAMING | AGREEMENT | PRONOUNS | {*PLACES, Cue.WORD, Cue.OTHER, Cue.ONLY, Cue.REMARK, Cue.PURPOSE}
LONGEST_FRAGMENT = 3  # names, and words that are no cues
HINTED = {
    Hint.DEAL: "ask_deals",
    Hint.CHEAPEST: "ask_compare",
    Hint.COST: "ask_price",
    Hint.TOTAL: "ask_price",
    Hint.STOCK: "ask_stock",
}


def a_name_answers_which(turn: Turn) -> str | None:
    if not turn.was_asked("which", "item") or turn.is_question or not turn.cues <= CHOOSING:
        return None
    if turn.intent == "insurance_ask" and Sign.TERM in turn.particulars.signs:
        return None
    if turn.was_asked("item"):
        return "inform" if turn.names_goods or (turn.mentions and not turn.is_sure) else None
    return "inform" if (insurances_named(turn) if is_insurance_talk(turn) else picks_of(turn)) else None


def a_question_of_price(turn: Turn) -> str | None:
    """Where the classifier saw a question on some other matter: "is tea dearer than coffee?"."""
    if not turn.intent.startswith("ask_") and (turn.is_sure or not turn.is_question):
        return None
    named = [each for each in turn.mentions if each.products]
    is_of_several = len(named) > 1 or (Hint.COMPARISON in turn.hints and any(each.products[1:] for each in named))
    is_compared = Hint.CHEAPEST in turn.hints or (Hint.COMPARISON in turn.hints and turn.intent not in TOPICS)
    if is_of_several and is_compared:
        return "ask_compare"
    if turn.intent != "ask_detail" or turn.is_sure or turn.topic or Hint.SIZE in turn.hints:
        return None
    if Cue.WHAT_ABOUT in turn.cues and turn.memory.enquiry and turn.names_product and Cue.WORD not in turn.cues:
        return "follow_up"
    return next((intent for hint, intent in HINTED.items() if hint in turn.hints), None)


def a_question_of_contents(turn: Turn) -> str | None:
    """What is in the ketchup is no matter of price, and eggs in the croissants no matter of stock."""
    if turn.intent in OF_THE_SHELF and not turn.is_sure and turn.topic:
        on_topic = (intent for intent, topic in TOPICS.items() if topic == turn.topic)
        return next(on_topic, None) if turn.hints.isdisjoint(HINTED) else None
    has_content = any(each.incidental and each.goods for each in turn.mentions) and turn.names_product
    return "ask_allergens" if turn.intent == "ask_stock" and has_content and not turn.is_sure else None


def a_sentence_is_no_fragment(turn: Turn) -> str | None:
    """A fragment names things and little else. A request to repeat names none."""
    if turn.intent == "repeat" and turn.names_product and not turn.is_sure:
        return "follow_up"
    if turn.intent != "inform" or turn.is_sure or turn.asked or turn.just_added or Cue.AMOUNT in turn.cues:
        return None
    is_long = sum(token.cue in (Cue.WORD, Cue.THING) for token in turn.tokens) > LONGEST_FRAGMENT
    return question_in(turn) if is_long and turn.names_product and Cue.WORD in turn.cues else None


def a_question_in_plain_words(turn: Turn) -> str | None:
    """A product that the shop sells, with a word for price or for a topic, or with a fact that answers."""
    is_open = turn.intent in (*UNPLACED, *COURTESIES, "affirm", "deny") or not turn.is_sure
    if not is_open or turn.intent.startswith(("ask_", "list_", "insurance_")) or turn.intent in ("inform", "follow_up"):
        return None
    if turn.names_product and turn.sensitive == "allergy":
        return "ask_allergens"
    all_known = all(each.known for each in turn.mentions)
    if turn.names_product and turn.cues <= NAMING and all_known:
        return question_in(turn) if turn.is_question and turn.hints - {Hint.ENDS_QUESTION} else "inform"
    subjects = next((each.products for each in turn.mentions if each.products), turn.products(turn.memory.focus))
    if not (subjects and turn.is_question):
        is_of_goods = turn.intent == "out_of_scope" and not turn.is_sure and turn.names_product and all_known
        return "ask_stock" if is_of_goods and Cue.REMARK not in turn.cues else None  # 我想看看平底锅
    intent = question_in(turn)
    if turn.names_product and (not turn.is_sure or (intent != "ask_detail" and all_known)):
        return intent
    if turn.intent in ("affirm", "deny") and not turn.asked and turn.memory.enquiry:
        return "follow_up"  # "are you sure?"
    return intent if (turn.intent in UNPLACED or intent == "ask_deals") and _is_about(turn, subjects[0]) else None


def _is_about(turn: Turn, product: Product) -> bool:
    is_about_it = turn.names_product or bool(turn.cues & {Cue.IT, Cue.THEM})
    if (turn.memory.enquiry and not turn.is_sure) or (is_about_it and (turn.topic or Hint.SIZE in turn.hints)):
        return True
    found = look_up(turn, product, Enquiry("ask_detail", turn.text))
    return found is not None and (found.score < 1 or is_about_it)
