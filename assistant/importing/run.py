"""One import, from its files to its transaction."""

import tempfile
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import polars as pl
from sqlalchemy import Connection

from tact.assistant.demo import is_demo
from tact.assistant.errors import TactError
from tact.assistant.importing import demo
from tact.assistant.importing.currency import new_currency
from tact.assistant.importing.files import files_in, open_sheets
from tact.assistant.importing.files.records import sheet_of_frame
from tact.assistant.importing.formats import recognise
from tact.assistant.importing.formats.mapping import UnknownSheetError
from tact.assistant.importing.horizon import purchases_marker
from tact.assistant.importing.options import Options
from tact.assistant.importing.plan import Planner
from tact.assistant.importing.report import ImportReport
from tact.assistant.importing.sheet import Sheet
from tact.assistant.importing.source import Source
from tact.assistant.importing.tables import SPECS, spec_of
from tact.assistant.importing.values import Reading
from tact.assistant.importing.vocabulary import column_name
from tact.assistant.importing.zones import TIMED_KEYS, note_zone, require_no_shifted_copies
from tact.assistant.shop import Shop, set_property
from tact.assistant.store.bulk import Change, apply_changes
from tact.assistant.store.bulk_lock import bulk_lock
from tact.assistant.versions import mark_catalogue
from tact.models.contract import Progress, silent

CATALOGUE = ("products", "facts", "deals", "insurance")
DEFAULTS = Options()


def import_paths(
    shop: Shop, paths: Iterable[Path], options: Options = DEFAULTS, progress: Progress = silent
) -> ImportReport:
    """Imports files and folders. Where files overlap, the later one wins."""
    groups = []
    for path in map(Path, paths):
        files = list(files_in(path)) if path.is_dir() else [path]
        if not files:
            raise TactError(f"{path} holds no CSV, Excel, JSON, XML or Parquet file.")
        groups.append([sheet for file in files for sheet in open_sheets(file, options)])
    return _import(shop, groups, options, progress)


def import_bytes(shop: Shop, content: bytes, options: Options) -> ImportReport:
    """Imports a file that came without a name, for the table in `options`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, spec_of(options.table or "").name)
        path.write_bytes(content)
        return import_paths(shop, [path], options)


def import_frames(
    shop: Shop, frames: Mapping[str, pl.DataFrame], options: Options = DEFAULTS, progress: Progress = silent
) -> ImportReport:
    """Imports tables by name. Their columns are those of a shop folder, typed or as text."""
    sheets = [[replace(sheet_of_frame(name, name, frame.lazy()), table=name)] for name, frame in frames.items()]
    return _import(shop, sheets, options, progress)


def _import(shop: Shop, groups: list[list[Sheet]], options: Options, progress: Progress) -> ImportReport:
    report = ImportReport(dry_run=options.dry_run)
    reading = Reading(options, shop.settings.time_zone, progress)
    with bulk_lock(shop.db, shop.home), ExitStack() as scratch:
        planner = Planner(shop, report, scratch, progress)
        directory = planner.directory
        sources = [source for sheets in groups for source in _sources(sheets, reading, planner)]
        afresh = demo.replaces_demo(directory, sources)
        if afresh:
            directory.forget_stored(demo.empty_shop(shop, scratch))
            report.notes.append(demo.NOTE)
        for name, spec in SPECS.items():
            if own := [source for source in sources if source.spec is spec]:
                complete = any(source.complete for source in own) or (options.withdraw_missing and name in CATALOGUE)
                planner.plan(spec, own, complete)
        currency = new_currency(directory.shop, reading.currencies, any(name in report.tables for name in CATALOGUE))
        if currency:
            cause = "The setting `currency` sets" if shop.settings.currency else "These files set"
            report.notes.append(f"{cause} the shop's currency to {currency}.")
        require_no_shifted_copies(directory.shop, directory.changes)
        changes = demo.in_place_of_demo(directory.changes) if afresh else directory.changes
        if not afresh and any(counts.added for counts in report.tables.values()) and is_demo(shop):
            report.notes.append(demo.JOINED)
        if (changes or currency) and not options.dry_run:
            _store(shop, changes, currency, planner, afresh)
            if afresh:
                demo.drop_models(shop)
    return report


def _store(shop: Shop, changes: dict[str, Change], currency: str | None, planner: Planner, afresh: bool) -> None:
    mark_purchases = purchases_marker(changes["purchases"]) if "purchases" in changes else None

    def finish(connection: Connection) -> None:
        planner.erased.require_current(connection)
        if afresh:
            demo.revoke_customers_keys(connection)
        if currency:
            set_property(connection, "currency", currency)
        if currency or any(name in changes for name in CATALOGUE):
            mark_catalogue(connection)
        if TIMED_KEYS.keys() & changes.keys():
            note_zone(connection, shop.settings.time_zone)
        if mark_purchases:
            mark_purchases(connection)

    apply_changes(shop.db, list(changes.values()), finish, planner.progress)


def _sources(sheets: list[Sheet], reading: Reading, planner: Planner) -> list[Source]:
    """A folder or a workbook may hold notes beside its tables. What is named after a table must be one."""
    sources: list[Source] = []
    strangers: list[tuple[Sheet, UnknownSheetError]] = []
    found: set[str] = set()
    for sheet in sheets:
        try:
            sources += recognise(sheet, reading, planner.directory, planner.report)
            found.add(sheet.title)
        except UnknownSheetError as error:
            strangers.append((sheet, error))
    for sheet, refusal in sorted(strangers, key=lambda stranger: -len(stranger[0].headers)):
        if not sources or (column_name(sheet.title) in SPECS and sheet.title not in found):
            raise refusal
        if sheet.headers:
            planner.report.notes.append(f"Not imported: {refusal}")
    return sources
