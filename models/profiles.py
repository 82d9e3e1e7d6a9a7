"""Customers' profiles, which arrive as text by field."""

import polars as pl


def profiles_by(key: str, frame: pl.DataFrame | None) -> dict[str, dict[str, str]]:
    """Each row's other columns as a profile, without the blank ones."""
    if frame is None:
        return {}
    rows = frame.cast(pl.String).iter_rows(named=True)
    return {row[key]: {field: text for field, text in row.items() if text and field != key} for row in rows}
