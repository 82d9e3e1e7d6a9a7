"""Numbers as people write them: 1,234.50, 1.234,50, $5, 15.00 USD, (3), 1.5万, 50p, 3元5角."""

import re
from collections.abc import Callable

import polars as pl

from tact.assistant.importing.options import DecimalMark
from tact.assistant.importing.values.words import AmbiguousError
from tact.assistant.importing.vocabulary import CURRENCY_SIGNS, currency_codes

_SIGN = f"(?i:{'|'.join(map(re.escape, CURRENCY_SIGNS))}|[a-z]{{3}})"
_PARTS = (
    rf"^(?P<open>[-−(])? ?(?P<before>{_SIGN})? ?(?P<minus>[-−+])?(?P<digits>[.,]?\d[\d.,' ’]*?)"
    rf"(?P<power>[eE][-+]?\d+)? ?(?P<scale>[万亿])? ?(?P<after>{_SIGN})? ?(?P<close>[-)])?$"
)
_FORMS: dict[DecimalMark, str] = {
    "point": r"^(\d*|[1-9]\d{0,2}([,' ’]\d{3})+)(\.\d*)?$",
    "comma": r"^(\d*|[1-9]\d{0,2}([.' ’]\d{3})+)(,\d*)?$",
}
_NO_CENTS = r"(\d[.,])[-–—]+"  # 2,- is no negative number
_EITHER = r"^[1-9]\d{0,2}[.,]\d{3}$"
_SCALES = {"万": "e4", "亿": "e8"}
_OWN_UNIT = r"(?i)[万亿元块角毛¢]|\d ?(p|pence|c|cents?)$"
_SMALL_CHANGE = (
    (r"(?i)^(-?\d+) ?(p|pence)$", "${1}e-2 GBP"),
    (r"(?i)^(£\d+\.\d\d)p$", "${1}"),
    (r"(?i)^(-?\d+) ?(¢|c|cents?)$", "${1}e-2"),
    (r"块钱?", "元"),
    (r"^(\d[角毛])钱?", "0元${1}"),
    (r"^(\d+)元(\d)(?:[角毛](?:(\d)分?)?)?$", "${1}.${2}${3}元"),
)

Mark = Callable[[], DecimalMark | None]  # the file's decimal mark, asked for only if a cell can be read in two ways


def parse(cells: pl.Series, mark: Mark, is_money: bool) -> tuple[pl.Series, list[str]]:
    """The values, null where a cell is no number, and the currency codes and signs that stood beside them."""
    if cells.dtype == pl.Float32:
        cells = cells.cast(pl.String).cast(pl.Float64)  # by way of text, so that 1.2 does not become 1.2000000477
    values = cells.cast(pl.Float64, strict=False)
    currencies: list[str] = []
    if cells.dtype == pl.String and (values.null_count() > cells.null_count() or cells.str.contains(_EITHER).any()):
        values, currencies = _parse_spelled(cells, mark, is_money)
    return values.set(~values.is_finite().fill_null(True), None), currencies


def scaled(values: pl.Series, cells: pl.Series, power: int) -> pl.Series:
    """The values times a power of ten, but for those whose cell has a unit of its own."""
    # `£2` under `thousands` is two thousand pounds, but under `pence` it is two pounds.
    own_unit = _OWN_UNIT if power > 0 else rf"{_OWN_UNIT}|\p{{Sc}}"
    bare = ~cells.cast(pl.String).str.contains(own_unit).fill_null(False)
    return (values * 10.0**power).round(6).zip_with(bare, values)


def marks_shown(cells: pl.Series) -> list[DecimalMark]:
    """The decimal marks that some cell can only be read with."""
    digits = _parts(cells.unique())["digits"]
    point, comma = (digits.str.contains(form) for form in _FORMS.values())
    return [mark for mark, only in zip(_FORMS, (point & ~comma, comma & ~point), strict=True) if only.any()]


def has_commas(cells: pl.Series) -> bool:
    return cells.str.contains(",", literal=True).any()


def _parts(cells: pl.Series) -> pl.DataFrame:
    return cells.str.replace(_NO_CENTS, "${1}00").str.extract_groups(_PARTS).struct.unnest()


def _parse_spelled(cells: pl.Series, mark: Mark, is_money: bool) -> tuple[pl.Series, list[str]]:
    text = distinct = cells.drop_nulls().unique(maintain_order=True)
    for pattern, replacement in _SMALL_CHANGE if is_money else ():
        text = text.str.replace(pattern, replacement)
    parts = _parts(text)
    either, chosen = parts["digits"].str.contains(_EITHER), None
    if either.any() and (chosen := mark()) is None:
        raise AmbiguousError(
            distinct.filter(either)[0],
            "is ambiguous: the mark may be decimal or may group thousands. Say which mark is the decimal one with"
            " --decimal point or --decimal comma.",
        )
    digits = pl.col("digits")
    readings = [
        pl.when(digits.str.contains(_FORMS[name])).then(
            digits.str.replace_all(rf"[^\d{sign}]", "").str.replace(",", ".")
        )
        for name, sign in zip(_FORMS, ".,", strict=True)
    ]
    power = pl.concat_str("power", pl.col("scale").replace(_SCALES), ignore_nulls=True)
    size = (pl.coalesce(readings[::-1] if chosen == "comma" else readings) + power).cast(pl.Float64, strict=False)
    negative = pl.any_horizontal(pl.col("open", "close").is_not_null(), pl.col("minus").is_in(["-", "−"]))
    currency = pl.coalesce("before", "after").str.to_uppercase().replace("RMB", "CNY")
    known = currency.is_null() | ~currency.str.contains("^[A-Z]{3}$") | currency.is_in(currency_codes())
    found = parts.select(
        value=pl.when(known).then(pl.when(negative).then(-size).otherwise(size)),
        currency=pl.when(known).then(currency),
    )
    values = cells.replace_strict(distinct, found["value"], default=None, return_dtype=pl.Float64)
    return values, found["currency"].drop_nulls().unique(maintain_order=True).to_list()
