"""Times that a file splits over two columns, such as `Date` and `Time`, or 交易日期 and 交易时间."""

from collections.abc import Collection, Iterator
from dataclasses import replace

import polars as pl

from tact.assistant.importing.sheet import Sheet
from tact.assistant.importing.tables import INSTANTS, Spec
from tact.assistant.importing.values.times import from_number
from tact.assistant.importing.vocabulary import other_headers, squash

_WORDS = (("date", "time"), ("日期", "时间"))
_CLOCK = r"(?i)^([上下]午 ?)?\d\d?([:：时点]| ?[ap]\.?m)"
_MIDNIGHT = r"[T ]0?0:00(:00(\.0+)?)?$"  # which is how programs often write a date


def with_clocks(sheet: Sheet, spec: Spec, found: dict[str, str]) -> Sheet:
    """The sheet with each of the table's times whole in its own column, and without the other half's column."""
    pairs = {
        column: pair
        for name, column in found.items()
        if spec.kinds.get(name) in INSTANTS and (pair := _pair(sheet, name, column))
    }
    absorbed = {half for pair in pairs.values() for half in pair} - set(found.values())

    def batches(wanted: Collection[str]) -> Iterator[pl.DataFrame]:
        for batch in sheet.batches({*wanted, *pairs, *absorbed}):
            yield batch.with_columns(_joined(*pair, own=column) for column, pair in pairs.items())

    headers = {column: header for column, header in sheet.headers.items() if column not in absorbed}
    return replace(sheet, headers=headers, batches=batches) if pairs else sheet


def _pair(sheet: Sheet, name: str, column: str) -> tuple[str, str] | None:
    """The columns of the date and of the clock, of which `column` is one.

    Their headers differ in one word. A plain `Time` also goes with the date of the row's event, such as `Order date`.
    """
    header = squash(column)
    for date, time in _WORDS:
        if date in header:
            clocks = [header.replace(date, time), time] if name == "time" else [header.replace(date, time)]
            if clock := sheet.find(*clocks):
                return column, clock
        elif time in header:
            days = [each for each in other_headers("purchases", "time") if each.endswith(date) and header == time]
            if day := sheet.find(header.replace(time, date), *days):
                return day, column
    return None


def _joined(day_column: str, clock_column: str, own: str) -> pl.Expr:
    """A cell that holds a whole time already stays as it is."""
    day, clock, cell = (pl.col(name).cast(pl.String).str.strip_chars() for name in (day_column, clock_column, own))
    day = pl.coalesce(from_number(day), day.str.replace(_MIDNIGHT, ""))
    is_split = clock.str.contains(_CLOCK) & (day != "") & ~day.str.contains(":")
    alone = pl.when((own == clock_column) & (clock.fill_null("") == "")).then(day).otherwise(cell)
    return pl.when(is_split).then(day + " " + clock).otherwise(alone).alias(own)
