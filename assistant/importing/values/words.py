"""Text, and cells that hold one of a few words."""

import polars as pl

from tact.assistant.importing.tables import NUMBERS, TIMES, Kind
from tact.assistant.importing.vocabulary import meanings

_NOTHING = ["", "-", "--", "—", "/", "na", "n/a", "nan", "nat", "null", "none"]  # but in text, NA may be an id
_NO_LIMIT = "(?i)^(不限|no limit)$"
_LIFELONG = "(?i)^(终身|长期|life|whole life)|岁$"


class AmbiguousError(Exception):
    """A cell can be read in two ways. The message says which, and how to choose."""

    def __init__(self, cell: str, message: str) -> None:
        super().__init__(message)
        self.cell = cell


def tidy(cells: pl.Series, kind: Kind) -> pl.Series:
    """Trimmed cells, null where blank. Typed numbers and times stay as they are."""
    if cells.dtype.is_float():
        cells = cells.fill_nan(None)
    if (cells.dtype.is_temporal() and kind in TIMES) or (cells.dtype.is_numeric() and kind in NUMBERS):
        return cells
    text = _as_text(cells)
    if text.str.contains(r"[^ -~]").any():
        text = text.str.normalize("NFC" if kind is Kind.TEXT else "NFKC")
        text = text.str.replace_all("[\\x00\ufeff\u200b]", "").str.replace_all("\r\n?", "\n")
        text = text.str.replace_all("\u00a0", " ", literal=True)
    text = text.str.strip_chars()
    blank = text == "" if kind is Kind.TEXT else text.str.to_lowercase().is_in(_NOTHING)
    if kind in (Kind.END, Kind.TERM):
        blank |= text.str.contains(_LIFELONG)
    if kind is Kind.AGE:
        blank |= text.str.contains(_NO_LIMIT)
    return text.set(blank.fill_null(False), None)


def parse(cells: pl.Series, kind: Kind) -> pl.Series:
    """The values, null where a cell holds no such word."""
    if kind is Kind.TEXT:
        return cells
    word = cells.str.to_lowercase().str.strip_chars_end(".。")
    known = meanings(kind.name.lower())
    if kind is Kind.AVAILABILITY:
        word, known = word.str.replace_all("[ _-]", ""), known | meanings("flag")
    values = word.replace_strict(known, default=None, return_dtype=pl.String)
    if kind is Kind.LANGUAGE:
        return values.fill_null(word.str.extract(r"^([a-z]{2,})([-_]\w+)*$"))
    return values == "true" if kind in (Kind.FLAG, Kind.AVAILABILITY) else values


def _as_text(cells: pl.Series) -> pl.Series:
    if cells.dtype.is_float():  # whole numbers become floats in a column that has gaps
        return cells.cast(pl.String).str.strip_suffix(".0")
    if cells.dtype in (pl.List(pl.String), pl.List(pl.Null)):
        return cells.cast(pl.List(pl.String)).list.join("|")
    if cells.dtype.is_nested() or cells.dtype in (pl.Binary, pl.Duration):
        return pl.Series([None if value is None else str(value) for value in cells.to_list()], dtype=pl.String)
    return cells.cast(pl.String)
