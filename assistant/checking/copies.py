"""Conversations change lists, open leads and erase customers, so they are played on copies."""

from sqlalchemy import ColumnElement, Table, insert, select, true

from tact.assistant.shop import Shop
from tact.assistant.store import shop_tables as tables


def copy_catalogue(source: Shop, target: Shop) -> None:
    for table in (tables.properties, tables.products, tables.facts, tables.deals, tables.insurance):
        _copy_rows(source, target, table, true(), {})
    if (source.home / "models").is_dir():
        (target.home / "models").symlink_to(source.home / "models")


def copy_customer(source: Shop, target: Shop, customer_id: str, copy_id: str) -> None:
    _copy_rows(source, target, tables.customers, tables.customers.c.id == customer_id, {"id": copy_id})
    for table in (tables.purchases, tables.policies):
        _copy_rows(source, target, table, table.c.customer_id == customer_id, {"customer_id": copy_id})


def _copy_rows(source: Shop, target: Shop, table: Table, which: ColumnElement[bool], changes: dict[str, str]) -> None:
    with source.db.read() as connection:
        rows = [{**row, **changes} for row in connection.execute(select(table).where(which)).mappings()]
    if rows:
        with target.db.write() as connection:
            connection.execute(insert(table), rows)
