"""Reads a shop's own files into the database."""

import json
import uuid
from collections.abc import Iterable, Mapping
from pathlib import Path

import polars as pl
from sqlalchemy import delete, select

from tact.assistant.shop import Shop, set_property
from tact.assistant.store.frames import INSTANT, dtype_of, insert_frame
from tact.assistant.store.tables import metadata

EXTRAS = {"customers": "profile", "insurance": "properties"}


def _typed(shop: Shop, table: str, frame: pl.DataFrame) -> pl.DataFrame:
    columns = metadata.tables[table].c
    out = []
    for series in frame:
        if series.name not in columns:
            continue
        dtype = dtype_of(columns[series.name].type)
        if series.dtype == pl.String:
            series = series.replace("", None)
            if dtype == INSTANT and series.count():
                series = series.str.to_datetime(time_unit="us")
            elif dtype == pl.Boolean:
                series = series.str.to_lowercase().is_in(["yes", "true", "1"])
            elif dtype == pl.Date:
                series = series.str.to_date("%Y-%m-%d")
        series = series.cast(dtype)
        out.append(series.fill_null({"sold_by": "item", "for_sale": True}[series.name]) if series.name in ("sold_by", "for_sale") else series)
    if table in EXTRAS and (rest := [name for name in frame.columns if name not in columns]):
        rows = frame.select(pl.col(rest).cast(pl.String)).iter_rows(named=True)
        out.append(pl.Series(EXTRAS[table], [json.dumps({k: v for k, v in row.items() if v}) for row in rows]))
    return pl.DataFrame(out)


def read_table(shop: Shop, path: Path, table: str) -> pl.DataFrame:
    return _typed(shop, table, pl.read_csv(path, infer_schema=False))


def import_frames(shop: Shop, frames: Mapping[str, pl.DataFrame]) -> None:
    with shop.db.write() as connection:
        for name, frame in frames.items():
            table, frame = metadata.tables[name], _typed(shop, name, frame)
            if "id" in frame.columns:
                connection.execute(delete(table).where(table.c.id.in_(frame["id"].to_list()[:30000])))
            if name == "purchases" and len(frame):
                frame = frame.with_columns(line=pl.int_range(pl.len()).over("customer_id", "time", "product_id"))
            insert_frame(connection, table, frame)
        set_property(connection, "catalog_version", uuid.uuid4().hex)
        time = metadata.tables["purchases"].c.time
        if "purchases" in frames and (end := connection.scalar(select(time).order_by(time.desc()).limit(1))):
            set_property(connection, "purchases_version", uuid.uuid4().hex)
            set_property(connection, "purchases_end", end.isoformat())


def import_paths(shop: Shop, paths: Iterable[Path]) -> None:
    files = [file for path in paths for file in (sorted(path.glob("*.csv")) if path.is_dir() else [path])]
    import_frames(shop, {file.stem: pl.read_csv(file, infer_schema=False) for file in files})
