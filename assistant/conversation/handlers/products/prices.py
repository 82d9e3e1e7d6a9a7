"""What Tact says of prices, stock and deals. Every figure comes from the catalogue."""

from collections.abc import Sequence
from datetime import timedelta

from tact.assistant.catalog import Product
from tact.assistant.catalog.sizes import unit_price
from tact.assistant.conversation.handlers.gaps import record_gap
from tact.assistant.conversation.hearing.hints import Hint
from tact.assistant.conversation.turn import Turn
from tact.assistant.lists.editing import LOOSE_UNIT, MOST_OF_ONE, item_for
from tact.assistant.lists.storage import ListItem

MOST_DEALS = 5
MOST_DEALS_SPOKEN = 3
MOST_CATEGORIES = 6


def tell_price(turn: Turn, product: Product) -> None:
    name, price = product.label(turn.language), turn.catalog.price(product, turn.time)
    if not product.for_sale:
        turn.say("not_for_sale", name=name)
        return
    if price is None:
        turn.say("no_price", name=name)
        record_gap(turn, product, "price", turn.text)
    elif price.deal and price.regular:
        regular = turn.words.money(price.regular)
        turn.say("price_on_deal", name=name, price=turn.words.price(product, price.amount), regular=regular)
    else:
        turn.say("price", name=name, price=turn.words.price(product, price.amount))
    if product.sold_out:
        turn.say("out_of_stock", name=name)


def tell_cost(turn: Turn, product: Product) -> None:
    """What the amount in the question comes to, if it names one: "how much for three?"."""
    amount = next((each.amount for each in turn.requests if each.amount and not each.amount.vague), None)
    if amount is None or turn.memory.enquiry is None:
        return
    item = item_for(product, amount)
    if item.quantity != 1 and item.quantity <= MOST_OF_ONE and (cost := cost_of(turn, item)):
        turn.say("cost", items=turn.words.row(item), total=turn.words.money(cost))
        turn.memory.enquiry.amount = amount


def cost_of(turn: Turn, item: ListItem) -> float | None:
    product = turn.catalog.product(item.product_id)
    price = product and turn.catalog.price(product, turn.time)
    is_in_its_unit = product is not None and item.unit == (LOOSE_UNIT if product.sold_by == LOOSE_UNIT else None)
    return price.amount * item.quantity if price and is_in_its_unit else None


def tell_stock(turn: Turn, product: Product) -> None:
    name, price = product.label(turn.language), turn.catalog.price(product, turn.time)
    if not product.available:
        turn.say("out_of_stock" if product.for_sale else "not_for_sale", name=name)
    elif price is None:
        turn.say("sold_unpriced", name=name)
    else:
        wording = "in_stock" if product.stock or product.in_stock else "sold"
        turn.say(wording, name=name, price=turn.words.price(product, price.amount))


def tell_kinds(turn: Turn, options: Sequence[Product]) -> None:
    if any(product.available for product in options):
        turn.say("sold_several")
    for product in options:
        if product.sold_out:
            turn.say("out_of_stock", name=product.label(turn.language))


def tell_deal(turn: Turn, product: Product) -> None:
    price = turn.catalog.price(product, turn.time)
    if not (price and price.deal):
        turn.say("no_deal_on", name=product.label(turn.language))
    tell_price(turn, product)
    if price and price.deal and Hint.UNTIL in turn.hints:
        ends = price.deal.ends  # the first moment without it
        turn.say("deal_ends" if ends else "deal_endless", day=ends and turn.words.day(ends - timedelta(seconds=1)))


def tell_deals_among(turn: Turn, products: Sequence[Product], name: str | None) -> Sequence[Product]:
    ids = {product.id for product in products}
    if on_deal := [product for product in turn.catalog.on_deal(turn.time) if product.id in ids]:
        tell_deals(turn, on_deal)
    else:
        turn.say("no_deal_on", name=name or products[0].title(turn.language))
    return turn.products(turn.memory.options)


def tell_deals(turn: Turn, on_deal: Sequence[Product]) -> None:
    shown = on_deal[: MOST_DEALS_SPOKEN if turn.message.voice else MOST_DEALS]
    names = [turn.words.with_price(product) for product in shown]
    if names:
        turn.say("deals", deals=turn.words.all_of(names, unsaid=len(on_deal) - len(shown)))
    else:
        turn.say("no_deals")
    turn.memory.options = [product.id for product in shown]
    turn.focus_on(turn.memory.options)


def tell_range(turn: Turn) -> None:
    if categories := turn.catalog.categories()[:MOST_CATEGORIES]:
        turn.say("range", options=turn.words("comma").join(categories))


def tell_cheapest(turn: Turn, products: Sequence[Product]) -> None:
    prices = {product: price.amount for product in products if (price := turn.catalog.price(product, turn.time))}
    if len(prices) < 2:
        return
    lowest = [product for product, amount in prices.items() if amount == min(prices.values())]
    if len(lowest) == 1 and len({product.sold_by for product in prices}) == 1:
        turn.say("cheapest", name=lowest[0].label(turn.language))
    rates = {product: rate for product, amount in prices.items() if (rate := unit_price(product, amount))}
    are_comparable = len(rates) == len(prices) and len({unit for _, unit in rates.values()}) == 1
    if are_comparable and len(set(rates.values())) > 1:
        best = min(rates, key=rates.__getitem__)
        if [best] != lowest:
            turn.say("best_value", name=best.label(turn.language), price=turn.words.per(*rates[best]))
