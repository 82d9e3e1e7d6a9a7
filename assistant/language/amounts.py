"""Reads how much of something is wanted: "two dozen", "one point five kilos", "a kilo and a half", 三斤半."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from tact.assistant.language.lexicon import LANGUAGES, entries, in_all_languages, load
from tact.assistant.language.phrasebook import Atom, Phrasebook, atoms_of, phrasebook_of

DOZEN = 12
MAX_DIGITS = 15
NUMERALS = {
    word: value
    for language in LANGUAGES
    for value, words in load(language, "amounts")["numerals"].items()
    for word in entries(words)
}
_DECIMAL_COMMA = re.compile(r",(?=\d\d?$)")


class Amount(Struct, frozen=True, omit_defaults=True):
    """A count, a measure, or both, as in "two 5 kg bags"."""

    count: float | None = None
    measure: float | None = None
    unit: str | None = None  # kg or l
    packs: bool = False  # the count is of containers, and so not of the pieces in them
    vague: bool = False  # "a", which says little about how many
    pieces: bool = False  # the count is plainly of pieces, and so no weight with its unit left out

    def __bool__(self) -> bool:
        return self.count is not None or self.measure is not None

    def __or__(self, later: "Amount") -> "Amount":
        counted = later if later.count is not None else self
        measured = later if later.measure is not None else self
        return replace(counted, measure=measured.measure, unit=measured.unit)


class Word(StrEnum):
    ARTICLE = auto()
    HALF = auto()
    QUARTER = auto()
    AND_A_HALF = auto()
    POINT = auto()
    LINK = auto()
    DOZEN = auto()
    CONTAINER = auto()
    PIECE = auto()


_FRACTIONS = {Word.HALF: 0.5, Word.AND_A_HALF: 0.5, Word.QUARTER: 0.25}


def read_amount(atoms: Sequence[Atom], at: int) -> tuple[Amount, int] | None:
    """The amount that starts at that atom, and the index of the atom after it."""
    number, vague, end = _read_quantity(atoms, at)
    if (after := _skip(atoms, end, Word.DOZEN)) > end:
        return Amount(count=(number or 1) * DOZEN), after
    if number is None:
        return None
    if unit := _units().match(atoms, end):
        (name, factor), end = unit
        after = _skip(atoms, end, Word.AND_A_HALF)
        measure = (number + 0.5 * (after > end)) * factor
        if (rest := _read_rest(atoms, after, name)) and rest[0] < factor:  # 一斤二两, "two pounds four ounces"
            measure, after = measure + rest[0], rest[1]
        return Amount(measure=measure, unit=name), _skip(atoms, after, Word.CONTAINER)
    packs, pieces = _skip(atoms, end, Word.CONTAINER), _skip(atoms, end, Word.PIECE)
    return Amount(count=number, packs=packs > end, vague=vague, pieces=pieces > end), max(packs, pieces)


def read_number(atoms: Sequence[Atom], at: int) -> tuple[float, int] | None:
    """A figure, or a number in words with its decimals."""
    if at < len(atoms) and atoms[at].text[0].isdecimal():
        return _figure(atoms[at].text), at + 1
    whole, end = _read_whole(atoms, at)
    first = last = _skip(atoms, end, Word.POINT)
    if end == at and not (first > end and atoms[at].text in in_all_languages("amounts", "opening_point")):
        return None
    digits = ""
    while first > end and (digit := _numerals().match(atoms, last)) and digit[0] < 10:
        digits, last = digits + str(digit[0]), digit[1]
    if digits:
        return float(f"{whole}.{digits}"), last
    return (whole, end) if end > at else None


def is_container(text: str) -> bool:
    atoms = atoms_of(text)
    return _skip(atoms, 0, Word.CONTAINER) == len(atoms)


def read_digits(atoms: Sequence[Atom], at: int) -> tuple[str, int] | None:
    """A figure, or one digit in words, as when a phone number is read out."""
    if atoms[at].text[0].isdecimal():
        return re.sub("[.,]", "", atoms[at].text), at + 1
    digit = _numerals().match(atoms, at)
    return (str(digit[0]), digit[1]) if digit and digit[0] < 10 else None


def _read_rest(atoms: Sequence[Atom], at: int, name: str) -> tuple[float, int] | None:
    number = read_number(atoms, at)
    unit = number and _units().match(atoms, number[1])
    return (number[0] * unit[0][1], unit[1]) if number and unit and unit[0][0] == name else None


def _read_quantity(atoms: Sequence[Atom], at: int) -> tuple[float | None, bool, int]:
    """The number with its fraction, whether it is a mere "a", and the index of the atom after it."""
    start = _skip(atoms, at, Word.ARTICLE)
    number, end = read_number(atoms, at) or (None, start)
    if (word := _words().match(atoms, end)) and word[0] in _FRACTIONS:
        fraction = _FRACTIONS[word[0]]
        return (number or 0) + fraction if word[0] is Word.AND_A_HALF else (number or 1) * fraction, False, word[1]
    return (1, True, start) if number is None and start > at else (number, False, end)


def _read_whole(atoms: Sequence[Atom], at: int) -> tuple[int, int]:
    """Tens and hundreds multiply a smaller number before them, and a smaller one after them is added."""
    total, last, end = 0, 0, at
    while numeral := _numerals().match(atoms, _skip(atoms, end, Word.LINK) if last >= 100 else end):
        value = numeral[0]
        if value in (10, 100, 1000) and 0 < last < min(value, 10):
            total, last = total - last + last * value, last * value
        elif end == at or (value < last and last % 10 == 0):
            total, last = total + value, value
        else:
            break
        end = numeral[1]
    return total, end


def _figure(text: str) -> float:
    """What is no plain figure or fraction, such as a date, is too large for any list."""
    top, _, bottom = _DECIMAL_COMMA.sub(".", text).replace(",", "").partition("/")
    try:
        return min(float(top) / float(bottom or 1), 10.0**MAX_DIGITS)
    except (ValueError, ZeroDivisionError):
        return 10.0**MAX_DIGITS


def _skip(atoms: Sequence[Atom], at: int, word: Word) -> int:
    found = _words().match(atoms, at)
    return found[1] if found and found[0] is word else at


@cache
def _words() -> Phrasebook[Word]:
    return phrasebook_of("amounts", Word)


@cache
def _numerals() -> Phrasebook[int]:
    return Phrasebook(NUMERALS)


@cache
def _units() -> Phrasebook[tuple[str, float]]:
    listed = [unit for language in LANGUAGES for unit in load(language, "amounts")["units"]]
    return Phrasebook({word: (name, factor) for factor, name, words in listed for word in entries(words)})
