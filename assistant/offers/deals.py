"""Deals: a running one on something that the customer buys anyway, or a personal price."""

from collections import Counter
from datetime import datetime, time, timedelta
from math import floor

from babel.numbers import get_currency_precision
from sqlalchemy import Connection, bindparam, select

from tact.assistant.catalog import Product
from tact.assistant.offers.situation import Situation
from tact.assistant.offers.types import Proposal
from tact.assistant.store.prepared import Prepared
from tact.assistant.store.shop_tables import purchases
from tact.models.item_item.deals import Option, best_deal

PERSONAL_DEAL_LASTS = timedelta(days=7)
DISCOUNT_STEP = 0.05
RECENT_LINES = 200
REGULAR = 3  # purchases among those lines

_RECENTLY_BOUGHT = Prepared(
    select(purchases.c.product_id)
    .where(purchases.c.customer_id == bindparam("customer"))
    .order_by(purchases.c.time.desc())
    .limit(RECENT_LINES)
)


def deals_on_regulars(connection: Connection, now: Situation) -> list[Proposal]:
    """Running deals on what the customer buys regularly, most bought first."""
    bought = Counter(_RECENTLY_BOUGHT.scalars(connection, {"customer": now.moment.customer_id}))
    regulars = (now.catalog.product(product_id) for product_id, times in bought.most_common() if times >= REGULAR)
    prices = ((product, now.catalog.price(product, now.moment.time)) for product in regulars if product)
    return [Proposal("deal", product.id, price.amount) for product, price in prices if price and price.deal]


def may_discount(now: Situation, product: Product) -> bool:
    """It takes the shop's say-so and a cost price, and never comes on top of a deal that everyone gets."""
    if not now.settings.max_personal_discount or product.cost is None:
        return False
    price = now.catalog.price(product, now.moment.time)
    return price is not None and price.deal is None


def personal_price(now: Situation, product: Product, propensity: float) -> float | None:
    """The price that maximises expected profit, or None if that is the full price."""
    price, cost, settings = product.price, product.cost, now.settings
    if price is None or cost is None or not 0 < propensity < 1:
        return None

    def rise(discount: float) -> float:
        odds = propensity / (1 - propensity) * (1 - discount / price) ** -settings.price_elasticity
        return odds / (1 + odds) - propensity

    digits = get_currency_precision(now.catalog.currency)
    steps = int(_round_down(settings.max_personal_discount / DISCOUNT_STEP, 0))
    discounts = {_round_down(price * step * DISCOUNT_STEP, digits) for step in range(1, steps + 1)}
    rises = {discount: rise(discount) for discount in discounts if discount}
    deal = best_deal([Option(product.id, price - cost, propensity, rises)])
    return round(price - deal.discount, digits) if deal else None


def personal_deal_ends(now: Situation) -> datetime:
    """The customer is told a day, so the price holds to the end of it."""
    zone = now.settings.time_zone
    return datetime.combine(now.moment.time.astimezone(zone).date() + PERSONAL_DEAL_LASTS, time.max, zone)


def _round_down(value: float, digits: int) -> float:
    return floor(round(value * 10**digits, 6)) / 10**digits  # in floats, 0.3 / 0.05 falls just short of 6
