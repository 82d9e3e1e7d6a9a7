"""What the models are told about one customer."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import BigInteger, Connection, bindparam, select, type_coerce

from tact.assistant.insurance import age_on
from tact.assistant.shop import get_property
from tact.assistant.store.prepared import Prepared
from tact.assistant.store.schema import EPOCH, MICROSECOND
from tact.assistant.store.shop_tables import customers, purchases
from tact.models.hcdir import messages as hcdir
from tact.models.hconvonet import messages as hconvonet
from tact.models.history import History

WHOLE_HISTORY = 1_000_000
RESERVED_FIELDS = ("conversation_id", "customer_id", "agent_id")  # keys of the models' frames

PERSON_COLUMNS = customers.c["agent_id", "birth_date", "region", "profile"]
_PERSON = Prepared(select(*PERSON_COLUMNS).where(customers.c.id == bindparam("id")))
_TIME = type_coerce(purchases.c.time, BigInteger)
_HISTORY = Prepared(
    select(_TIME, purchases.c.product_id)
    .distinct()
    .where(purchases.c.customer_id == bindparam("id"), bindparam("until") >= _TIME)
    .order_by(purchases.c.time.desc(), purchases.c.product_id.desc())
    .limit(bindparam("most"))
)


class Person(NamedTuple):
    agent_id: str | None = None
    birth_date: date | None = None
    region: str | None = None
    fields: dict[str, str] | None = None

    def profile(self, at: datetime) -> dict[str, str]:
        """Names and contact details are no part of it."""
        known = {"age": age_on(self.birth_date, at.date()), "region": self.region}
        profile = {field: text for field, text in (self.fields or {}).items() if text and field not in RESERVED_FIELDS}
        return profile | {field: str(value) for field, value in known.items() if value is not None}


def read_person(connection: Connection, customer_id: str) -> Person:
    return Person(*_PERSON.first(connection, {"id": customer_id}) or ())


def microseconds(time: datetime) -> int:
    return (time - EPOCH) // MICROSECOND


def purchases_end(connection: Connection) -> datetime | None:
    """The time of the shop's newest purchase."""
    end = get_property(connection, "purchases_end")
    return datetime.fromisoformat(end) if end else None


def read_history(connection: Connection, customer_id: str, until: int, most: int = WHOLE_HISTORY) -> History:
    """The last `most` distinct purchase lines up to and including `until`, in epoch microseconds."""
    lines = _HISTORY.all(connection, {"id": customer_id, "until": until, "most": most})
    lines.sort()  # in Python, since databases collate text differently
    return History([product_id for _, product_id in lines], [time for time, _ in lines])


def intent_request(person: Person, at: datetime, dialogue: Sequence[tuple[str, str]]) -> hconvonet.IntentRequest:
    return hconvonet.IntentRequest(list(dialogue[-hconvonet.MAX_UTTERANCES :]), person.profile(at))


def insurance_request(
    person: Person, at: datetime, history: History, candidates: Sequence[str]
) -> hcdir.InsuranceRequest:
    bought = history.product_ids[-hcdir.MAX_PURCHASES :]
    return hcdir.InsuranceRequest(bought, list(candidates), person.agent_id, person.profile(at))
