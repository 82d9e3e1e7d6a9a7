"""Keeps `purchases_end`, the time of the newest purchase, from which the models count back."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import cast

import polars as pl
from sqlalchemy import Connection, delete, func, select

from tact.assistant.shop import get_property, set_property
from tact.assistant.store.bulk import Change
from tact.assistant.store.shop_tables import properties, purchases
from tact.assistant.versions import mark_purchases


def purchases_marker(change: Change) -> Callable[[Connection], None]:
    """What to call in the change's transaction. The change is read now, before anyone has to wait for it."""
    added, removed = _newest(change.fresh), _newest(change.stale)

    def mark(connection: Connection) -> None:
        stored = get_property(connection, "purchases_end")
        end = datetime.fromisoformat(stored) if stored else None
        if added and (end is None or added >= end):
            end = added
        elif end and removed and removed >= end:  # time has no index, so search only if the newest may have gone
            end = connection.scalar(select(func.max(purchases.c.time)))
        mark_purchases(connection)
        if end:
            set_property(connection, "purchases_end", end.isoformat())
        else:
            connection.execute(delete(properties).where(properties.c.name == "purchases_end"))

    return mark


def _newest(frames: Iterable[pl.DataFrame]) -> datetime | None:
    return max((cast(datetime, frame["time"].max()) for frame in frames), default=None)
