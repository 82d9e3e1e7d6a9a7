"""A time that names no zone is read in the shop's. After that setting changes, an old file must not be stored twice."""

from collections.abc import Mapping
from zoneinfo import ZoneInfo

import polars as pl
from sqlalchemy import Connection

from tact.assistant.errors import TactError
from tact.assistant.importing.merge import read_stored
from tact.assistant.importing.tables import SPECS, Spec
from tact.assistant.importing.values.times import in_zone
from tact.assistant.shop import Shop, get_property, set_property
from tact.assistant.store.bulk import Change

TIMED_KEYS = {"purchases": "time", "questions": "time", "policies": "starts"}


def require_no_shifted_copies(shop: Shop, changes: Mapping[str, Change]) -> None:
    zone = shop.settings.time_zone
    with shop.db.read() as connection:
        for earlier in sorted(_zones_used(connection) - {zone.key}):
            for name in TIMED_KEYS.keys() & changes.keys():
                if _repeats_a_row(connection, SPECS[name], changes[name], zone, ZoneInfo(earlier)):
                    raise TactError(
                        f"These {name} were imported before, in the time zone {earlier}. Read in {zone.key} they would"
                        f" be stored twice: import the same files with TACT_TIME_ZONE={earlier}, or only newer rows."
                    )


def note_zone(connection: Connection, zone: ZoneInfo) -> None:
    set_property(connection, "time_zones", " ".join(sorted(_zones_used(connection) | {zone.key})))


def _zones_used(connection: Connection) -> set[str]:
    return set((get_property(connection, "time_zones") or "").split())


def _repeats_a_row(connection: Connection, spec: Spec, change: Change, zone: ZoneInfo, earlier: ZoneInfo) -> bool:
    """Whether a new row, with its clock read in the earlier zone, is a stored row that the change leaves in place."""
    time = TIMED_KEYS[spec.name]
    shifted = in_zone(pl.col(time).dt.convert_time_zone(zone.key).dt.replace_time_zone(None), earlier)
    for rows in change.fresh:
        keys = rows.filter(shifted != pl.col(time)).select(spec.key).with_columns(shifted.alias(time))
        if keys.is_empty():
            continue
        period = spec.table.c[time].between(keys[time].min(), keys[time].max())
        twins = read_stored(connection, spec, keys[spec.key[0]], period).join(keys, on=spec.key, how="semi")
        for replaced in change.stale:
            twins = twins.join(replaced, on=spec.key, how="anti")
        if len(twins):
            return True
    return False
