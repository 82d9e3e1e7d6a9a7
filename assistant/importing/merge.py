"""What a table will hold once a file's rows are applied to it, and how that differs from what it holds now."""

from collections.abc import Iterator, Sequence

import msgspec
import polars as pl
from sqlalchemy import Column, ColumnElement, Connection, select

from tact.assistant.importing.report import Counts
from tact.assistant.importing.sheet import LACKS, ROW
from tact.assistant.importing.source import VOID
from tact.assistant.importing.tables import Spec
from tact.assistant.store.frames import read_frame

LINE = "line"
_STORED = "_stored"
_IDS_A_QUERY = 10_000


def few_at_a_time(column: Column[str], ids: pl.Series) -> Iterator[tuple[pl.Series, ColumnElement[bool]]]:
    """The distinct ids in order, as many as one query can take, and the condition that finds them."""
    for few in ids.unique().sort().to_frame().iter_slices(_IDS_A_QUERY):
        yield few.to_series(), column.in_(few.to_series().to_list())


def read_stored(
    connection: Connection, spec: Spec, owners: pl.Series, *conditions: ColumnElement[bool]
) -> pl.DataFrame:
    """The stored rows whose first key column is among `owners`."""
    table, owner = spec.table, spec.table.c[spec.key[0]]
    query = select(*table.c[*spec.schema]).where(*conditions).order_by(owner, *table.primary_key)
    frames = [read_frame(connection, query.where(among)) for _, among in few_at_a_time(owner, owners)]
    return pl.concat([pl.DataFrame(schema=spec.schema), *frames])


def merge(spec: Spec, stored: pl.DataFrame, rows: pl.DataFrame, by_reference: bool) -> pl.DataFrame:
    """`stored`, with the file's rows in place of those that they replace. The file's rows keep their `ROW`."""
    reference = spec.reference if spec.reference in rows.columns else None
    match = [*spec.key, reference] if reference else list(spec.key)
    kept = stored.join(rows, on=match, how="anti", nulls_equal=True, maintain_order="left")
    if reference:
        # A row stored without its order or policy number is the same row as one that now comes with it.
        unnumbered = rows.with_columns(pl.lit(None, pl.String).alias(reference))
        kept = kept.join(unnumbered, on=match, how="anti", nulls_equal=True, maintain_order="left")
        if by_reference:
            kept = kept.join(rows, on=[spec.key[0], reference], how="anti", maintain_order="left")
    fresh = _completed(spec, stored if spec.inherits else stored.clear(), rows.filter(~pl.col(VOID)), match)
    return pl.concat([kept, fresh], how="diagonal")


def difference(
    spec: Spec, before: pl.DataFrame, after: pl.DataFrame, counts: Counts
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The keys to delete and the rows to insert. Adds what happened to `counts`."""
    order = [] if spec.ordered else spec.values
    before, after = _numbered(before, spec.key, order), _numbered(after, spec.key, order)
    place = [*spec.key, LINE]
    altered = after.join(before, on=before.columns, how="anti", nulls_equal=True)
    removed = before.join(after, on=place, how="anti")
    added = len(altered.join(before, on=place, how="anti"))
    counts.added += added
    counts.changed += len(altered) - added
    counts.removed += len(removed)
    counts.unchanged += after[ROW].count() - altered[ROW].count()
    touched = pl.concat([altered.select(spec.key), removed.select(spec.key)])
    stored_keys = before.filter(pl.col(LINE) == 0).select(spec.key)
    stale = stored_keys.join(touched, on=spec.key, how="semi", maintain_order="left")
    fresh = after.join(touched, on=spec.key, how="semi", maintain_order="left") if len(before) else after
    return stale, fresh.select(name for name in (*spec.schema, LINE) if name in spec.table.c)


def _completed(spec: Spec, stored: pl.DataFrame, rows: pl.DataFrame, match: list[str]) -> pl.DataFrame:
    """The rows with every column: what they do not mention comes from the stored row that each replaces."""
    given = [name for name in spec.values if name in rows.columns and name not in match]
    others = [name for name in spec.values if name not in match]
    earlier = stored.select(*spec.schema).rename({name: name + _STORED for name in others})
    if len(stored) and not spec.ordered:
        earlier = _numbered(earlier, match, [name + _STORED for name in given])
        rows = _numbered(rows, match, given).join(earlier, on=[*match, LINE], how="left", nulls_equal=True)
    else:
        rows = rows.with_columns(pl.lit(None, spec.schema[name]).alias(name + _STORED) for name in others)

    def value(name: str) -> pl.Expr:
        if name not in others:
            return pl.col(name)
        if name == spec.extras:
            patches = rows[name] if name in given else ["{}"] * len(rows)
            return pl.lit(pl.Series(map(_patched, rows[name + _STORED], patches), dtype=pl.String))
        unmentioned = pl.col(LACKS + name) if LACKS + name in rows.columns else pl.lit(False)
        chosen = pl.when(unmentioned).then(name + _STORED).otherwise(name) if name in given else pl.col(name + _STORED)
        return chosen.fill_null(spec.defaults[name]) if name in spec.defaults else chosen

    return rows.select(*(value(name).alias(name) for name in spec.schema), pl.col(ROW).cast(pl.Int64))


def _patched(stored: str | None, patch: str) -> str:
    if patch == "{}":
        return stored or patch
    fields = msgspec.json.decode(stored or "{}") | msgspec.json.decode(patch)
    return msgspec.json.encode({k: v for k, v in fields.items() if v is not None}, order="sorted").decode()


def _numbered(rows: pl.DataFrame, key: Sequence[str], order: Sequence[str]) -> pl.DataFrame:
    """Sorted, with `LINE` counting from 0 under each key: two identical lines of a file are two rows."""
    position = pl.int_range(pl.len())
    opens = pl.any_horizontal(position == 0, *(pl.col(name).ne_missing(pl.col(name).shift()) for name in key))
    line = position - pl.when(opens).then(position).forward_fill()
    return rows.sort(*key, *order, maintain_order=True).with_columns(line.alias(LINE))
