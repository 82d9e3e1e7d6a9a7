"""Deals: a running one on something that the customer buys anyway, or a personal price that the till will honour."""

from collections import Counter
from datetime import datetime, time, timedelta
from math import floor
from typing import Any

from babel.numbers import get_currency_precision
from sqlalchemy import Connection, bindparam, select, update

from tact.assistant.catalog import Product
from tact.assistant.errors import NotFoundError
from tact.assistant.offers.situation import Situation
from tact.assistant.offers.types import Proposal
from tact.assistant.store.offer_tables import personal_deals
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
    if product.price is None or product.cost is None or not 0 < propensity < 1:
        return None
    digits = get_currency_precision(now.catalog.currency)
    steps = range(1, floor(round(now.settings.max_personal_discount / DISCOUNT_STEP, 6)) + 1)
    discounts = {floor(round(product.price * step * DISCOUNT_STEP * 10**digits, 6)) / 10**digits for step in steps}

    def rise(discount: float, price: float) -> float:
        odds = propensity / (1 - propensity) * (1 - discount / price) ** -now.settings.price_elasticity
        return odds / (1 + odds) - propensity

    rises = {discount: rise(discount, product.price) for discount in discounts if discount}
    deal = best_deal([Option(product.id, product.price - product.cost, propensity, rises)])
    return round(product.price - deal.discount, digits) if deal else None


def personal_deal_ends(now: Situation) -> datetime:
    """The customer is told a day, so the price holds to the end of it."""
    zone = now.settings.time_zone
    return datetime.combine(now.moment.time.astimezone(zone).date() + PERSONAL_DEAL_LASTS, time.max, zone)


def open_deals(connection: Connection, customer_id: str, at: datetime) -> list[dict[str, Any]]:
    """The prices promised to this customer that the till must still honour."""
    statement = select(*personal_deals.c["id", "product_id", "price", "starts", "ends"]).where(*_open(customer_id, at))
    return [dict(row) for row in connection.execute(statement.order_by(personal_deals.c.starts)).mappings()]


def redeem(connection: Connection, customer_id: str, deal_id: str, at: datetime) -> None:
    statement = update(personal_deals).where(personal_deals.c.id == deal_id, *_open(customer_id, at))
    if not connection.execute(statement.values(redeemed=at)).rowcount:
        raise NotFoundError("This customer has no such deal, or it has been used or has ended.")


def _open(customer_id: str, at: datetime) -> tuple[Any, ...]:
    return personal_deals.c.customer_id == customer_id, personal_deals.c.ends > at, personal_deals.c.redeemed.is_(None)
