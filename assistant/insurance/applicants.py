"""Whether a person may buy an insurance."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Protocol

from sqlalchemy import Connection, bindparam, select

from tact.assistant.store.shop_tables import customers

_APPLICANT = select(customers.c.birth_date, customers.c.region).where(customers.c.id == bindparam("id"))
_PHONE = select(customers.c.phone).where(customers.c.id == bindparam("id"))


class Eligibility(StrEnum):
    ELIGIBLE = "eligible"
    TOO_OLD = "too_old"
    TOO_YOUNG = "too_young"
    WRONG_REGION = "wrong_region"
    UNKNOWN = "unknown"  # nothing rules them out, but a limit applies to an age or region that we do not know

    @property
    def possible(self) -> bool:
        return self in (Eligibility.ELIGIBLE, Eligibility.UNKNOWN)


class Terms(Protocol):
    """An insurance's limits. Both ages are included, and no regions means everywhere."""

    @property
    def min_age(self) -> float | None: ...
    @property
    def max_age(self) -> float | None: ...
    @property
    def regions(self) -> Collection[str]: ...


@dataclass(frozen=True)
class Applicant:
    age: float | None = None
    region: str | None = None


def eligibility(terms: Terms, person: Applicant) -> Eligibility:
    if person.age is not None:
        if terms.max_age is not None and person.age > terms.max_age:
            return Eligibility.TOO_OLD
        if terms.min_age is not None and person.age < terms.min_age:
            return Eligibility.TOO_YOUNG
    if terms.regions and person.region and person.region.casefold() not in map(str.casefold, terms.regions):
        return Eligibility.WRONG_REGION
    if lacks_age(terms, person) or lacks_region(terms, person):
        return Eligibility.UNKNOWN
    return Eligibility.ELIGIBLE


def lacks_age(terms: Terms, person: Applicant) -> bool:
    return person.age is None and bool(terms.min_age or terms.max_age is not None)


def lacks_region(terms: Terms, person: Applicant) -> bool:
    return not person.region and bool(terms.regions)


def age_on(birth_date: date | None, day: date) -> int | None:
    """Completed years."""
    if birth_date is None:
        return None
    return day.year - birth_date.year - ((day.month, day.day) < (birth_date.month, birth_date.day))


def applicant(connection: Connection, customer_id: str, at: datetime) -> Applicant:
    """What the shop's records say of a customer. They say nothing of a guest."""
    row = connection.execute(_APPLICANT, {"id": customer_id}).first()
    return Applicant(age_on(row.birth_date, at.date()), row.region) if row else Applicant()


def has_phone(connection: Connection, customer_id: str) -> bool:
    return bool(connection.scalar(_PHONE, {"id": customer_id}))
