"""Reads one file's rows without storing them, for commands that score a file."""

from pathlib import Path

import polars as pl

from tact.assistant.errors import TactError
from tact.assistant.importing.files import open_sheets
from tact.assistant.importing.formats.clocks import with_clocks
from tact.assistant.importing.formats.mapping import choose_table
from tact.assistant.importing.options import Options
from tact.assistant.importing.sheet import ROW, SKIP, Sheet
from tact.assistant.importing.tables import Kind, spec_of
from tact.assistant.importing.values import Columns, Reading, read_columns
from tact.assistant.shop import Shop


def read_table(shop: Shop, path: Path, options: Options, raw: bool = False) -> pl.DataFrame:
    """One file's rows and their numbers: the columns of `options.table` or, if `raw`, every column as written."""
    wanted = spec_of(options.table or "").columns
    sheet = max(open_sheets(path, options), key=lambda sheet: sum(bool(sheet.find(name)) for name in wanted))
    spec, found = choose_table(sheet, options)
    reading = Reading(options, shop.settings.time_zone)
    if raw:
        return _read(sheet, _as_written(sheet), reading)
    columns = {name: (found.get(name), spec.kinds.get(name, Kind.TEXT)) for name in spec.columns}
    rows = _read(with_clocks(sheet, spec, found), columns, reading)
    rows = rows.cast({name: spec.schema[name] for name in columns})
    for name in spec.required:
        if len(blank := rows.filter(pl.col(name).is_null())) and not options.skip_bad_rows:
            raise TactError(f"{sheet.name}, row {blank[ROW][0]}: no {name}.")
    return rows.drop_nulls(spec.required)


def _as_written(sheet: Sheet) -> Columns:
    columns: dict[str, tuple[str, Kind]] = {}
    for column, header in sheet.headers.items():
        columns[header if header and header not in columns else column] = column, Kind.TEXT
    return columns


def _read(sheet: Sheet, columns: Columns, reading: Reading) -> pl.DataFrame:
    batches = list(read_columns(sheet, columns, reading))
    if not batches:
        return pl.DataFrame(schema=dict.fromkeys(columns, pl.Null) | {ROW: pl.Int64})
    return pl.concat(batches).filter(pl.col(SKIP).is_null()).select(pl.selectors.by_name(*columns, ROW))
