"""Shopping lists in the database."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, bindparam, delete, insert, select

from tact.assistant.store.conversation_tables import list_items
from tact.assistant.store.prepared import Prepared

_MINE = list_items.c.customer_id == bindparam("customer")
_READ = Prepared(
    select(list_items.c.product_id, list_items.c.name, list_items.c.quantity, list_items.c.unit)
    .where(_MINE)
    .order_by(list_items.c.id)
)
_CLEAR = Prepared(delete(list_items).where(_MINE))
_INSERT = Prepared(insert(list_items))


class ListItem(Struct, frozen=True, array_like=True):
    product_id: str | None  # None for a note
    name: str
    quantity: float
    unit: str | None = None


def load_items(connection: Connection, customer_id: str) -> list[ListItem]:
    return [ListItem(*row) for row in _READ.all(connection, {"customer": customer_id})]


def save_items(connection: Connection, customer_id: str, items: Sequence[ListItem]) -> None:
    _CLEAR.execute(connection, {"customer": customer_id})
    _INSERT.execute(connection, *(asdict(item) | {"customer_id": customer_id} for item in items))


def read_list(connection: Connection, customer_id: str) -> list[dict[str, Any]]:
    """The list as the HTTP route gives it."""
    return [asdict(item) for item in load_items(connection, customer_id)]
