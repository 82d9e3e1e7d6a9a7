"""Terms and ages: 1 year, 6个月, 十五天, 60周岁, 出生满28天."""

import re

import polars as pl

from tact.assistant.importing.vocabulary import meanings

_NUMERALS = dict(zip("零一二两三四五六七八九", "01223456789", strict=True))
_REWRITES = (("^半[年岁]", "6月"), (r"(^|\D)十", "${1}1十"), (r"十(\d)", "$1"), ("十", "0"))
_PARTS = r"^(?:出生)?满?(?P<count>\d{1,3}(?:[.,]\d+)?)[ -]?个?(?P<unit>\p{L}+?)??(?:期| old|\(含\))?$"
_IN_HEADER = re.compile(r"[(（](\w+)[)）]$")
_IN_A_YEAR = {"y": 1.0, "mo": 12.0, "w": 365 / 7, "d": 365.0}


def terms(cells: pl.Series, header: str) -> pl.Series:
    """Durations as Polars spells them (`1y`, `6mo`, `30d`), null where a cell is none."""
    count, unit = _parts(cells, _header_unit(header))
    return count.str.extract(r"^(\d+)$") + unit


def ages(cells: pl.Series, header: str) -> pl.Series:
    """Ages in years, null where a cell is none."""
    count, unit = _parts(cells, _header_unit(header) or "y")
    in_a_year = unit.replace_strict(_IN_A_YEAR, default=None, return_dtype=pl.Float64)
    return (count.str.replace(",", ".").cast(pl.Float64, strict=False) / in_a_year).round(4)


def _header_unit(header: str) -> str | None:
    """Under `Term (years)`, a bare number is in the header's unit."""
    named = _IN_HEADER.search(header)
    return meanings("duration").get(named[1].lower()) if named else None


def _parts(cells: pl.Series, bare_unit: str | None) -> tuple[pl.Series, pl.Series]:
    text = cells.str.to_lowercase().str.strip_chars_end(".。").str.replace_many(_NUMERALS)
    for pattern, replacement in _REWRITES:
        text = text.str.replace(pattern, replacement)
    count, word = text.str.extract_groups(_PARTS).struct.unnest()
    units = meanings("duration") | {"": bare_unit}
    return count, word.fill_null("").replace_strict(units, default=None, return_dtype=pl.String)
