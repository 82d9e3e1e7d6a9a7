"""Everything that the rules need to know, read in a few indexed queries before any model is asked."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, Text, bindparam, literal, select, true

from tact.assistant.catalog import Catalog, Product
from tact.assistant.insurance import Applicant, age_on, eligibility, held
from tact.assistant.offers.types import Kind, Moment, Outcome, Proposal
from tact.assistant.settings import Settings
from tact.assistant.store.conversation_tables import list_items
from tact.assistant.store.offer_tables import decisions, leads, quiet_customers
from tact.assistant.store.prepared import Prepared
from tact.assistant.store.shop_tables import customers

MEMORY = timedelta(days=28)

_CUSTOMER = bindparam("customer", type_=Text)
_ONE_ROW = select(literal(1)).subquery()
_STANDING = Prepared(
    select(
        *customers.c["marketing_consent", "birth_date", "region"],
        *quiet_customers.c["opted_out", "sensitive_session_id"],
    )
    .outerjoin_from(_ONE_ROW, customers, customers.c.id == _CUSTOMER)
    .outerjoin_from(_ONE_ROW, quiet_customers, quiet_customers.c.customer_id == _CUSTOMER)
)
_PAST_OFFERS = Prepared(
    select(*decisions.c["time", "session_id", "kind", "product_id", "outcome"])
    .where(decisions.c.customer_id == _CUSTOMER, decisions.c.shown == true(), decisions.c.time > bindparam("since"))
    .order_by(decisions.c.time.desc())
)
_LISTED = Prepared(select(list_items.c.product_id).where(list_items.c.customer_id == _CUSTOMER))
_AWAITING_A_CALL = Prepared(
    select(leads.c.insurance_id).where(leads.c.customer_id == _CUSTOMER, leads.c.closed.is_(None))
)


class PastOffer(NamedTuple):
    time: datetime
    session_id: str
    kind: Kind
    product_id: str
    outcome: Outcome | None


@dataclass(frozen=True, slots=True)
class Situation:
    moment: Moment
    settings: Settings
    catalog: Catalog
    consents: bool
    opted_out: bool
    sensitive: bool  # at any point in this session
    past_offers: Sequence[PastOffer]  # newest first, as far back as MEMORY
    listed: Collection[str]
    insurable: Sequence[str]  # the insurance that they may buy, and neither hold nor await a call about

    @property
    def session_offers(self) -> list[PastOffer]:
        return [offer for offer in self.past_offers if offer.session_id == self.moment.session_id]

    def product(self, proposal: Proposal) -> Product | None:
        return None if proposal.product_id is None else self.catalog.product(proposal.product_id)


def read_situation(
    connection: Connection, settings: Settings, catalog: Catalog, moment: Moment, *, with_insurance: bool
) -> Situation:
    who = {"customer": moment.customer_id}
    standing = _STANDING.first(connection, who)
    past_offers = _PAST_OFFERS.all(connection, who | {"since": moment.time - MEMORY})
    about_products = moment.product_question or moment.plans_a_shop
    person = Applicant(age_on(standing.birth_date, moment.time.date()), standing.region)
    with_insurance = with_insurance and bool(standing.marketing_consent) and not standing.opted_out
    return Situation(
        moment,
        settings,
        catalog,
        consents=bool(standing.marketing_consent),
        opted_out=standing.opted_out is not None,
        sensitive=moment.sensitive or standing.sensitive_session_id == moment.session_id,
        past_offers=[PastOffer(*row) for row in past_offers],
        listed={*moment.added, *_LISTED.scalars(connection, who)} if about_products else (),
        insurable=_insurable(connection, catalog, moment, person) if with_insurance else (),
    )


def _insurable(connection: Connection, catalog: Catalog, moment: Moment, person: Applicant) -> list[str]:
    taken = held(connection, moment.customer_id, moment.time)
    taken.update(_AWAITING_A_CALL.scalars(connection, {"customer": moment.customer_id}))
    return [each.id for each in catalog.insurances if each.id not in taken and eligibility(each, person).possible]
