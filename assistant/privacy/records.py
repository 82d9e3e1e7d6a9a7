"""Every row that is about one customer. Trained models hold none, and logs hold neither ids nor words."""

from typing import Any

from sqlalchemy import Column, Connection, Table, delete, select

from tact.assistant.errors import NotFoundError
from tact.assistant.privacy.erasures import remember, spellings
from tact.assistant.privacy.scrubbing import mark_due, scrub
from tact.assistant.shop import Shop
from tact.assistant.store.shop_tables import customers, policies, purchases
from tact.assistant.store.spares import existing_spares
from tact.assistant.store.tables import metadata
from tact.assistant.versions import mark_purchases


def personal_data(shop: Shop, customer_id: str) -> dict[str, list[dict[str, Any]]]:
    """The customer's rows, by table."""
    with shop.db.read() as connection:
        ids = _ids(connection, customer_id)
        found = {}
        for table in _personal_tables():
            columns = [column for column in table.c if column.name != "digest"]  # of a key or a token
            if rows := connection.execute(select(*columns).where(_owner(table).in_(ids))).mappings().all():
                found[table.name] = [dict(row) for row in rows]
    if not found:
        raise NotFoundError(f"Nothing is stored about a customer {customer_id!r}.")
    return found


def require_id(shop: Shop, given: str) -> None:
    """Requests come by email or phone, and "nothing is stored" would be a false answer to one. For operators only."""
    if not (spelled := spellings(given)):
        return
    with shop.db.read() as connection:
        if connection.scalar(select(customers.c.id).where(customers.c.id == given)):
            return
        people = connection.execute(select(customers.c.id, customers.c.email, customers.c.phone))
        ids = [repr(row.id) for row in people if spelled in (spellings(row.email), spellings(row.phone))]
    if ids:
        raise NotFoundError(f"{given!r} is the email or phone number of customer {' and '.join(ids)}. Give the id.")


def erase(shop: Shop, customer_id: str, wait: bool = False) -> int:
    """Deletes the customer's rows, keeps imports from bringing them back, and returns how many there were.

    Clearing SQLite's files of every trace may go on afterwards: see `scrub`, which `wait` is for.
    """
    with shop.db.write() as connection:
        remember(connection, customer_id, _contacts(connection, customer_id))
        ids = _ids(connection, customer_id)
        spares = existing_spares(connection)
        deleted = 0
        for table in _personal_tables():
            count = connection.execute(delete(table).where(_owner(table).in_(ids))).rowcount
            deleted += count
            if table in spares:
                connection.execute(delete(spares[table]).where(spares[table].c[_owner(table).key].in_(ids)))
            if count and table is purchases:
                mark_purchases(connection)
        mark_due(connection)
    scrub(shop, wait)
    return deleted


async def erase_between_turns(shop: Shop, customer_id: str) -> int:
    """For a command beside a server. A turn that overlapped it would write back the list that it read before."""
    async with shop.db.turn_of(customer_id):
        return erase(shop, customer_id, wait=True)


def _personal_tables() -> list[Table]:
    return [table for table in metadata.tables.values() if table is customers or "customer_id" in table.c]


def _owner(table: Table) -> Column[str]:
    return table.c.id if table is customers else table.c.customer_id


def _ids(connection: Connection, customer_id: str) -> list[str]:
    """Their id, and what stood in for it before their record came: an order's email, or a policy list's phone."""
    email, phone = _contacts(connection, customer_id)
    aliases = {email, email.lower()} if email else set()
    if phone and (spelled := spellings(phone)):
        aliases.add(phone)
        holders = select(policies.c.customer_id).where(policies.c.customer_id.endswith(spelled[0][-2:])).distinct()
        aliases |= {holder for holder in connection.scalars(holders) if spellings(holder) == spelled}
    others = connection.scalars(select(customers.c.id).where(customers.c.id.in_(aliases)))
    return [customer_id, *aliases.difference(others)]


def _contacts(connection: Connection, customer_id: str) -> tuple[str | None, str | None]:
    row = connection.execute(select(customers.c.email, customers.c.phone).where(customers.c.id == customer_id)).first()
    return (row.email, row.phone) if row else (None, None)
