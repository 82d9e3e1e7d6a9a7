"""Where a turn meets the offer decision: it settles the last offer, and puts the next into words."""

from tact.assistant import offers
from tact.assistant.catalog import Product
from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.intents import OF_TWO_THINGS
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Application, Edit


def settle_offer(turn: Turn, added: list[str]) -> None:
    asked, asking = turn.asked, turn.memory.question
    if asked is None or (offer_turn_id := asked.offer_turn_id) is None or asking is asked:
        return
    if asked.edits:
        is_taken = asked.edits[0].products[0] in added
    else:
        is_taken = bool(turn.memory.lead or turn.memory.application.consent)
    outcome: offers.Outcome = "accepted" if is_taken else "refused" if turn.refused else "ignored"
    turn.writes.append(lambda connection: offers.settle(connection, offer_turn_id, outcome, turn.time))


def consider_offer(turn: Turn, added: list[str]) -> offers.Offer | None:
    moment = offers.Moment(
        turn_id=turn.message.turn_id,
        time=turn.time,
        customer_id=turn.customer_id,
        session_id=turn.session.id,
        channel=turn.message.channel,
        intent=turn.intent,
        text=turn.text,
        vector=turn.message.vector,
        dialogue=[("customer", text) for text in [*turn.session.messages, turn.text]],
        product_question=turn.is_product_question,
        product_id=turn.product_id,
        also_about=[*turn.memory.focus, *turn.memory.options],
        added=added,
        reply_asks=turn.prompt is not None,
        sensitive=turn.sensitive is not None,
    )
    decision = offers.decide(turn.shop, moment)
    if decision is None:
        return None
    turn.writes.append(lambda connection: offers.record(connection, decision))
    if decision.offer:
        _put_into_words(turn, decision.offer)
    return decision.offer


def _put_into_words(turn: Turn, offer: offers.Offer) -> None:
    item = turn.catalog.item(offer.product_id)
    name = item.label(turn.language) if item else offer.product_id
    edit = Edit(Verb.ADD, [offer.product_id])
    if offer.kind == "add_to_list" and turn.memory.enquiry:
        edit.amount = turn.memory.enquiry.amount
    if offer.kind == "insurance":
        turn.memory.application = Application(offer.product_id, words=turn.text)
        turn.ask("consent", "offer_insurance", name=name)
    elif offer.price is not None:
        price = turn.words.price(item, offer.price) if isinstance(item, Product) else turn.words.money(offer.price)
        ends = offer.until and turn.words.day(offer.until)
        turn.ask("edit", "offer_personal_deal" if ends else "offer_deal", [edit], name=name, price=price, day=ends)
    elif offer.kind == "add_to_list" and (len(turn.memory.focus) > 1 or turn.intent in OF_TWO_THINGS):
        turn.ask("edit", "ask_to_add", [edit], items=name)  # "it" would be unclear
    else:
        turn.ask("edit", f"offer_{offer.kind}", [edit], name=name)
    if offer.product_id not in turn.memory.focus:
        turn.focus_on([offer.product_id])
    assert turn.memory.question
    turn.memory.question.offer_turn_id = turn.message.turn_id
