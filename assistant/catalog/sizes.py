"""Pack sizes, as shops print them (1/2 GA, 250 g) and as shoppers say them (two litre, 五公斤)."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tact.assistant.catalog.items import Product
from tact.assistant.language.amounts import NUMERALS, read_amount
from tact.assistant.language.lexicon import LANGUAGES, entries, in_all_languages, load
from tact.assistant.language.phrasebook import atoms_of
from tact.assistant.language.text import fold

TOLERANCE = 0.015  # 1 lb is 16 oz, and 454 g
BULK_UNITS = {"g": "kg", "ml": "l"}  # each is a thousand of the other


class Size(NamedTuple):
    amount: float
    dimension: str  # g, ml or count

    def equals(self, other: "Size | None") -> bool:
        return bool(
            other and self.dimension == other.dimension and math.isclose(self.amount, other.amount, rel_tol=TOLERANCE)
        )


def _any_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(words, key=len, reverse=True))) + ")"


_UNITS = {
    name: Size(factor, dimension)
    for language in LANGUAGES
    for dimension, units in load(language, "catalog")["units"].items()
    for names, factor in units.items()
    for name in entries(names)
}
_NUMERALS = [
    *NUMERALS,
    *(word for key in ("article", "half", "and_a_half", "quarter") for word in in_all_languages("amounts", key)),
]
_LINKS = [word for key in ("point", "link") for word in in_all_languages("amounts", key)]
_SPELLED = rf"{_any_of(_NUMERALS)}(?:[ -]?{_any_of(_NUMERALS + _LINKS)}){{0,6}}"
_FIGURES = r"\d{1,6}/[1-9]\d?|\d{0,6}\.\d{1,3}|\d{1,6}"
_BARE_COUNT = re.compile(r"^(\d{1,4})(?: [a-z]+s)?$")  # "20 bags", but also "32 inches" and a shoe's "42"
_COUNTED = re.compile(rf"{_any_of(in_all_languages('catalog', 'counted'))} (\d{{1,4}})$|{_BARE_COUNT.pattern}")

SIZE = re.compile(
    rf"(?<![a-z\d.])(?:(?P<figures>{_FIGURES})[ -]?|(?P<spelled>{_SPELLED})(?:[ -]|(?![a-z])))"
    rf"(?P<unit>{_any_of(_UNITS)})(?![a-z])"
)


def read_size(match: re.Match[str]) -> tuple[Size, int]:
    """The size that a match of `SIZE` states, and where it starts: in "two one litre milks", at "one"."""
    unit, start = _UNITS[match["unit"]], match.start()
    if match["figures"]:
        numerator, _, denominator = match["figures"].partition("/")
        return Size(float(numerator) / float(denominator or 1) * unit.amount, unit.dimension), start
    atoms, at, number = atoms_of(match["spelled"]), 0, 0.0
    while at < len(atoms):
        amount, after = read_amount(atoms, at) or (None, at + 1)
        if amount:
            number, start = amount.count or 0, match.start() + atoms[at].start
        at = after
    return Size(number * unit.amount, unit.dimension), start


def size_of(product: Product) -> Size | None:
    """From its size, or else from its name."""
    return _stated(product.size or product.name)


def pieces_in(product: Product) -> float | None:
    """How many there are in a pack, where its size plainly says so: "12 pack", "box of 6"."""
    size = _stated(product.size) if product.size and not _BARE_COUNT.match(fold(product.size)) else None
    return size.amount if size and size.dimension == "count" else None


def unit_price(product: Product, amount: float) -> tuple[float, str] | None:
    """That price for a kilogram ("kg") or a litre ("l"), where the size allows it."""
    if product.sold_by == "kg":
        return amount, "kg"
    size = size_of(product)
    if not size or not size.amount or size.dimension not in BULK_UNITS:
        return None
    return amount * 1000 / size.amount, BULK_UNITS[size.dimension]


@lru_cache(maxsize=16384)
def _stated(text: str) -> Size | None:
    folded = fold(text)
    if match := SIZE.search(folded):
        size, _ = read_size(match)
        packs = re.search(r"(\d{1,3}) ?[x×*] ?$", folded[: match.start()])  # 6 x 330 ml
        return size._replace(amount=size.amount * int(packs[1])) if packs else size
    counted = _COUNTED.search(folded)
    return Size(float(counted[1] or counted[2]), "count") if counted else None
