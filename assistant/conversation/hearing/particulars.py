"""What a message says that bears on an insurance: whom it is for, their age, a time to call, a phone number."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from tact.assistant.language.amounts import read_digits, read_number
from tact.assistant.language.phrasebook import Atom, Phrasebook, atoms_of, phrasebook_of

OLDEST = 125
LAST_HOUR = 24
PHONE_DIGITS = range(7, 16)
PHONE_MARKS = "+(),."


class Sign(StrEnum):
    """The lists in insurance.yml, whose English copy explains each."""

    SOMEONE_ELSE = auto()
    MYSELF = auto()
    PET = auto()
    PROPERTY = auto()
    BEFORE_AGE = auto()
    AFTER_AGE = auto()
    NOT_AN_AGE = auto()
    CONSENT = auto()
    CALL = auto()
    REFUSAL = auto()
    ENDING = auto()
    TIME = auto()
    WITHIN_TIME = auto()
    PREMIUM = auto()
    TERM = auto()
    WHO_MAY_BUY = auto()
    CAN_BUY = auto()
    COVER = auto()
    CLAIM = auto()
    MISHAP = auto()
    ANOTHER = auto()
    SUGGESTION = auto()
    INSURANCE = auto()
    NOTHING = auto()


_BELONGINGS = (Sign.PET, Sign.PROPERTY)
_OWNERS = (Sign.SOMEONE_ELSE, Sign.MYSELF, *_BELONGINGS)
_IMPLIED = {Sign.CONSENT: Sign.CALL, Sign.COVER: Sign.TERM, Sign.ENDING: Sign.REFUSAL}


@dataclass
class Particulars:
    signs: set[Sign] = field(default_factory=set)
    for_other: bool | None = None  # None if the message does not say
    age: float | None = None  # one that is stated as a person's age
    number: float | None = None  # the first that could be an age
    call_when: str | None = None
    phone: str | None = None

    @property
    def refuses(self) -> bool:
        return Sign.REFUSAL in self.signs


class _Mark(NamedTuple):
    """A sign, a number, or a word that is neither."""

    sign: Sign | None = None
    number: float | None = None
    start: int = 0
    end: int = 0


def read_particulars(text: str) -> Particulars:
    atoms = atoms_of(text)
    marks = list(_marks(atoms))
    found = Particulars({mark.sign for mark in marks if mark.sign}, phone=_phone(atoms))
    found.signs |= {implied for sign, implied in _IMPLIED.items() if sign in found.signs}
    found.for_other = True if Sign.SOMEONE_ELSE in found.signs else False if Sign.MYSELF in found.signs else None
    times: list[_Mark] = []
    whose: Sign | None = None
    for at, (before, mark, after) in enumerate(zip([_Mark(), *marks], marks, [*marks[1:], _Mark()], strict=False)):
        whose = mark.sign if mark.sign in _OWNERS else whose
        if _is_of_time(before, mark, after):
            times.append(mark)
        elif _may_be_an_age(before, mark, after):
            found.number = mark.number if found.number is None else found.number
            is_stated = after.sign is Sign.AFTER_AGE or before.sign in (Sign.BEFORE_AGE, Sign.MYSELF, Sign.SOMEONE_ELSE)
            owner = (
                marks[at + 2].sign if after.sign is Sign.AFTER_AGE and at + 2 < len(marks) else None
            )  # a 3 year old cat
            is_a_persons = whose not in _BELONGINGS and owner not in _BELONGINGS
            if is_stated and is_a_persons and not (whose is Sign.MYSELF and found.for_other):
                found.age = mark.number
    found.call_when = text[times[0].start : times[-1].end] if times else None
    return found


def _marks(atoms: Sequence[Atom]) -> Iterator[_Mark]:
    at = 0
    while at < len(atoms):
        sign, end = _signs().match(atoms, at) or (None, at + 1)
        number, end = (sign is None and read_number(atoms, at)) or (None, end)
        yield _Mark(sign, number, atoms[at].start, atoms[end - 1].end)
        at = end


def _is_of_time(before: _Mark, mark: _Mark, after: _Mark) -> bool:
    if mark.number is None:
        return mark.sign is Sign.TIME or (mark.sign is Sign.WITHIN_TIME and (after.number or OLDEST) <= LAST_HOUR)
    return after.sign is Sign.TIME or (before.sign in (Sign.WITHIN_TIME, Sign.TIME) and mark.number <= LAST_HOUR)


def _may_be_an_age(before: _Mark, mark: _Mark, after: _Mark) -> bool:
    is_alone = before.number is None and after.number is None  # and so no part of a phone number
    return mark.number is not None and mark.number <= OLDEST and is_alone and after.sign is not Sign.NOT_AN_AGE


def region_in(text: str, regions: Iterable[str]) -> str | None:
    atoms, names = atoms_of(text), Phrasebook({region: region for region in regions if atoms_of(region)})
    return next((match[0] for at in range(len(atoms)) if (match := names.match(atoms, at))), None)


def _phone(atoms: Sequence[Atom]) -> str | None:
    """The first run of digits that is long enough, in figures or read out."""
    digits, at = "", 0
    while at < len(atoms):
        if more := read_digits(atoms, at):
            digits, at = digits + more[0], more[1]
            continue
        if atoms[at].text not in PHONE_MARKS or not digits:
            if digits.lstrip("+").isdecimal() and len(digits.lstrip("+")) in PHONE_DIGITS:
                return digits
            digits = "+" * (atoms[at].text == "+")
        at += 1
    return digits if digits.lstrip("+").isdecimal() and len(digits.lstrip("+")) in PHONE_DIGITS else None


@cache
def _signs() -> Phrasebook[Sign]:
    return phrasebook_of("insurance", Sign)
