"""What a message says that bears on an insurance: whom it is for, their age, a time to call, a phone number."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from tact.assistant.catalog import name_key
from tact.assistant.language.amounts import read_digits, read_number
from tact.assistant.language.lexicon import in_all_languages
from tact.assistant.language.phrasebook import Atom, Phrasebook, atoms_of, phrasebook_of

OLDEST = 125
LAST_HOUR = 24
PHONE = re.compile(r"\+?\d{7,15}")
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
    whom: str | None = None  # the other person that it names
    age: float | None = None  # one that is stated as a person's age
    number: float | None = None  # the first that could be an age
    call_when: str | None = None
    phone: str | None = None

    @property
    def for_other(self) -> bool | None:
        """None if the message does not say."""
        if self.signs.isdisjoint((Sign.SOMEONE_ELSE, Sign.MYSELF)):
            return None
        return Sign.SOMEONE_ELSE in self.signs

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
    times: list[_Mark] = []
    whose: Sign | None = None
    padded = [_Mark(), *marks, _Mark(), _Mark()]
    for at in range(len(marks)):
        before, mark, after, further = padded[at : at + 4]
        whose = mark.sign if mark.sign in _OWNERS else whose
        if mark.sign is Sign.SOMEONE_ELSE:
            found.whom = found.whom or _person(text[mark.start : mark.end])
        if _is_of_time(before, mark, after):
            times.append(mark)
        elif _may_be_an_age(before, mark, after):
            found.number = mark.number if found.number is None else found.number
            is_not_theirs = whose in _BELONGINGS or (whose is Sign.MYSELF and found.for_other)
            if _is_stated_as_an_age(before, after, further) and not is_not_theirs:
                found.age = mark.number
    found.call_when = text[times[0].start : times[-1].end] if times else None
    return found


def _person(words: str) -> str | None:
    """One form for "dad" and "Dad's", and for 妈 and 妈妈. None for "him", who may be whoever was named before."""
    key = name_key(words)
    return None if key in map(name_key, in_all_languages("insurance", "that_person")) else " ".join(dict.fromkeys(key))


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


def _is_stated_as_an_age(before: _Mark, after: _Mark, further: _Mark) -> bool:
    if after.sign is Sign.AFTER_AGE:
        return further.sign not in _BELONGINGS  # a 3 year old cat
    return before.sign in (Sign.BEFORE_AGE, Sign.MYSELF, Sign.SOMEONE_ELSE)


def region_in(text: str, regions: Iterable[str]) -> str | None:
    atoms, names = atoms_of(text), Phrasebook({region: region for region in regions if atoms_of(region)})
    return next((match[0] for at in range(len(atoms)) if (match := names.match(atoms, at))), None)


def _phone(atoms: Sequence[Atom]) -> str | None:
    return next(filter(PHONE.fullmatch, _runs_of_digits(atoms)), None)


def _runs_of_digits(atoms: Sequence[Atom]) -> Iterator[str]:
    """In figures or read out, each with the plus sign before it."""
    run, at = "", 0
    while at < len(atoms):
        digits, end = read_digits(atoms, at) or ("", at + 1)
        if digits or (run and atoms[at].text in PHONE_MARKS):
            run += digits
        else:
            yield run
            run = "+" if atoms[at].text == "+" else ""
        at = end
    yield run


@cache
def _signs() -> Phrasebook[Sign]:
    return phrasebook_of("insurance", Sign)
