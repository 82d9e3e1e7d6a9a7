"""A Google Merchant Center feed, as TSV or XML. A feed is the whole catalogue."""

import polars as pl

from tact.assistant.importing.directory import Directory
from tact.assistant.importing.formats.platform import (
    Layout,
    categories,
    derived_sheet,
    joined,
    read_export,
    sales,
    source_of,
    strip_html,
    where_given,
)
from tact.assistant.importing.sheet import ROW, SKIP, Sheet
from tact.assistant.importing.source import Source
from tact.assistant.importing.tables import Kind
from tact.assistant.importing.values import Reading

_LAYOUT: Layout = {
    "id": (Kind.TEXT, "id"),
    "name": (Kind.TEXT, "title"),
    "description": (Kind.TEXT, "description", "summary"),
    "price": (Kind.PRICE, "price"),
    "sale": (Kind.PRICE, "sale price"),
    "period": (Kind.TEXT, "sale price effective date"),
    "cost": (Kind.PRICE, "cost of goods sold"),
    "availability": (Kind.AVAILABILITY, "availability"),
    "type": (Kind.TEXT, "product type"),
    "taxonomy": (Kind.TEXT, "google product category"),
    "size": (Kind.TEXT, "size"),
    "colour": (Kind.TEXT, "color", "colour"),
    "material": (Kind.TEXT, "material"),
    "pattern": (Kind.TEXT, "pattern"),
}
_TRAITS = ("colour", "material", "pattern")  # part of the size where they tell namesakes apart
_PERIOD: Layout = {"starts": (Kind.TIME, "sale_start"), "ends": (Kind.END, "sale_end")}


def products(sheet: Sheet, reading: Reading, directory: Directory) -> list[Source]:
    rows = read_export(sheet, _LAYOUT, reading, required=["price"]).with_columns(name=strip_html(pl.col("name")))
    ends = pl.col("period").str.splitn("/", 2).struct.rename_fields(["sale_start", "sale_end"]).struct.unnest()
    periods = read_export(derived_sheet(sheet, rows.select(ends, ROW)), _PERIOD, reading, required=[])
    rows = rows.with_columns(periods["starts"], periods["ends"], pl.coalesce(SKIP, periods[SKIP]))

    traits = [pl.when(pl.col(trait).n_unique().over("name") > 1).then(trait) for trait in _TRAITS]
    named_taxonomy = pl.when(~pl.col("taxonomy").str.contains(r"^[\d.]+$")).then("taxonomy")
    optional = {
        ("description",): {"description": strip_html(pl.col("description"))},
        ("cost",): {"cost": pl.col("cost")},
        ("type", "taxonomy"): categories(pl.coalesce("type", named_taxonomy)),
        ("size", *_TRAITS): {"size": joined(" / ", "size", *traits)},
        ("availability",): {"in_stock": pl.col("availability")},
    }
    columns = where_given(sheet, _LAYOUT, optional)
    catalogue = rows.select("id", "name", "price", ROW, SKIP, for_sale=True, **columns)
    return [source_of(sheet, "products", catalogue, complete=True), sales(sheet, rows)]
