"""The rules that every table's rows must meet, whatever file they came from."""

import polars as pl

from tact.assistant.importing.sheet import LACKS, ROW, SKIP
from tact.assistant.importing.source import VOID, skip_where
from tact.assistant.importing.tables import Spec
from tact.assistant.importing.vocabulary import EVERYWHERE
from tact.assistant.language.text import detect_language
from tact.assistant.privacy.erasures import Erased

_ROUNDED = r"^\d[.,]\d{1,5}E\+[12]\d$"  # what Excel leaves of a barcode, a phone number or a policy number
_MASKED = r"\d[*＊]{3,}\d"  # 138****8000


def checked(spec: Spec, rows: pl.DataFrame, erased: Erased) -> pl.DataFrame:
    """The table's own columns, with `SKIP` set on the rows that cannot be stored. Voids need only their key."""
    if VOID not in rows.columns:
        rows = rows.with_columns(pl.lit(False).alias(VOID))
    rows = rows.cast({name: dtype for name, dtype in spec.schema.items() if name in rows.columns})
    for name in (name for name in spec.required if name in rows.columns):
        blank = pl.col(name).is_null() & ~pl.col(VOID)
        if name not in spec.key:
            blank &= ~_lacks(rows, name)
        rows = rows.with_columns(skip_where(blank, f"no {name}"))
    rows = _without_damaged_numbers(spec, rows)
    if "regions" in rows.columns:
        rows = rows.with_columns(regions=_regions(pl.col("regions")))
    if {"min_age", "max_age"} <= set(rows.columns):
        rows = rows.with_columns(skip_where(pl.col("max_age") < pl.col("min_age"), "max_age is below min_age"))
    if spec.name == "products":
        rows = _settle_stock(rows)
    if spec.name == "facts":
        rows = _settle_facts(rows)
    if "quantity" in rows.columns:
        rows = rows.with_columns(skip_where(pl.col("quantity") < 0, "a return, and not a purchase"))
    if {"starts", "ends"} <= set(rows.columns):
        rows = rows.with_columns(skip_where(pl.col("ends") < pl.col("starts"), "it ends before it starts"))
    rows = rows.with_columns(skip_where(erased.among(spec.name, rows), "the customer's data was erased"))
    kept = [column for name in spec.schema for column in (name, LACKS + name) if column in rows.columns]
    return rows.select(*kept, ROW, SKIP, VOID)


def _without_damaged_numbers(spec: Spec, rows: pl.DataFrame) -> pl.DataFrame:
    if ids := [name for name in rows.columns if name in spec.schema and name.rpartition("_")[2] == "id"]:
        rounded = pl.any_horizontal(pl.col(ids).str.contains(_ROUNDED))
        rows = rows.with_columns(skip_where(rounded, "a spreadsheet has rounded an id, as in 1.23E+12"))
    if "phone" in rows.columns:
        rounded = pl.col("phone").str.contains(_ROUNDED)
        rows = rows.with_columns(skip_where(rounded, "a spreadsheet has rounded the phone number, as in 1.38E+10"))
    if "customer_id" in rows.columns:
        masked = pl.col("customer_id").str.contains(_MASKED)
        rows = rows.with_columns(skip_where(masked, "the customer's number is masked, and may be several people's"))
    return rows


def _lacks(rows: pl.DataFrame, name: str) -> pl.Expr:
    return pl.col(LACKS + name) if LACKS + name in rows.columns else pl.lit(name not in rows.columns)


def _regions(text: pl.Expr) -> pl.Expr:
    """`MA, NY` and `全国`, taken for the name of one region, would turn every customer away."""
    barred = text.str.replace_all(r" *[,，、;；\n] *", "|")
    listed = pl.when(text.str.contains("|", literal=True)).then(text).otherwise(barred)
    return pl.when(~text.str.to_lowercase().is_in(EVERYWHERE)).then(listed)


def _settle_stock(rows: pl.DataFrame) -> pl.DataFrame:
    """A count and a plain "in stock" say the same thing, so a row that gives either replaces both."""
    pair = ("stock", "in_stock")
    if not any(name in rows.columns for name in pair):
        return rows
    count, available = (pl.col(name) if name in rows.columns else pl.lit(None, pl.Boolean) for name in pair)
    neither = _lacks(rows, "stock") & _lacks(rows, "in_stock")
    return rows.with_columns(
        *(neither.alias(LACKS + name) for name in pair),
        stock=pl.when(~available).then(0.0).otherwise(count.cast(pl.Float64).clip(lower_bound=0)),
        in_stock=pl.when(count.is_null() & available).then(True),
    )


def _settle_facts(rows: pl.DataFrame) -> pl.DataFrame:
    """A fact replaces those on its topic in its language, so both need one spelling."""
    stated = pl.col("language") if "language" in rows.columns else pl.lit(None, pl.String)
    unstated = pl.when(stated.is_null()).then("text")
    return rows.with_columns(
        topic=pl.col("topic").str.normalize("NFKC").str.to_lowercase().str.strip_chars_end("."),
        language=stated.fill_null(unstated.map_elements(lambda text: detect_language(text, "en"), pl.String)),
    )
