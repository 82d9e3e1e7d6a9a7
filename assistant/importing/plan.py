"""Works out what an import would change, without writing. Memory stays flat: rows wait on disk, and are compared with
the stored ones a range of keys at a time."""

from contextlib import ExitStack

import polars as pl
from sqlalchemy import Connection, select, true

from tact.assistant.errors import TactError
from tact.assistant.importing.checks import checked
from tact.assistant.importing.directory import Directory
from tact.assistant.importing.merge import difference, merge, read_stored
from tact.assistant.importing.report import Counts, ImportReport, some
from tact.assistant.importing.sheet import ROW, SKIP
from tact.assistant.importing.source import VOID, Source
from tact.assistant.importing.spool import SortedSpool, Spool, key_ranges
from tact.assistant.importing.tables import Spec
from tact.assistant.privacy.erasures import Erased
from tact.assistant.shop import Shop
from tact.assistant.store.bulk import Change
from tact.assistant.store.frames import read_frame
from tact.models.contract import Progress

BATCHES_A_PASS = 10  # repeated ids are dropped this often: doing so for each batch would take quadratic time


class Planner:
    def __init__(self, shop: Shop, report: ImportReport, scratch: ExitStack, progress: Progress) -> None:
        self.shop, self.report, self.scratch, self.progress = shop, report, scratch, progress
        self.directory = Directory(shop)
        with shop.db.read() as connection:
            self.erased = Erased(connection)

    def plan(self, spec: Spec, sources: list[Source], complete: bool) -> None:
        """Plans one table's change, as if its files were imported one after another."""
        listed: list[pl.Series] | None = [] if complete or any(source.often_complete for source in sources) else None
        files = [(source, self._spooled(source, listed)) for source in sources]
        if listed is not None and len(unlisted := self._unlisted(spec, listed)):
            if complete:
                withdrawal = self._withdrawal(spec, unlisted)
                files.append((withdrawal, self._spooled(withdrawal, None)))
            else:
                self.report.notes.append(
                    f"Still for sale, though the files do not list them: {some(unlisted['id'])}."
                    " If the files are the whole catalogue, add --withdraw-missing."
                )
        self._compare(spec, files)

    def _compare(self, spec: Spec, files: list[tuple[Source, SortedSpool]]) -> None:
        stale, fresh = (self.scratch.enter_context(Spool(self.shop.home)) for _ in range(2))
        counts = self.report.tables[spec.name] = Counts()
        ranges = key_ranges([spool for _, spool in files])
        for done, (low, high) in enumerate(ranges):
            self.progress(f"Comparing {spec.name}", done, len(ranges))
            parts = [(source, rows) for source, spool in files if (rows := spool.between(low, high)) is not None]
            if parts:
                with self.directory.shop.db.read() as connection:
                    before = _affected(connection, spec, parts)
                keys, rows = difference(spec, before, self._merged(spec, before, parts), counts)
                stale.append(keys)
                fresh.append(rows)
        self.progress(f"Comparing {spec.name}", len(ranges), len(ranges))
        if stale.rows or fresh.rows:
            self.directory.expect(Change(spec.table, stale, fresh, stale.rows + fresh.rows))

    def _spooled(self, source: Source, listed: list[pl.Series] | None) -> SortedSpool:
        """The rows that can be stored. The rest are reported, and the ids of both are added to `listed`."""
        owner = source.spec.key[0]
        spool = self.scratch.enter_context(SortedSpool(self.shop.home, owner))
        named = {column: pl.Series(dtype=pl.String) for column in source.spec.refers}
        for batch in source.batches():
            rows = checked(source.spec, batch, self.erased)
            for (reason,), skipped in rows.filter(pl.col(SKIP).is_not_null()).group_by(SKIP, maintain_order=True):
                self.report.skip(source.name, str(reason), skipped[ROW].unique().to_list())
            if listed is not None:
                listed.append(rows[owner])
            spool.append(rows.filter(pl.col(SKIP).is_null() | pl.col(VOID), pl.col(owner).is_not_null()).drop(SKIP))
            for column in named.keys() & rows.columns:
                ids = named[column].append(rows[column].filter(rows[SKIP].is_null() & ~rows[VOID]).unique())
                named[column] = ids.unique().rechunk() if ids.n_chunks() > BATCHES_A_PASS else ids
        for column, ids in named.items():
            if len(unknown := self.directory.unknown(ids, source.spec.refers[column])):
                self.report.unknown_ids(source.name, column, source.spec.refers[column], unknown)
        return spool

    def _unlisted(self, spec: Spec, listed: list[pl.Series]) -> pl.DataFrame:
        """The keys of the stored rows that the files do not list, and that have not been withdrawn before."""
        if not any(ids.count() for ids in listed):
            raise TactError(f"The files list no {spec.name}. Tact will not withdraw them all.")
        query = select(*spec.table.c[*spec.key]).where(spec.table.c.get("for_sale", true())).distinct()
        with self.directory.shop.db.read() as connection:
            stored = read_frame(connection, query)
        return stored.join(pl.concat(listed).to_frame(spec.key[0]), on=spec.key[0], how="anti")

    def _withdrawal(self, spec: Spec, unlisted: pl.DataFrame) -> Source:
        """Products that the files no longer list stay, for their purchase history, but are not for sale."""
        rows = unlisted.with_columns(pl.lit(None, pl.Int64).alias(ROW), pl.lit(None, pl.String).alias(SKIP))
        if spec.name == "products":
            self.report.notes.append(f"Not for sale, since the files do not list them: {some(rows['id'])}.")
            rows = rows.with_columns(for_sale=False)
        else:
            rows = rows.with_columns(pl.lit(True).alias(VOID))
        if spec.name == "facts":
            rows = rows.with_columns(text=pl.lit(None, pl.String))
        return Source(f"withdrawn {spec.name}", spec, lambda: [rows])

    def _merged(self, spec: Spec, before: pl.DataFrame, parts: list[tuple[Source, pl.DataFrame]]) -> pl.DataFrame:
        after = before
        for source, rows in parts:
            if spec.has_ids:
                rows = self._last_of_each(source, rows)
            after = merge(spec, after, rows, source.by_reference)
            if "name" in spec.required:
                after = self._named(source, after, gives_names="name" in rows.columns)
        return after

    def _named(self, source: Source, rows: pl.DataFrame, gives_names: bool) -> pl.DataFrame:
        """An update by id needs no name, but a new id does."""
        nameless = rows.filter(pl.col("name").is_null())
        if nameless.is_empty():
            return rows
        if not gives_names and len(nameless) == len(rows):
            advice = source.proposed if "name=" in source.proposed else "--map name=HEADER"
            raise TactError(
                f"{source.name} has no column name, and the shop has no {source.spec.name} with its ids to update."
                f" If another column holds the names, add {advice}"
            )
        self.report.skip(source.name, "a new id, and no name", nameless[ROW].to_list())
        return rows.drop_nulls("name")

    def _last_of_each(self, source: Source, rows: pl.DataFrame) -> pl.DataFrame:
        last = rows["id"].is_last_distinct()
        if not last.all():
            self.report.skip(source.name, "a later row has the same id", rows[ROW].filter(~last).to_list())
        return rows.filter(last)


def _affected(connection: Connection, spec: Spec, parts: list[tuple[Source, pl.DataFrame]]) -> pl.DataFrame:
    """The stored rows that these rows might replace."""

    def column(name: str) -> pl.Series:
        return pl.concat(rows[name] for _, rows in parts)

    conditions = []
    if "time" in spec.key and not any(source.by_reference for source, _ in parts):
        conditions.append(spec.table.c.time.between(column("time").min(), column("time").max()))
    return read_stored(connection, spec, column(spec.key[0]), *conditions)
