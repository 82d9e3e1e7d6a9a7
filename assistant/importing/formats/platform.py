"""What the readers of platforms' exports share."""

from collections.abc import Mapping, Sequence

import polars as pl

from tact.assistant.errors import TactError
from tact.assistant.importing.formats.markup import plain_text
from tact.assistant.importing.sheet import ROW, SKIP, Sheet
from tact.assistant.importing.source import VOID, Source
from tact.assistant.importing.tables import SPECS, Kind
from tact.assistant.importing.values import Reading, read_columns

Layout = Mapping[str, tuple[Kind, str, *tuple[str, ...]]]  # a name, its kind, and the headers that it has gone by
OptionalColumns = Mapping[tuple[str, ...], dict[str, pl.Expr]]  # names in a layout, and the columns made from them


def read_export(sheet: Sheet, layout: Layout, reading: Reading, required: Sequence[str]) -> pl.DataFrame:
    """The whole sheet at once, since a row may depend on any other. Missing columns are null."""
    columns = {name: (sheet.find(*headers), kind) for name, (kind, *headers) in layout.items()}
    if missing := [layout[name][1] for name in required if columns[name][0] is None]:
        raise TactError(
            f"{sheet.name} has no column {', '.join(missing)}. Export it again with all columns or, if it is a file of"
            " your own, name its columns with --map."
        )
    batches = list(read_columns(sheet, columns, reading))
    if not batches:
        raise TactError(f"{sheet.name} has a header and no rows.")
    return pl.concat(batches).select(*layout, ROW, SKIP)


def given(sheet: Sheet, layout: Layout, *names: str) -> bool:
    return any(sheet.find(*layout[name][1:]) for name in names)


def where_given(sheet: Sheet, layout: Layout, columns: OptionalColumns) -> dict[str, pl.Expr]:
    """The columns whose sources the export has. Leaving out the rest keeps what is stored for them."""
    return {k: v for sources, made in columns.items() if given(sheet, layout, *sources) for k, v in made.items()}


def joined(separator: str, *parts: pl.Expr | str) -> pl.Expr:
    return pl.concat_str(parts, separator=separator, ignore_nulls=True).replace("", None)


def strip_html(column: pl.Expr) -> pl.Expr:
    return column.map_elements(plain_text, return_dtype=pl.String)


def categories(path: pl.Expr) -> dict[str, pl.Expr]:
    """The last two steps of `Pantry > Spreads > Jam`."""
    steps = path.str.split(">").list.eval(pl.element().str.strip_chars().replace("Uncategorized", None))
    return {"category": steps.list.last(), "parent_category": steps.list.get(-2, null_on_oob=True)}


def source_of(sheet: Sheet, table: str, rows: pl.DataFrame, complete: bool = False) -> Source:
    return Source(sheet.name, SPECS[table], lambda: [rows], complete=complete, often_complete=table == "products")


def sales(sheet: Sheet, products: pl.DataFrame) -> Source:
    """The deals in the columns `sale`, `starts` and `ends`. A product that has none loses those stored."""
    on_sale = (pl.col("sale") < pl.col("price")).fill_null(False)
    rows = products.filter(pl.col(SKIP).is_null() & pl.col("id").is_not_null()).unique("id", keep="last")
    deals = rows.select("starts", "ends", ROW, SKIP, ~on_sale.alias(VOID), product_id="id", price="sale")
    return source_of(sheet, "deals", deals)


def derived_sheet(sheet: Sheet, columns: pl.DataFrame) -> Sheet:
    """A sheet of cells cut from another's, which keeps that one's name and row numbers for messages."""
    headers = {name: name for name in columns.columns if name != ROW}
    return Sheet(sheet.name, sheet.title, headers, lambda _: iter([columns]), len(columns))
