"""Reads one file's rows without storing them, for commands that score a file."""

from pathlib import Path

import polars as pl

from tact.assistant.errors import TactError
from tact.assistant.importing.files import open_sheets
from tact.assistant.importing.formats.mapping import choose_table
from tact.assistant.importing.options import Options
from tact.assistant.importing.sheet import ROW, SKIP
from tact.assistant.importing.tables import Kind, spec_of
from tact.assistant.importing.values import Reading, read_columns
from tact.assistant.shop import Shop


def read_table(shop: Shop, path: Path, options: Options, raw: bool = False) -> pl.DataFrame:
    """One file's rows and their numbers: the columns of `options.table` or, if `raw`, every column as written."""
    wanted = spec_of(options.table or "").columns
    sheet = max(open_sheets(path, options), key=lambda sheet: sum(bool(sheet.find(name)) for name in wanted))
    spec, found = choose_table(sheet, options)
    columns = {name: (found.get(name), spec.kinds.get(name, Kind.TEXT)) for name in spec.columns}
    if raw:
        columns = {}
        for column, header in sheet.headers.items():
            columns[header if header and header not in columns else column] = column, Kind.TEXT
    batches = list(read_columns(sheet, columns, Reading(options, shop.settings.time_zone)))
    if not batches:
        return pl.DataFrame(
            schema={name: pl.String if raw else spec.schema[name] for name in columns} | {ROW: pl.Int64}
        )
    rows = pl.concat(batches).filter(pl.col(SKIP).is_null())
    for name in () if raw else spec.required:
        if len(blank := rows.filter(pl.col(name).is_null())) and not options.skip_bad_rows:
            raise TactError(f"{sheet.name}, row {blank[ROW][0]}: no {name}.")
        rows = rows.drop_nulls(name)
    return rows.select(pl.selectors.by_name(*columns, ROW))
