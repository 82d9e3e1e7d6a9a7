"""What a message says that bears on an insurance: whom it is for, their age, a time to call, a phone number."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cache

from tact.assistant.language.amounts import read_digits, read_number
from tact.assistant.language.phrasebook import Atom, Phrasebook, atoms_of, phrasebook_of

OLDEST = 125
PHONE_DIGITS = range(7, 16)
PHONE_MARKS = "+(),."


class Sign(StrEnum):
    """The lists in insurance.yml, whose English copy explains each."""

    SOMEONE_ELSE = auto()
    MYSELF = auto()
    PROPERTY = auto()
    BEFORE_AGE = auto()
    AFTER_AGE = auto()
    NOT_AN_AGE = auto()
    CONSENT = auto()
    REFUSAL = auto()
    TIME = auto()
    WITHIN_TIME = auto()
    PREMIUM = auto()
    TERM = auto()
    WHO_MAY_BUY = auto()
    INSURANCE = auto()


@dataclass
class Particulars:
    signs: set[Sign] = field(default_factory=set)
    for_other: bool | None = None  # None if the message does not say
    age: float | None = None  # one that is stated as a person's age
    number: float | None = None  # the first that could be an age
    call_when: str | None = None
    phone: str | None = None


def read_particulars(text: str) -> Particulars:
    atoms, found = atoms_of(text), Particulars()
    last: Sign | None = None
    whose: Sign | None = None
    times: list[Atom] = []
    at = 0
    while at < len(atoms):
        if match := _signs().match(atoms, at):
            last, end = match
            found.signs.add(last)
            whose = last if last in (Sign.SOMEONE_ELSE, Sign.MYSELF, Sign.PROPERTY) else whose
            if last is Sign.TIME or (last is Sign.WITHIN_TIME and end < len(atoms) and read_number(atoms, end)):
                times += atoms[at:end]
        elif number := read_number(atoms, at):
            end = number[1]
            unit = (_signs().match(atoms, end) or (None,))[0]
            if (
                unit is Sign.TIME
                or (last is Sign.WITHIN_TIME and number[0] <= 24)
                or (times and last is Sign.TIME and number[0] <= 24)
            ):
                times += atoms[at:end]
            elif (
                number[0] <= OLDEST
                and unit is not Sign.NOT_AN_AGE
                and not (end < len(atoms) and read_number(atoms, end))
            ):
                found.number = number[0] if found.number is None else found.number
                is_stated = unit is Sign.AFTER_AGE or last in (Sign.BEFORE_AGE, Sign.MYSELF, Sign.SOMEONE_ELSE)
                if is_stated and whose is not Sign.PROPERTY and not (whose is Sign.MYSELF and found.for_other):
                    found.age = number[0]
            last = None
        else:
            last, end = None, at + 1
        found.for_other = True if Sign.SOMEONE_ELSE in found.signs else False if Sign.MYSELF in found.signs else None
        at = end
    found.call_when = text[times[0].start : times[-1].end] if times else None
    found.phone = _phone(atoms)
    return found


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
