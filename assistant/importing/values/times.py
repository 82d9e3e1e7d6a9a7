"""Dates and times as people write them. Other spellings are first rewritten as ISO 8601, which has one parser."""

from collections.abc import Callable
from zoneinfo import ZoneInfo

import polars as pl

from tact.assistant.importing.options import DateOrder
from tact.assistant.importing.tables import Kind
from tact.assistant.importing.values.words import AmbiguousError
from tact.assistant.store.frames import INSTANT

_ISO = r"^\d{4}-\d\d-\d\d([T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?)?$"
_CLOCK = "%Y-%m-%dT%H:%M:%S%.f"
_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:size]: str(n) for n, name in enumerate(_MONTH_NAMES.split(), 1) for size in (3, 4, 9)}
_REWRITES = (
    (r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ", ""),
    (r"^(\d{4}) ?年 ?(\d+) ?月 ?(\d+) ?[日号]? ?", "${1}-${2}-${3} "),
    (r"(\d+)[时点](\d+)分(\d+)秒", "${1}:${2}:${3}"),
    (r"(\d+)[时点](\d+)分", "${1}:${2}"),
    (r"零[时点]$", "0时"),
    (r"二十四[时点]$", "24时"),
    (r"(\d+)[时点]$", "${1}:00"),
    (r"上午 ?([\d:]+)$", "${1} am"),
    (r"下午 ?([\d:]+)$", "${1} pm"),
    (r"([ap])\.m\.$", "${1}m"),
    (r" (\d\d?) ?([ap]m)$", " ${1}:00 ${2}"),
    (r"^((?:19|20)\d\d)(\d\d)(\d\d)($|[t ])", "${1}-${2}-${3}${4}"),
    (r"^(\d\d?)(?:st|nd|rd|th)?[-./ ]*([a-z]{3,9})[-.,/ ]*(\d{4})", "${3}-${2}-${1}"),
    (r"^([a-z]{3,9})[-./ ]+(\d\d?)(?:st|nd|rd|th)?[-,/ ]+(\d{4})", "${3}-${1}-${2}"),
)
_DAY_AND_MONTH = r"^(\d\d?)[-/.] ?(\d\d?)[-/.] ?"
_YEAR_LAST = _DAY_AND_MONTH + r"(\d{4})"
_SHORT_YEAR = r"^(\d\d?[-/.](?:\d\d?|[a-z]+)[-/.])({}\d(?:$| ))"
_CENTURIES = {"[0-6]": "20", "[7-9]": "19"}  # by the year's first digit
_PERIOD = r"^自?(.+?)起? ?[至~] ?(.+?)止?$"
_DOTTED = r"^\d+\."  # those who write points put the day first, unless the file or an option says otherwise
_PARTS = (
    r"^(?P<year>\d{4})[-/.](?P<month>\d\d?|[a-z]+)[-/.](?P<day>\d\d?)"
    r"(?:[t ,]+(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))? ?(?P<half>[ap]m)?)?"
    r" ?(?P<utc>z|utc|gmt)?(?:(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?)?$"
)
_SPREADSHEET_1970 = 25_569  # days from a spreadsheet's day 0
_SECONDS_A_DAY = 86_400
_LIMITS = pl.datetime(1, 1, 2, time_zone="UTC"), pl.datetime(9999, 12, 30, time_zone="UTC")


def parse(cells: pl.Series, kind: Kind, zone: ZoneInfo, order: Callable[[], DateOrder | None]) -> pl.Series:
    """Dates or UTC times, null where a cell is neither. A time that names no zone is in `zone`."""
    if isinstance(cells.dtype, pl.Datetime) and cells.dtype.time_zone and kind is not Kind.DAY:
        return cells.dt.convert_time_zone("UTC").cast(INSTANT)
    text = cells.cast(pl.String)
    if cells.dtype == pl.Datetime:  # a column of dates often arrives as midnights
        text = text.str.replace(r" 00:00:00(\.0+)?$", "")
    if not text.str.contains(_ISO).all():
        text = _as_iso(text, kind, order)
    day = pl.col("text").str.head(10).str.to_date("%Y-%m-%d", strict=False)
    frame = pl.DataFrame({"text": text.str.replace(" ", "T", literal=True)})
    if kind is Kind.DAY:
        return frame.select(day).to_series()
    morrow = (day + pl.duration(days=1)).cast(pl.Datetime("us"))
    midnight = morrow if kind is Kind.END else day.cast(pl.Datetime("us"))
    clock = pl.col("text").str.to_datetime(_CLOCK, time_unit="us", strict=False)
    dated = pl.when(pl.col("text").str.len_bytes() == 10).then(midnight)
    local = dated.when(pl.col("text").str.ends_with("T24:00:00")).then(morrow)  # how insurers write the end of a day
    frame = frame.with_columns(local=local.otherwise(clock))
    zoned = pl.when(pl.col("local").is_null()).then(pl.col("text").str.replace("Z", "+00:00", literal=True))
    aware = zoned.str.to_datetime(_CLOCK + "%:z", time_unit="us", strict=False).cast(INSTANT)
    instant = pl.coalesce(in_zone(pl.col("local"), zone), aware)
    # The year 9999 stands for "no end" in many systems, and the day after it is past what Python can hold.
    return frame.select(instant.clip(*_LIMITS)).to_series()


def in_zone(local: pl.Expr, zone: ZoneInfo) -> pl.Expr:
    """A wall-clock time as an instant. One that the change to summer time skipped is read as an hour later."""
    readings = (local, local + pl.duration(hours=1))
    return pl.coalesce(
        time.dt.replace_time_zone(zone.key, ambiguous="earliest", non_existent="null") for time in readings
    ).dt.convert_time_zone("UTC")


def orders_shown(cells: pl.Series) -> list[DateOrder]:
    """The orders of day and month that some cell can only be read in."""
    first, second = (cells.str.extract(_DAY_AND_MONTH, group).cast(pl.Int8, strict=False) for group in (1, 2))
    shown: dict[DateOrder, pl.Series] = {
        "dmy": (first > 12) & (second <= 12) & cells.str.contains(_YEAR_LAST),  # 26/03/21 may start with its year
        "mdy": (second > 12) & (first <= 12),
    }
    return [order for order, only in shown.items() if only.any()]


def _as_iso(cells: pl.Series, kind: Kind, order: Callable[[], DateOrder | None]) -> pl.Series:
    distinct = cells.drop_nulls().unique(maintain_order=True)
    text = distinct.str.to_lowercase().str.replace(_PERIOD, "${2}" if kind is Kind.END else "${1}")
    short = text.str.contains(_SHORT_YEAR.format(r"\d"))
    if kind is not Kind.DAY:  # a birth date may be in either century
        for decade, century in _CENTURIES.items():
            text = text.str.replace(_SHORT_YEAR.format(decade), f"${{1}}{century}${{2}}")
    for pattern, replacement in _REWRITES:
        text = text.str.replace(pattern, replacement)
    if text.str.contains(_YEAR_LAST).any():
        unclear = text.str.extract(_YEAR_LAST, 1).str.zfill(2) != text.str.extract(_YEAR_LAST, 2).str.zfill(2)
        unclear = (unclear & ~text.str.contains(_DOTTED)) | (short & text.str.contains(_YEAR_LAST))
        if order() is None and unclear.any():
            raise AmbiguousError(
                distinct.filter(unclear)[0],
                "is ambiguous: the file does not settle the order of day, month and year. Say which it is with"
                " --date-order dmy or --date-order mdy.",
            )
        text = text.str.replace(_YEAR_LAST, "${3}-${1}-${2}" if order() == "mdy" else "${3}-${2}-${1}")
    parts = text.str.strip_chars().str.extract_groups(_PARTS).struct.unnest()
    iso = parts.select(pl.coalesce(_from_parts(), from_number(pl.lit(distinct)))).to_series()
    return cells.replace_strict(distinct, iso, default=None, return_dtype=pl.String)


def _from_parts() -> pl.Expr:
    def padded(name: str) -> pl.Expr:
        return pl.col(name).fill_null("0").str.zfill(2)

    hour, half = pl.col("hour").cast(pl.Int32, strict=False), pl.col("half")
    hour = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * (half == "pm")).cast(pl.String).str.zfill(2)
    offset = pl.format("{}{}:{}", pl.col("sign"), padded("hours"), padded("minutes"))
    zone = pl.coalesce(offset, pl.when(pl.col("utc").is_not_null()).then(pl.lit("Z")), pl.lit(""))
    clock = pl.format("T{}:{}:{}{}", hour, pl.col("minute"), padded("second"), zone)
    month = pl.col("month").replace(_MONTHS).str.zfill(2)
    return pl.format("{}-{}-{}{}", pl.col("year"), month, padded("day"), clock.fill_null(""))


def from_number(text: pl.Expr) -> pl.Expr:
    """A spreadsheet's serial number, or seconds or milliseconds since 1970, as ISO 8601. Null for other text."""
    number = text.str.replace(",", ".").cast(pl.Float64, strict=False)

    def since_1970(microseconds: pl.Expr) -> pl.Expr:
        return microseconds.round().cast(pl.Int64, strict=False).cast(pl.Datetime("us"))

    is_serial = number.is_between(10_000, 99_999)  # from 1927, so that a bare year is not taken for one
    serial = pl.when(is_serial).then(((number - _SPREADSHEET_1970) * _SECONDS_A_DAY).round() * 1e6)
    seconds = pl.when(number.is_between(1e9, 5e9)).then(number * 1e6)
    milliseconds = pl.when(number.is_between(1e12, 5e12)).then(number * 1e3)
    return pl.coalesce(
        since_1970(serial).dt.to_string(_CLOCK).str.strip_suffix("T00:00:00"),
        since_1970(pl.coalesce(seconds, milliseconds)).dt.to_string(_CLOCK + "Z"),
    )
