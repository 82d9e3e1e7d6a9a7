"""What Tact says of anything but price: the shop's own words, or that it has none."""

from collections.abc import Sequence

from tact.assistant.answers import Answer, topic_of
from tact.assistant.answers.sentences import sentences
from tact.assistant.catalog import Product, substitutes
from tact.assistant.conversation.handlers.gaps import record_gap
from tact.assistant.conversation.handlers.products import prices
from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.hearing.hints import Hint, hints_in
from tact.assistant.conversation.meaning.lookup import ALLERGENS, description_of, look_up, topic_asked
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Enquiry
from tact.assistant.predictions import Ranking, Wanted, predict

MOST_SIZES = 12
MOST_SUGGESTED = 3
SENTENCES_SPOKEN = 2


def answer_alike(turn: Turn, products: Sequence[Product], enquiry: Enquiry) -> bool:
    """Whether these are sizes of one product with one answer, or none, so that nobody need be asked which."""
    if len(products) > MOST_SIZES or len({product.name for product in products}) > 1:
        return False
    if _asks_size(enquiry):
        return False
    return len({answer and answer.text for answer in (look_up(turn, each, enquiry) for each in products)}) == 1


def tell_fact(turn: Turn, product: Product, enquiry: Enquiry, name: str) -> None:
    answer, topic = look_up(turn, product, enquiry), topic_asked(enquiry)
    signs_of_allergy = (turn.memory.allergy, Hint.SAFETY in hints_in(enquiry.text))  # "is it all right for him?"
    if answer is None and topic is None and any(signs_of_allergy):
        answer = look_up(turn, product, Enquiry("ask_allergens", enquiry.text))
        topic = ALLERGENS if all(signs_of_allergy) else None
    is_of_another_matter = answer is not None and answer.score < 1  # "is it dishwasher safe?"
    if (topic == ALLERGENS and not is_of_another_matter) or (answer and answer.topic == ALLERGENS):
        turn.sensitive = turn.sensitive or "allergy"
        turn.say("allergen_label" if answer else "no_allergen_label", name=name, text=answer and answer.text)
        turn.closing = turn.words("check_the_pack")
    elif product.size and _asks_size(enquiry) and not (answer and answer.topic == "description"):
        turn.say("size", name=product.title(turn.language), size=product.size_in(turn.language))
        return
    elif answer:
        turn.say("fact", name=name, text=quoted(turn, answer))
    elif topic == "substitutes" and (others := substitutes(turn.shop, product)):
        _suggest(turn, "substitutes", name, others)
        return
    elif topic == "pairing" and (others := _companions(turn, product)):
        _suggest(turn, "companions", name, others)
        return
    else:
        turn.say("no_fact", name=name)
    if answer is None:
        record_gap(turn, product, topic or "other", enquiry.text)


def compare(turn: Turn, products: Sequence[Product], enquiry: Enquiry) -> None:
    """Sets the shop's words on each side by side. Only prices, which are figures, get a verdict."""
    is_of_a_topic = turn.topic is not None and Hint.CHEAPEST not in turn.hints
    is_of_price = not is_of_a_topic and bool(Cue.PRICE in turn.cues or turn.hints & {Hint.CHEAPEST, Hint.COST})
    for product in products:
        if is_of_a_topic:
            tell_fact(turn, product, enquiry, product.title(turn.language))
            continue
        prices.tell_price(turn, product)
        if not is_of_price and (found := look_up(turn, product, enquiry) or description_of(turn, product)):
            turn.say("fact", name=product.title(turn.language), text=quoted(turn, found))
    if is_of_price:
        prices.tell_cheapest(turn, products)


def _asks_size(enquiry: Enquiry) -> bool:
    return Hint.SIZE in hints_in(enquiry.text) and topic_of(enquiry.text) is None


def quoted(turn: Turn, answer: Answer) -> str:
    """A spoken description is cut short. A fact never is, since its last sentence may be the one that matters."""
    is_cut = turn.message.voice and answer.topic == "description"
    return " ".join(sentences(answer.text)[:SENTENCES_SPOKEN]) if is_cut else answer.text


def _companions(turn: Turn, product: Product) -> list[Product]:
    ranking = predict(turn.shop, Wanted(turn.customer_id, turn.time, related=[product.id])).related
    # The simple rule ranks by popularity alone, which says nothing of what goes together.
    if not isinstance(ranking, Ranking) or ranking.source.startswith("rule:"):
        return []
    return [product for product in turn.products(each.item_id for each in ranking.items) if product.available]


def _suggest(turn: Turn, wording: str, name: str, products: Sequence[Product]) -> None:
    shown = products[:MOST_SUGGESTED]
    turn.say(wording, name=name, options=turn.words.all_of([turn.words.with_price(product) for product in shown]))
    turn.memory.options = [product.id for product in shown]
