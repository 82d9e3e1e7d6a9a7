"""The tables of a shop folder, under their own headers or a mapping."""

import re
from collections.abc import Iterator
from zoneinfo import ZoneInfo

import msgspec
import polars as pl

from tact.assistant.importing.directory import Directory
from tact.assistant.importing.formats.clocks import with_clocks
from tact.assistant.importing.formats.mapping import as_options, proposal
from tact.assistant.importing.report import ImportReport
from tact.assistant.importing.sheet import LACKS, Sheet
from tact.assistant.importing.source import VOID, Source, skip_where
from tact.assistant.importing.tables import CURRENCY, Kind, Spec
from tact.assistant.importing.values import Columns, Reading, read_columns
from tact.assistant.importing.values.times import in_zone
from tact.assistant.importing.vocabulary import column_name, other_headers

_EXTRA = "_extra_"
_UNNAMED = re.compile(r"|Unnamed: \d+|__index_level_\d+__")  # the last two are pandas's row numbers


def rows(
    sheet: Sheet, spec: Spec, found: dict[str, str], reading: Reading, directory: Directory, report: ImportReport
) -> Source:
    sheet = with_clocks(sheet, spec, found)
    columns = _columns(sheet, spec, found, reading, report)
    if proposed := as_options(proposal(sheet, spec, found)):
        report.notes.append(f"{sheet.name}: more columns can be read with {proposed}")

    def batches() -> Iterator[pl.DataFrame]:
        for batch in read_columns(sheet, columns, reading):
            if CURRENCY in batch.columns:
                reading.note_currencies(batch, sheet)
            if spec.extras:
                batch = batch.with_columns(_extras(batch).alias(spec.extras))
            if reading.options.mapping:
                batch = _with_ids(batch, directory)
            yield _policy_ends(batch, reading.zone) if spec.name == "policies" else batch

    return Source(sheet.name, spec, batches, by_reference=spec.name == "policies", proposed=proposed)


def _columns(sheet: Sheet, spec: Spec, found: dict[str, str], reading: Reading, report: ImportReport) -> Columns:
    """What to read: the table's own columns, a currency, and further columns where the table keeps them."""
    columns = {name: (column, spec.kinds.get(name, Kind.TEXT)) for name, column in found.items()}
    unused = [c for c, header in sheet.headers.items() if c not in found.values() and not _UNNAMED.fullmatch(header)]
    if spec.has_money and (currency := sheet.find(CURRENCY, *other_headers(spec.name, CURRENCY))) in unused:
        columns[CURRENCY] = (currency, Kind.TEXT)
        unused.remove(currency)
    if spec.extras:
        renamed = {sheet.find(header): column_name(name) for name, header in reading.options.mapping.items()}
        extras = {renamed.get(column, column): column for column in unused}
        columns |= {_EXTRA + name: (column, Kind.TEXT) for name, column in extras.items() if name not in spec.columns}
    elif unused:
        report.notes.append(f"{sheet.name}: not used: {', '.join(sheet.headers[column] for column in unused)}.")
    return columns


def _extras(batch: pl.DataFrame) -> pl.Expr:
    """The further columns as a JSON merge patch: null removes a stored field."""
    names = [column.removeprefix(_EXTRA) for column in batch.columns if column.startswith(_EXTRA)]
    if not names:
        return pl.lit("{}")
    patches = [dict(zip(names, row, strict=True)) for row in batch.select(_EXTRA + n for n in names).iter_rows()]
    for name in names:
        if LACKS + _EXTRA + name in batch.columns:
            for index in batch[LACKS + _EXTRA + name].arg_true():
                del patches[index][name]
    return pl.lit(pl.Series([msgspec.json.encode(patch).decode() for patch in patches], dtype=pl.String))


def _with_ids(batch: pl.DataFrame, directory: Directory) -> pl.DataFrame:
    """Other people's lists name a customer by phone or email, and an insurance by its name."""
    finders = {"customer_id": directory.customer, "insurance_id": directory.insurance}
    return batch.with_columns(find(pl.col(name)).alias(name) for name, find in finders.items() if name in batch.columns)


def _policy_ends(batch: pl.DataFrame, zone: ZoneInfo) -> pl.DataFrame:
    ends = pl.col("ends") if "ends" in batch.columns else pl.lit(None, batch.schema["starts"])
    if "term" in batch.columns:
        local = pl.col("starts").dt.convert_time_zone(zone.key).dt.replace_time_zone(None)
        batch = batch.with_columns(ends=pl.coalesce(ends, in_zone(local.dt.offset_by(pl.col("term")), zone)))
        ends = pl.col("ends")
    if "status" not in batch.columns:
        return batch
    withdrawn = (pl.col("status") == "withdrawn").fill_null(False)
    # A list says that a policy was surrendered, but not when: all that is known is that it no longer holds.
    over = (pl.col("status") == "ended") | ((pl.col("status") == "expired") & ends.is_null())
    return batch.with_columns(
        pl.when(over).then("starts").otherwise(ends).alias("ends"),
        withdrawn.alias(VOID),
        skip_where(withdrawn, "the policy was withdrawn"),
    )
