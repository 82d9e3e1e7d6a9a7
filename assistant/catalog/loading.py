"""Reads the catalogue and the sales counts into memory, and keeps them current."""

from collections import defaultdict
from datetime import datetime, timedelta
from functools import partial

from msgspec.structs import replace
from sqlalchemy import Connection, func, or_, select

from tact.assistant import clock
from tact.assistant.catalog.catalog import Catalog
from tact.assistant.catalog.following import Follower
from tact.assistant.catalog.items import Deal, Insurance, Product
from tact.assistant.shop import Shop, get_property
from tact.assistant.store.shop_tables import deals, insurance, products, purchases

SALES_WINDOW = timedelta(days=90)


def current_catalog(shop: Shop) -> Catalog:
    """It costs one query, so take it once for a turn."""
    return shop.part(_catalog_follower).get()


def recent_sales(shop: Shop) -> dict[str, int]:
    """How often each product was bought in the last days of the shop's records."""
    return shop.part(_sales_follower).get()


def warm(shop: Shop) -> None:
    """Loads what the first turn would otherwise wait for."""
    current_catalog(shop)
    recent_sales(shop)


def _catalog_follower(shop: Shop) -> Follower[Catalog]:
    return Follower(shop, "catalog_version", partial(read_catalog, shop))


def _sales_follower(shop: Shop) -> Follower[dict[str, int]]:
    return Follower(shop, "purchases_version", lambda connection, _: _count_sales(connection))


def read_catalog(shop: Shop, connection: Connection, earlier: Catalog | None) -> Catalog:
    shared: dict[str | None, str | None] = {}  # names, categories and sizes repeat, so hold each text once
    rows = connection.execute(select(*products.c[Product.__struct_fields__]).order_by(products.c.id))
    goods = [Product(row[0], *map(shared.setdefault, row[1:8], row[1:8]), *row[8:]) for row in rows]  # type: ignore[arg-type]

    insurances = []
    for row in connection.execute(select(*insurance.c[Insurance.__struct_fields__]).order_by(insurance.c.id)):
        regions = tuple(region.strip() for region in (row.regions or "").split("|") if region.strip())
        insurances.append(replace(Insurance(*row), regions=regions))

    running = defaultdict(list)
    for row in connection.execute(select(deals).where(or_(deals.c.ends.is_(None), deals.c.ends > clock.now()))):
        running[row.product_id].append(Deal(row.price, row.starts, row.ends))
    return Catalog(goods, insurances, dict(running), shop.currency(connection), earlier)


def _count_sales(connection: Connection) -> dict[str, int]:
    counts = select(purchases.c.product_id, func.count()).group_by(purchases.c.product_id)
    if end := get_property(connection, "purchases_end"):
        counts = counts.where(purchases.c.time > datetime.fromisoformat(end) - SALES_WINDOW)
    return {product_id: count for product_id, count in connection.execute(counts)}  # noqa: C416
