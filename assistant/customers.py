"""Checking a customer id that someone typed."""

from sqlalchemy import exists, select

from tact.assistant.errors import NotFoundError
from tact.assistant.shop import Shop
from tact.assistant.store.conversation_tables import list_items, turns
from tact.assistant.store.shop_tables import customers, policies, purchases

_PLACES = (
    customers.c.id,
    purchases.c.customer_id,
    policies.c.customer_id,
    turns.c.customer_id,
    list_items.c.customer_id,
)


def require_customer(shop: Shop, customer_id: str) -> None:
    with shop.db.read() as connection:
        if not any(connection.scalar(select(exists().where(column == customer_id))) for column in _PLACES):
            raise NotFoundError(f"The shop has no customer {customer_id!r}. `tact export customers` lists them.")
