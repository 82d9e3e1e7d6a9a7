"""Text, and cells that hold one of a few words."""

import polars as pl

from tact.assistant.importing.tables import Kind
from tact.assistant.importing.vocabulary import meanings

_NOTHING = ["", "-", "--", "—", "/", "na", "n/a", "nan", "nat", "null", "none"]  # but in text, NA may be an id
_NUMERALS = dict(zip("一二两三四五六七八九", "1223456789", strict=True))
_TERM = r"^(\d{1,3}) ?个?([a-z]+|[年月周天日])期?$"
_TERM_UNITS = {"y": "y", "年": "y", "m": "mo", "月": "mo", "w": "w", "周": "w", "d": "d", "天": "d", "日": "d"}
_YEARS = "(?i) ?(周?岁|years?(?: old)?|yrs?)$|^(不限|no limit)$"
_LIFELONG = "(?i)^(终身|长期|life|whole life)|岁$"


class AmbiguousError(Exception):
    """The cell at `index` can be read in two ways. The message says which, and how to choose."""

    def __init__(self, index: int, message: str) -> None:
        super().__init__(message)
        self.index = index


def tidy(cells: pl.Series, kind: Kind) -> pl.Series:
    """Trimmed cells, null where blank. Typed numbers and times stay as they are."""
    if cells.dtype.is_float():
        cells = cells.fill_nan(None)
    if cells.dtype.is_temporal() and kind in (Kind.DAY, Kind.TIME, Kind.END):
        return cells
    if cells.dtype.is_numeric() and kind in (Kind.NUMBER, Kind.PRICE, Kind.AGE):
        return cells
    text = _as_text(cells)
    if text.str.contains(r"[^ -~]").any():
        text = text.str.normalize("NFC" if kind is Kind.TEXT else "NFKC")
        text = text.str.replace_all("[\\x00\ufeff\u200b]", "").str.replace_all("\r\n?", "\n")
        text = text.str.replace_all("\u00a0", " ", literal=True)
    text = text.str.strip_chars()
    if kind is Kind.AGE:
        text = text.str.replace(_YEARS, "")
    blank = text == "" if kind is Kind.TEXT else text.str.to_lowercase().is_in(_NOTHING)
    if kind in (Kind.END, Kind.TERM):
        blank |= text.str.contains(_LIFELONG)
    return text.set(blank.fill_null(False), None)


def parse(cells: pl.Series, kind: Kind) -> pl.Series:
    """The values, null where a cell holds no such word."""
    if kind is Kind.TEXT:
        return cells
    word = cells.str.to_lowercase().str.strip_chars_end(".。")
    if kind is Kind.TERM:
        return _terms(word)
    known = meanings(kind.name.lower())
    if kind is Kind.AVAILABILITY:
        word, known = word.str.replace_all("[ _-]", ""), known | meanings("flag")
    values = word.replace_strict(known, default=None, return_dtype=pl.String)
    if kind is Kind.LANGUAGE:
        return values.fill_null(word.str.extract(r"^([a-z]{2,})([-_]\w+)*$"))
    return values == "true" if kind in (Kind.FLAG, Kind.AVAILABILITY) else values


def _terms(word: pl.Series) -> pl.Series:
    """Durations, as Polars spells them: `1y`, `6mo`, `30d`."""
    text = pl.lit(word).str.replace_many(_NUMERALS).str.replace("^半年", "6月").str.replace("周年", "年")
    text = text.str.replace("^十", "1十").str.replace(r"十(\d)", "$1").str.replace("十", "0")
    count = text.str.extract(_TERM, 1)
    unit = text.str.extract(_TERM, 2).str.head(1).replace_strict(_TERM_UNITS, default=None, return_dtype=pl.String)
    return pl.select(count + unit).to_series()


def _as_text(cells: pl.Series) -> pl.Series:
    if cells.dtype.is_float():  # whole numbers become floats in a column that has gaps
        return cells.cast(pl.String).str.strip_suffix(".0")
    if cells.dtype in (pl.List(pl.String), pl.List(pl.Null)):
        return cells.cast(pl.List(pl.String)).list.join("|")
    if cells.dtype.is_nested() or cells.dtype in (pl.Binary, pl.Duration):
        return pl.Series([None if value is None else str(value) for value in cells.to_list()], dtype=pl.String)
    return cells.cast(pl.String)
