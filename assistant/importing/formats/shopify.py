"""Shopify's product, order and customer exports, under their older and newer headers."""

from collections.abc import Iterator

import polars as pl

from tact.assistant.demo import is_demo
from tact.assistant.importing.directory import Directory
from tact.assistant.importing.formats.platform import (
    Layout,
    OptionalColumns,
    categories,
    joined,
    read_export,
    source_of,
    strip_html,
    where_given,
)
from tact.assistant.importing.merge import read_stored
from tact.assistant.importing.sheet import ROW, SKIP, Sheet
from tact.assistant.importing.source import VOID, Source, skip_where
from tact.assistant.importing.tables import SPECS, Kind
from tact.assistant.importing.values import Reading

CONSENTS = ["Accepts Email Marketing", "Accepts Marketing", "Accepts SMS Marketing"]
_OPTIONS = ("option1", "option2", "option3")
_PRODUCTS: Layout = {
    "handle": (Kind.TEXT, "Handle", "URL handle"),
    "name": (Kind.TEXT, "Title"),
    "description": (Kind.TEXT, "Body (HTML)", "Description"),
    "type": (Kind.TEXT, "Type"),
    "taxonomy": (Kind.TEXT, "Product Category"),
    "sku": (Kind.TEXT, "Variant SKU", "SKU"),
    "price": (Kind.PRICE, "Variant Price", "Price"),
    "cost": (Kind.PRICE, "Cost per item"),
    "tracker": (Kind.TEXT, "Variant Inventory Tracker", "Inventory tracker"),
    "count": (Kind.NUMBER, "Variant Inventory Qty", "Inventory quantity"),
    "status": (Kind.TEXT, "Status"),
    "published": (Kind.FLAG, "Published", "Published on online store"),
    **{option: (Kind.TEXT, f"{option} value") for option in _OPTIONS},
}
_ORDERS: Layout = {
    "order_id": (Kind.TEXT, "Name"),
    "email": (Kind.TEXT, "Email"),
    "time": (Kind.TIME, "Created at"),
    "status": (Kind.TEXT, "Financial Status"),
    "cancelled": (Kind.TEXT, "Cancelled at"),
    "currency": (Kind.TEXT, "Currency"),
    "sku": (Kind.TEXT, "Lineitem sku"),
    "title": (Kind.TEXT, "Lineitem name"),
    "quantity": (Kind.NUMBER, "Lineitem quantity"),
    "price": (Kind.AMOUNT, "Lineitem price"),
}
_CUSTOMERS: Layout = {
    "id": (Kind.TEXT, "Customer ID", "ID"),
    "first": (Kind.TEXT, "First Name"),
    "last": (Kind.TEXT, "Last Name"),
    "email": (Kind.TEXT, "Email"),
    "phone": (Kind.TEXT, "Phone"),
    "address_phone": (Kind.TEXT, "Default Address Phone"),
    "region": (Kind.TEXT, "Default Address Province Code", "Province Code"),
    "by_email": (Kind.FLAG, CONSENTS[0], CONSENTS[1]),
    "by_sms": (Kind.FLAG, CONSENTS[2]),
}


def products(sheet: Sheet, reading: Reading, directory: Directory) -> list[Source]:
    rows = read_export(sheet, _PRODUCTS, reading, required=["name", "price"])
    rows = rows.with_columns(strip_html(pl.col("name", "description")), sku=_unguarded("sku"))
    rows = _inherit(rows, "handle", "name", "description", "type", "taxonomy", "status", "published")
    options = [pl.when(pl.col(option).str.to_lowercase() != "default title").then(option) for option in _OPTIONS]
    rows = rows.with_columns(
        skip_where(pl.all_horizontal(pl.col("price", "sku", *_OPTIONS).is_null()), "only an image, and no product"),
        size=joined(" / ", *options),
        address=joined("/", "handle", *options),
    )
    last = categories(pl.col("taxonomy"))["category"]
    below = pl.when(pl.col("type").ne_missing(last)).then("type")
    optional: OptionalColumns = {
        ("description",): {"description": pl.col("description")},
        ("cost",): {"cost": pl.col("cost")},
        ("type", "taxonomy"): categories(joined(">", "taxonomy", below)),
        ("tracker",): {"stock": pl.when(pl.col("tracker").is_not_null()).then("count")},
        ("status", "published"): {
            "for_sale": (pl.col("status").str.to_lowercase() == "active").fill_null(True)
            & pl.col("published").fill_null(True)
        },
    }
    columns = where_given(sheet, _PRODUCTS, optional)

    def batches() -> Iterator[pl.DataFrame]:
        yield rows.select(_variant_id(directory), "name", "size", "price", ROW, SKIP, **columns)

    return [Source(sheet.name, SPECS["products"], batches, often_complete=True)]


def _variant_id(directory: Directory) -> pl.Expr:
    """Variants may share a SKU, or have none. One that gains a SKU keeps its id, or it would be on sale twice."""
    sku, address = pl.col("sku"), pl.col("address")
    own = [] if is_demo(directory.shop) else directory.rows("products")["id"].to_list()
    stored_without_sku = (address.is_in(own) & ~address.is_in(sku.drop_nulls().implode())).fill_null(False)
    has_own_sku = sku.is_not_null() & sku.is_unique()
    return pl.when(has_own_sku & ~stored_without_sku).then(sku).otherwise(address).alias("id")


def orders(sheet: Sheet, reading: Reading, directory: Directory) -> list[Source]:
    rows = read_export(sheet, _ORDERS, reading, required=["order_id", "email", "time", "status"])
    rows = _inherit(rows, "order_id", "email", "time", "status", "cancelled")
    reading.note_currencies(rows, sheet)
    undone = pl.col("cancelled").is_not_null() | pl.col("status").str.to_lowercase().is_in(["refunded", "voided"])

    def batches() -> Iterator[pl.DataFrame]:
        lines = rows.with_columns(
            skip_where(undone, "the order was cancelled, voided or refunded"),
            undone.fill_null(False).alias(VOID),
            customer_id=directory.customer(pl.col("email").str.to_lowercase()),
            product_id=directory.product(_unguarded("sku"), strip_html(pl.col("title"))),
            amount=(pl.col("price") * pl.col("quantity")).round(4),
        )
        lines = lines.with_columns(skip_where(pl.col("email").is_null(), "the order has no email, so no customer"))
        yield lines.with_columns(
            skip_where(pl.col("product_id").is_null(), "no product has this SKU or name (import the products first)")
        )

    return [Source(sheet.name, SPECS["purchases"], batches, by_reference=True)]


def customers(sheet: Sheet, reading: Reading, directory: Directory) -> list[Source]:
    rows = read_export(sheet, _CUSTOMERS, reading, required=["email"]).with_columns(pl.col("email").str.to_lowercase())
    known = directory.customer(pl.col("email")) if rows["id"].null_count() else pl.col("email")
    # One who came in an older export, without an id, keeps the email as their id: their list is stored under it.
    under_email = pl.when(pl.col("email").is_in(directory.rows("customers")["id"].implode())).then("email")
    optional = {
        ("first", "last"): {"name": joined(" ", "first", "last")},
        ("phone", "address_phone"): {"phone": pl.coalesce(_unguarded("phone"), _unguarded("address_phone"))},
        ("region",): {"region": pl.col("region")},
        ("by_email", "by_sms"): {"marketing_consent": pl.any_horizontal(pl.col("by_email", "by_sms").fill_null(False))},
    }
    people = rows.select(
        "email",
        ROW,
        SKIP,
        id=pl.coalesce(under_email, _unguarded("id"), known),
        **where_given(sheet, _CUSTOMERS, optional),
    )
    return [source_of(sheet, "customers", people), *_earlier_orders(sheet, people, directory)]


def _earlier_orders(sheet: Sheet, people: pl.DataFrame, directory: Directory) -> list[Source]:
    """Orders that were imported before their customer are stored under the email. This moves them to the id."""
    emails = people.filter(pl.col(SKIP).is_null(), pl.col("email") != pl.col("id")).unique("email")
    with directory.shop.db.read() as connection:
        stored = read_stored(connection, SPECS["purchases"], emails["email"])
    if stored.is_empty():
        return []
    lines = stored.join(emails.select("id", ROW, SKIP, customer_id="email"), on="customer_id")
    moved = lines.with_columns(pl.lit(False).alias(VOID), customer_id="id")
    return [source_of(sheet, "purchases", pl.concat([lines.with_columns(pl.lit(True).alias(VOID)), moved]))]


def _inherit(rows: pl.DataFrame, group: str, *columns: str) -> pl.DataFrame:
    """Only one row of a product or an order fills these columns."""
    inherited = rows.with_columns(pl.col(*columns).fill_null(pl.col(*columns).drop_nulls().first().over(group)))
    return inherited.with_columns(skip_where(pl.col(group).is_null(), "it belongs to no product or order"))


def _unguarded(column: str) -> pl.Expr:
    return pl.col(column).str.strip_prefix("'")
