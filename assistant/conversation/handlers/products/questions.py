"""Answers a question for each product that it is about, or asks which is meant."""

from collections.abc import Sequence

from tact.assistant.catalog import Mention, Product, choose, narrow
from tact.assistant.conversation.handlers import chat
from tact.assistant.conversation.handlers.asking import ask_which
from tact.assistant.conversation.handlers.gaps import record_gap
from tact.assistant.conversation.handlers.products import facts, prices
from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.hearing.hints import Hint
from tact.assistant.conversation.hearing.intents import OF_THE_SHELF, TOPICS
from tact.assistant.conversation.meaning.subjects import Subject, Subjects, products_of, subjects_of
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Enquiry

FROM_THE_CATALOGUE = {"ask_price": prices.tell_price, "ask_stock": prices.tell_stock, "ask_deals": prices.tell_deal}
MOST_NEAREST = 3
MOST_COMPARED = 6
LONGEST_KEPT = 300  # characters of a question that are remembered


def answer(turn: Turn) -> None:
    intent = "ask_allergens" if turn.sensitive == "allergy" and turn.intent not in OF_THE_SHELF else turn.intent
    subjects = subjects_of(turn, intent)
    has_topic = turn.topic or intent in TOPICS
    if has_topic and Hint.COST in turn.hints and turn.cues & {Cue.AND, Cue.PAUSE} and intent != "ask_compare":
        enquire(turn, Enquiry("ask_price", turn.text), subjects)  # "how much is it, and how do I store it?"
        intent = "ask_detail" if intent in OF_THE_SHELF else intent
    enquire(turn, Enquiry(intent, turn.text), subjects)


def enquire(turn: Turn, enquiry: Enquiry, subjects: Subjects) -> None:
    turn.is_product_question = True
    turn.memory.enquiry = Enquiry(enquiry.intent, enquiry.text[:LONGEST_KEPT])
    if not subjects:
        _without_subject(turn, enquiry)
        return
    if enquiry.intent == "ask_compare":
        _compare(turn, enquiry, subjects)
        return
    earlier_options, turn.memory.options = turn.memory.options, []
    answered = [product for subject in subjects.known for product in _about(turn, enquiry, subject)]
    for mention in subjects.unknown:
        _report_unknown(turn, enquiry, mention)
    if not turn.prompt:
        unknown = subjects.unknown[-1].text if subjects.unknown and not answered else None
        turn.focus_on([each.id for each in answered], unknown)
    if answered and set(turn.memory.focus) <= set(earlier_options):
        turn.memory.options = turn.memory.options or earlier_options
    if answered and len({product.name for product in answered}) == len(answered):  # and no sizes to choose from
        turn.product_id = answered[0].id
    if enquiry.intent == "ask_price" and len(answered) == 1:
        prices.tell_cost(turn, answered[0])
    _resume_choice(turn, answered)


def _about(turn: Turn, enquiry: Enquiry, subject: Subject) -> Sequence[Product]:
    """Answers for one thing that was named, or asks which is meant. Returns the products that it answered for."""
    products = products_of(subject)
    if Hint.CHEAPEST in turn.hints and len(products) > 1:
        subject = products = narrow([each for each in products if each.available] or products, turn.text)
    if enquiry.intent == "ask_deals" and len(products) > 1:
        return prices.tell_deals_among(turn, products, subject.text if isinstance(subject, Mention) else None)
    choice = choose(turn.shop, turn.customer_id, subject)
    if product := choice.product:
        if tell := FROM_THE_CATALOGUE.get(enquiry.intent):
            tell(turn, product)
        else:
            facts.tell_fact(turn, product, enquiry, product.label(turn.language))
        return [product]
    if enquiry.intent not in OF_THE_SHELF and facts.answer_alike(turn, products, enquiry):
        facts.tell_fact(turn, products[0], enquiry, products[0].title(turn.language))
        return choice.options
    if enquiry.intent == "ask_stock":
        prices.tell_kinds(turn, choice.options)
    if not turn.prompt:
        ask_which(turn, choice.options, priced=enquiry.intent in OF_THE_SHELF, more=choice.more)
    return []


def _without_subject(turn: Turn, enquiry: Enquiry) -> None:
    if enquiry.intent == "ask_deals":
        prices.tell_deals(turn, turn.catalog.on_deal(turn.time))
    elif turn.sensitive == "allergy":
        turn.say("allergy_noted")
    elif not (turn.is_sure or turn.points_back or turn.hints - {Hint.OPENS_QUESTION, Hint.ENDS_QUESTION} or turn.topic):
        turn.is_product_question, turn.memory.enquiry = False, None
        chat.fallback(turn)
    elif enquiry.intent == "ask_stock" and not (turn.points_back or turn.hints == {Hint.STOCK}):
        prices.tell_range(turn)
        turn.ask("item", "which_are_you_after")
    else:
        turn.ask("item", "which_product")


def _report_unknown(turn: Turn, enquiry: Enquiry, mention: Mention) -> None:
    """What the shop has instead is named, but nothing is said of it that could be taken for the answer."""
    turn.say("unknown_product", name=mention.text[:LONGEST_KEPT])
    record_gap(turn, mention.text, enquiry.intent.removeprefix("ask_"), enquiry.text)
    near = [each for each in mention.near if isinstance(each, Product) and each.available]
    titles = [*dict.fromkeys(each.title(turn.language) for each in near)][:MOST_NEAREST]
    if titles and enquiry.intent in ("ask_stock", "ask_substitute"):
        turn.say("nearest_products", options=turn.words.all_of(titles))
        turn.memory.options = [each.id for each in near if each.title(turn.language) in titles][:MOST_COMPARED]


def _compare(turn: Turn, enquiry: Enquiry, subjects: Subjects) -> None:
    products: list[Product] = []
    for subject in subjects.known:
        is_alone = len(subjects.known) == 1 and len(products_of(subject)) <= MOST_COMPARED
        products += products_of(subject) if is_alone else choose(turn.shop, turn.customer_id, subject).options
    if len(products) == 1 and not subjects.unknown:  # "is it cheaper than the tea?", "which is cheaper?"
        earlier = [each for each in turn.products([*turn.memory.earlier, *turn.memory.focus]) if each not in products]
        sizes = () if turn.points_back else turn.catalog.siblings(products[0])
        products = [*sizes] if len(sizes) > 1 else [*earlier[-1:], *products]
    for mention in subjects.unknown:
        _report_unknown(turn, enquiry, mention)
    facts.compare(turn, [*dict.fromkeys(products)], enquiry)
    turn.memory.options = [product.id for product in dict.fromkeys(products)]
    turn.focus_on(turn.memory.options)
    _resume_choice(turn, turn.products(turn.memory.options))


def _resume_choice(turn: Turn, answered: Sequence[Product]) -> None:
    """A question about one of the options interrupts "which one?", and the list request that is waiting goes on."""
    waiting = turn.asked.edits if turn.asked and not turn.asked.offer_turn_id else []
    if not waiting or waiting[0].verb is not Verb.ADD:
        return
    candidates = set(waiting[0].products)
    if turn.prompt and turn.memory.question and set(turn.memory.options) <= candidates:
        turn.memory.question.edits = waiting
    elif not turn.prompt and len(answered) == 1 and answered[0].id in candidates:
        turn.ask("edit", "ask_to_add", waiting, items=answered[0].label(turn.language))
    elif not turn.prompt and len(answered) > 1 and {each.id for each in answered} <= candidates:
        ask_which(turn, answered, waiting)
