"""Pack sizes, as shops print them (1/2 GA, 250 g) and as shoppers say them (two litre, 五公斤)."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from tact.assistant.catalog.items import Product
from tact.assistant.language.lexicon import LANGUAGES, entries, in_all_languages, load
from tact.assistant.language.text import fold

TOLERANCE = 0.015  # 1 lb is 16 oz, and 454 g
PRICED_PER = {"g": "kg", "ml": "l"}


class Size(NamedTuple):
    amount: float
    dimension: str  # g, ml or count

    def equals(self, other: "Size | None") -> bool:
        return bool(
            other and self.dimension == other.dimension and math.isclose(self.amount, other.amount, rel_tol=TOLERANCE)
        )


def _merged(key: str) -> dict[str, Any]:
    return {name: value for language in LANGUAGES for name, value in load(language, "catalog")[key].items()}


def _any_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(words, key=len, reverse=True))) + ")"


_UNITS = {
    name: Size(factor, dimension)
    for language in LANGUAGES
    for dimension, units in load(language, "catalog")["units"].items()
    for names, factor in units.items()
    for name in entries(names)
}
_NUMERALS, _MULTIPLIERS = _merged("numerals"), _merged("multipliers")
_POINTS = in_all_languages("catalog", "point")
_NUMERAL, _MULTIPLIER, _POINT = _any_of(_NUMERALS), _any_of(_MULTIPLIERS), _any_of(_POINTS)
_FIGURES = r"\d{1,6}/[1-9]\d?|\d{0,6}\.\d{1,3}|\d{1,6}"
_SPELLED = (
    rf"(?:(?:{_NUMERAL} ?)?{_MULTIPLIER} ?(?:and )?){{1,2}}{_NUMERAL}?|{_NUMERAL}(?: ?{_POINT} ?{_NUMERAL})?"
)
_PARTS = re.compile(_any_of([*_NUMERALS, *_MULTIPLIERS, *_POINTS, "and"]))
_COUNTED = re.compile(rf"{_any_of(in_all_languages('catalog', 'counted'))} (\d{{1,4}})$|^(\d{{1,4}})$")

SIZE = re.compile(
    rf"(?<![a-z\d.])(?:(?P<figures>{_FIGURES})[ -]?|(?P<spelled>{_SPELLED})(?:[ -]|(?![a-z])))"
    rf"(?P<unit>{_any_of(_UNITS)})(?![a-z])"
)


def read_size(match: re.Match[str]) -> Size:
    """The size that a match of `SIZE` states."""
    unit = _UNITS[match["unit"]]
    if match["figures"]:
        numerator, _, denominator = match["figures"].partition("/")
        number = float(numerator) / float(denominator or 1)
    else:
        number = _spelled(match["spelled"])
    return Size(number * unit.amount, unit.dimension)


def size_of(product: Product) -> Size | None:
    """From its size, or else from its name."""
    return _stated(product.size or product.name)


def unit_price(product: Product, amount: float) -> tuple[float, str] | None:
    """That price for a kilogram ("kg") or a litre ("l"), where the size allows it."""
    if product.sold_by == "kg":
        return amount, "kg"
    size = size_of(product)
    if not size or not size.amount or size.dimension not in PRICED_PER:
        return None
    return amount * 1000 / size.amount, PRICED_PER[size.dimension]


@lru_cache(maxsize=16384)
def _stated(text: str) -> Size | None:
    folded = fold(text)
    if match := SIZE.search(folded):
        size = read_size(match)
        packs = re.search(r"(\d{1,3}) ?[x×*] ?$", folded[: match.start()])  # 6 x 330 ml
        return size._replace(amount=size.amount * int(packs[1])) if packs else size
    counted = _COUNTED.search(folded)
    return Size(float(counted[1] or counted[2]), "count") if counted else None


def _spelled(text: str) -> float:
    total, pending, scale = 0.0, 0.0, 1.0
    for part in _PARTS.findall(text):
        if part in _MULTIPLIERS:
            total, pending = total + (pending or 1) * _MULTIPLIERS[part], 0
        elif part in _POINTS:
            total, pending, scale = total + pending, 0, 0.1
        elif part in _NUMERALS:
            pending = _NUMERALS[part] * scale
    return total + pending
