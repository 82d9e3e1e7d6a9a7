"""Questions about products."""

from collections.abc import Sequence

from tact.assistant.catalog import Mention, Product, choose
from tact.assistant.conversation import facts, prices
from tact.assistant.conversation.applying import apply_edits
from tact.assistant.conversation.edits import edits_for
from tact.assistant.conversation.gaps import record_gap
from tact.assistant.conversation.memory import Enquiry
from tact.assistant.conversation.references import ask_which
from tact.assistant.conversation.subjects import OF_THE_SHELF, Subjects, subjects_of
from tact.assistant.conversation.turn import Turn
from tact.assistant.language.cues import Cue
from tact.assistant.lists.clauses import Verb

FROM_THE_CATALOGUE = {"ask_price": prices.tell_price, "ask_stock": prices.tell_stock, "ask_deals": prices.tell_deal}
MOST_NEAREST = 3
LONGEST_KEPT = 300  # characters of a question that are remembered


def answer(turn: Turn) -> None:
    intent = "ask_allergens" if turn.sensitive == "allergy" and turn.intent not in OF_THE_SHELF else turn.intent
    subjects = subjects_of(turn, intent)
    # "How much is the bread? And add eggs" holds an order beside the question.
    orders = [request for request in turn.requests if request.verb is Verb.ADD and Cue.ADD in request.cues]
    if (
        intent != "ask_price"
        or Cue.REMARK in turn.cues
        or all(request.verb is not Verb.ASK for request in turn.requests)
    ):
        orders = []
    subjects.known = [
        each for each in subjects.known if all(each is not order.mention for order in orders)
    ] or subjects.known
    enquire(turn, Enquiry(intent, turn.text), subjects)
    if orders and not turn.prompt:
        apply_edits(turn, edits_for(turn, orders, None))


def enquire(turn: Turn, enquiry: Enquiry, subjects: Subjects) -> None:
    turn.is_product_question = True
    turn.memory.enquiry = Enquiry(enquiry.intent, enquiry.text[:LONGEST_KEPT])
    if not subjects:
        return _without_subject(turn, enquiry)
    if enquiry.intent == "ask_compare":
        return _compare(turn, enquiry, subjects)
    earlier_options, turn.memory.options = turn.memory.options, []
    answered = [product for subject in subjects.known for product in _about(turn, enquiry, subject)]
    for mention in subjects.unknown:
        _report_unknown(turn, enquiry, mention)
    if not turn.prompt:
        turn.focus_on(
            [each.id for each in answered], None if answered or not subjects.unknown else subjects.unknown[-1].text
        )
    if answered and set(turn.memory.focus) <= set(earlier_options):
        turn.memory.options = turn.memory.options or earlier_options
    if len({product.name for product in answered}) == len(answered) > 0:
        turn.product_id = answered[0].id
    _resume_choice(turn, answered)


def _about(turn: Turn, enquiry: Enquiry, subject: Mention | Sequence[Product]) -> Sequence[Product]:
    """Answers for one thing that was named, or asks which is meant. Returns the products that it answered for."""
    products = subject.products if isinstance(subject, Mention) else subject
    if enquiry.intent == "ask_deals" and len(products) > 1:
        ids = {product.id for product in products}
        on_deal = [product for product in turn.catalog.on_deal(turn.time) if product.id in ids]
        name = subject.text if isinstance(subject, Mention) else products[0].title(turn.language)
        prices.tell_deals(turn, on_deal) if on_deal else turn.say("no_deal_on", name=name)
        return turn.products(turn.memory.options)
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
        _tell_kinds(turn, choice.options)
    if not turn.prompt:
        ask_which(turn, choice.options, priced=enquiry.intent in OF_THE_SHELF)
    return []


def _tell_kinds(turn: Turn, options: Sequence[Product]) -> None:
    if any(product.available for product in options):
        turn.say("sold_several")
    for product in options:
        if product.sold_out:
            turn.say("out_of_stock", name=product.label(turn.language))


def _without_subject(turn: Turn, enquiry: Enquiry) -> None:
    if enquiry.intent == "ask_deals":
        prices.tell_deals(turn, turn.catalog.on_deal(turn.time))
    elif turn.sensitive == "allergy":
        turn.say("allergy_noted")
    else:
        if enquiry.intent == "ask_stock":
            prices.tell_range(turn)
        turn.ask("item", "which_product")


def _report_unknown(turn: Turn, enquiry: Enquiry, mention: Mention) -> None:
    """What the shop has instead is named, but nothing is said of it that could be taken for the answer."""
    turn.say("unknown_product", name=mention.text[:LONGEST_KEPT])
    record_gap(turn, mention.text, enquiry.intent.removeprefix("ask_"), enquiry.text)
    nearest = [
        *dict.fromkeys(
            each.title(turn.language) for each in mention.near if isinstance(each, Product) and each.available
        )
    ]
    if nearest and enquiry.intent in ("ask_stock", "ask_substitute"):
        turn.say("nearest_products", options=turn.words.all_of(nearest[:MOST_NEAREST]))


def _compare(turn: Turn, enquiry: Enquiry, subjects: Subjects) -> None:
    products: list[Product] = []
    for subject in subjects.known:
        choice = choose(turn.shop, turn.customer_id, subject)
        kinds = subject.products if isinstance(subject, Mention) else subject
        is_alone = len(subjects.known) == 1 and len(kinds) <= len(choice.options) + MOST_NEAREST
        products += kinds if is_alone else choice.options
    if len(products) == 1 and not subjects.unknown:
        products += [each for each in turn.products(turn.memory.focus) if each not in products]
    for mention in subjects.unknown:
        _report_unknown(turn, enquiry, mention)
    for product in products:
        prices.tell_price(turn, product)
        if Cue.PRICE not in turn.cues and (found := facts.look_up(turn, product, enquiry)):
            turn.say("fact", name=product.title(turn.language), text=facts.quoted(turn, found))
    prices.tell_cheapest(turn, products)
    turn.memory.options = [product.id for product in products]
    turn.focus_on(turn.memory.options)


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
