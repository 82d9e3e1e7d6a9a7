"""WooCommerce's product export."""

import polars as pl

from tact.assistant.errors import TactError
from tact.assistant.importing.directory import Directory
from tact.assistant.importing.formats.platform import (
    Layout,
    categories,
    given,
    joined,
    read_export,
    sales,
    source_of,
    strip_html,
    where_given,
)
from tact.assistant.importing.sheet import ROW, SKIP, Sheet
from tact.assistant.importing.source import Source, skip_where
from tact.assistant.importing.tables import Kind
from tact.assistant.importing.values import Reading
from tact.assistant.importing.vocabulary import FAMILIAR_HEADERS, squash

_ATTRIBUTES = ("attribute1", "attribute2", "attribute3")
_LAYOUT: Layout = {
    "number": (Kind.TEXT, "ID"),
    "type": (Kind.TEXT, "Type"),
    "sku": (Kind.TEXT, "SKU"),
    "name": (Kind.TEXT, "Name"),
    "published": (Kind.TEXT, "Published"),
    "summary": (Kind.TEXT, "Short description"),
    "description": (Kind.TEXT, "Description"),
    "price": (Kind.PRICE, "Regular price"),
    "sale": (Kind.PRICE, "Sale price"),
    "starts": (Kind.TIME, "Date sale price starts"),
    "ends": (Kind.END, "Date sale price ends"),
    "available": (Kind.AVAILABILITY, "In stock?"),
    "count": (Kind.TEXT, "Stock"),
    "categories": (Kind.TEXT, "Categories"),
    "parent": (Kind.TEXT, "Parent"),
    **{attribute: (Kind.TEXT, f"{attribute} value(s)") for attribute in _ATTRIBUTES},
}
_REQUIRED = ("type", "name", "price", "published")
_YES = ["1", "1.0", "true", "yes"]
_TYPE = r"^(simple|variable|variation|grouped|external)(, \w+)*$"
_SHORTCODE = r"\[(/\w+|[a-z]+_\w+|\w+ \w+=[^\]]*)\]"  # WordPress's markup, such as [vc_row] or [gallery ids=1]


def refuse_translation(sheet: Sheet) -> None:
    """WooCommerce translates its headers but not its types. Read as plain products, drafts would go on sale."""
    first, second, *_ = *sheet.headers, "", ""
    if first != "id" or not second or squash(second) in FAMILIAR_HEADERS or sheet.find("price"):
        return
    batch = next(sheet.batches([second]), None)
    if batch is not None and batch[second].dtype == pl.String and batch[second].str.contains(_TYPE).any():
        missing = [_LAYOUT[name][1] for name in _REQUIRED if not given(sheet, _LAYOUT, name)]
        raise TactError(
            f"{sheet.name} looks like a WooCommerce export, but has no column {', '.join(missing)}. Set the language"
            " of your WordPress profile to English, and export it again with all columns."
        )


def products(sheet: Sheet, reading: Reading, directory: Directory) -> list[Source]:
    required = [*_REQUIRED, *([] if given(sheet, _LAYOUT, "number") else ["sku"])]
    rows = read_export(sheet, _LAYOUT, reading, required)
    text = joined("\n", "summary", "description")
    rows = rows.with_columns(
        pl.col("type", "count").str.to_lowercase(),
        name=strip_html(pl.col("name")),
        description=strip_html(text.str.replace_all(r"\n", "\n", literal=True).str.replace_all(_SHORTCODE, "")),
        published=pl.col("published").str.to_lowercase().is_in(_YES).fill_null(False),
    )
    rows = _with_parents(rows)
    is_variation = pl.col("type").str.contains("variation").fill_null(False)
    size = joined(" / ", *_ATTRIBUTES).str.replace_all(r"\,", ",", literal=True)
    rows = rows.with_columns(
        skip_where(pl.col("type").str.contains("variable|grouped"), "a parent, which is sold as its variations"),
        id=pl.coalesce("sku", "number"),
        name=pl.coalesce("name_parent", "name"),
        size=pl.when(is_variation).then(size),
        for_sale=pl.col("published") & pl.col("published_parent").fill_null(True),
    )
    count = pl.when(pl.col("count") == "parent").then("count_parent").otherwise("count")
    first_path = pl.coalesce("categories_parent", "categories").str.extract(r"^((?:\\,|[^,])+)")
    path = first_path.str.replace_all(r"\,", ",", literal=True).str.replace_all("&amp;", "&")
    optional = {
        ("summary", "description"): {"description": joined("\n", "description", "description_parent")},
        ("categories",): categories(path),
        ("count", "available"): {
            "stock": count.str.replace(",", ".").cast(pl.Float64, strict=False),
            "in_stock": pl.col("available"),
        },
    }
    columns = where_given(sheet, _LAYOUT, optional)
    listed = rows.select("id", "name", "size", "price", "for_sale", ROW, SKIP, **columns)
    catalogue = source_of(sheet, "products", listed)
    return [catalogue, sales(sheet, rows)] if given(sheet, _LAYOUT, "sale") else [catalogue]


def _with_parents(rows: pl.DataFrame) -> pl.DataFrame:
    """A variation names its parent by SKU or as `id:102`, and the parent's row may come later."""
    handed_down = ["name", "description", "categories", "published", "count"]
    parents = pl.concat(rows.select(*handed_down, parent=key) for key in (pl.col("sku"), "id:" + pl.col("number")))
    return rows.join(parents.unique("parent"), on="parent", how="left", suffix="_parent", maintain_order="left")
