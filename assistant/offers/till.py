"""Personal prices that have been promised, and that the till must honour."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, insert, select, update

from tact.assistant.errors import NotFoundError
from tact.assistant.offers.types import Moment, Offer
from tact.assistant.store.offer_tables import personal_deals

_deal = personal_deals.c


def promise(connection: Connection, moment: Moment, offer: Offer) -> None:
    turn = {"id": moment.turn_id, "customer_id": moment.customer_id, "starts": moment.time}
    terms = {"product_id": offer.product_id, "price": offer.price, "ends": offer.until}
    connection.execute(insert(personal_deals), turn | terms)


def open_deals(connection: Connection, customer_id: str, at: datetime) -> list[dict[str, Any]]:
    statement = select(*_deal["id", "product_id", "price", "starts", "ends"]).where(_is_open(customer_id, at))
    return [dict(row) for row in connection.execute(statement.order_by(_deal.starts)).mappings()]


def redeem(connection: Connection, customer_id: str, deal_id: str, at: datetime) -> None:
    statement = update(personal_deals).where(_deal.id == deal_id, _is_open(customer_id, at))
    if not connection.execute(statement.values(redeemed=at)).rowcount:
        raise NotFoundError("This customer has no such deal, or it has been used or has ended.")


def _is_open(customer_id: str, at: datetime) -> ColumnElement[bool]:
    return (_deal.customer_id == customer_id) & (_deal.ends > at) & _deal.redeemed.is_(None)
