"""Writes the shop's tables as `tact import` reads them, and any frame so that a spreadsheet keeps its text as text."""

from collections.abc import Iterable, Iterator
from typing import IO, Literal
from zoneinfo import ZoneInfo

import msgspec
import polars as pl
from sqlalchemy import select

from tact.assistant.errors import NotFoundError
from tact.assistant.importing.tables import CURRENCY, INSTANTS, SPECS, Kind, Spec
from tact.assistant.shop import Shop
from tact.assistant.store.frames import read_frame, read_frames

Format = Literal["csv", "jsonl", "parquet"]
LOGS = ("decisions", "leads")
_FORMULA = r"^([=+\-@'\t\r])"
_ISO = "%Y-%m-%dT%H:%M:%S%.f%:z"


def export_table(shop: Shop, table: str, file: IO[bytes], form: Format = "csv") -> None:
    write_frames(table_frames(shop, table), file, form)


def table_frames(shop: Shop, table: str) -> Iterator[pl.DataFrame]:
    """A table of a shop folder, or a log, in batches of which there is at least one."""
    if table == "decisions":
        from tact.assistant.offers.followed import decision_frames

        yield from decision_frames(shop)
    elif table == "leads":
        from tact.assistant.insurance.leads import leads_frame

        yield leads_frame(shop)
    elif table in SPECS:
        yield from _shop_frames(shop, SPECS[table])
    else:
        raise NotFoundError(f"There is no table {table!r}. Choose from: {', '.join([*SPECS, *LOGS])}.")


def write_frames(frames: Iterable[pl.DataFrame], file: IO[bytes], form: Format = "csv") -> None:
    if form == "parquet":
        pl.concat(frames).write_parquet(file)
        return
    for number, frame in enumerate(frames):
        file.write((frame.write_ndjson() if form == "jsonl" else to_csv(frame, header=number == 0)).encode())


def to_csv(frame: pl.DataFrame, header: bool = True) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it, which `tact import` drops."""
    guarded = frame.with_columns(pl.col(pl.String).str.replace(_FORMULA, "'$1"))
    guarded.columns = pl.Series(frame.columns, dtype=pl.String).str.replace(_FORMULA, "'$1").to_list()
    zoned = guarded.with_columns(pl.col(pl.Datetime(time_zone="*")).dt.to_string(_ISO))
    # Where all text is quoted, an import cannot take a value of several lines for rows between stray quote marks.
    has_lines = any(column.str.contains("[\r\n]").any() for column in frame.select(pl.col(pl.String)))
    quoting: Literal["non_numeric", "necessary"] = "non_numeric" if has_lines else "necessary"
    rows = zoned.write_csv(include_header=False, float_scientific=False, quote_style=quoting)
    return zoned.clear().write_csv() + rows if header else rows


def _shop_frames(shop: Shop, spec: Spec) -> Iterator[pl.DataFrame]:
    table = spec.table
    order = [name for name in table.primary_key.columns.keys() or spec.values if name not in spec.key]
    query = select(*table.c[*spec.schema]).order_by(*table.c[*spec.key, *order])
    times = [_spelled(name, kind, shop.settings.time_zone) for name, kind in spec.kinds.items() if kind in INSTANTS]
    with shop.db.read() as connection:
        currency = {CURRENCY: pl.lit(shop.currency(connection))} if spec.has_money else {}
        # Further columns are known only once every row has been seen.
        for frame in [read_frame(connection, query)] if spec.extras else read_frames(connection, query):
            extras = _extra_columns(frame[spec.extras]) if spec.extras else []
            yield frame.select(spec.columns).with_columns(*times, *extras).with_columns(**currency)


def _spelled(name: str, kind: Kind, zone: ZoneInfo) -> pl.Expr:
    """In the shop's zone. A deal or policy that runs for whole days is given by its first and last day."""
    local = pl.col(name).dt.convert_time_zone(zone.key)
    if name == "time":
        return local
    day = local.dt.date() - pl.duration(days=int(kind is Kind.END))
    whole_day = local.dt.time() == pl.time(0)
    return pl.when(whole_day).then(day.cast(pl.String)).otherwise(local.dt.to_string(_ISO)).alias(name)


def _extra_columns(stored: pl.Series) -> list[pl.Series]:
    rows = [msgspec.json.decode(text) for text in stored]
    return [pl.Series(name, [row.get(name) for row in rows], pl.String) for name in sorted(set().union(*rows))]
