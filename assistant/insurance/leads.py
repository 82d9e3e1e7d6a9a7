"""Customers who have agreed to a call about an insurance. One customer has one open lead for each product."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, Literal

from sqlalchemy import Connection, case, func, select, update

from tact.assistant.errors import NotFoundError
from tact.assistant.shop import Shop
from tact.assistant.store.database import upsert
from tact.assistant.store.offer_tables import STILL_OPEN, decisions, leads
from tact.assistant.store.shop_tables import customers, insurance

if TYPE_CHECKING:
    import polars as pl

AgentStatus = Literal["contacted", "won", "lost"]
SCORE_HOLDS = timedelta(days=1)
RECENT_DECISIONS = 20

_IS_OPEN = leads.c.closed.is_(None)
_MAY_CONTACT = leads.c.status != "withdrawn"
_FOR_AGENTS = (
    select(
        *leads.c["id", "status", "customer_id"],
        customers.c.name.label("customer_name"),
        case((_MAY_CONTACT, func.coalesce(leads.c.phone, customers.c.phone))).label("phone"),
        case((_MAY_CONTACT, customers.c.email)).label("email"),
        customers.c.agent_id,
        leads.c.insurance_id,
        insurance.c.name.label("insurance_name"),
        *leads.c["words", "score", "consent", "consented", "call_when", "language", "closed"],
    )
    .outerjoin_from(leads, customers, customers.c.id == leads.c.customer_id)
    .outerjoin(insurance, insurance.c.id == leads.c.insurance_id)
    .order_by(leads.c.consented, leads.c.id)
)


def open_lead(
    connection: Connection,
    customer_id: str,
    insurance_id: str,
    time: datetime,
    *,
    consent: str,
    words: str = "",
    call_when: str | None = None,
    phone: str | None = None,
    language: str | None = None,
) -> None:
    """Records consent to a call. If that lead is open already, what is new is added, and its consent stands."""
    details = {
        "words": words,
        "score": _latest_score(connection, customer_id, time),
        "call_when": call_when,
        "phone": phone,
        "language": language,
    }
    statement = upsert(connection, leads).values(
        customer_id=customer_id, insurance_id=insurance_id, status="new", consent=consent, consented=time, **details
    )
    news = {name: func.coalesce(value or None, leads.c[name]) for name, value in details.items()}
    connection.execute(
        statement.on_conflict_do_update(
            index_elements=["customer_id", "insurance_id"], index_where=STILL_OPEN, set_=news
        )
    )


def withdraw(connection: Connection, customer_id: str, time: datetime, insurance_id: str | None = None) -> list[str]:
    """Closes one of the customer's open leads, or all of them, and returns the ids of their insurance."""
    statement = update(leads).where(leads.c.customer_id == customer_id, _IS_OPEN)
    if insurance_id is not None:
        statement = statement.where(leads.c.insurance_id == insurance_id)
    statement = statement.values(status="withdrawn", closed=time, phone=None)
    return list(connection.scalars(statement.returning(leads.c.insurance_id)))


def set_phone(connection: Connection, customer_id: str, phone: str) -> None:
    connection.execute(update(leads).where(leads.c.customer_id == customer_id, _IS_OPEN).values(phone=phone))


def set_status(connection: Connection, lead_id: int, status: AgentStatus, time: datetime) -> None:
    """An agent's progress. A closed lead stays closed: only the customer's consent opens one."""
    closed = None if status == "contacted" else time
    statement = update(leads).where(leads.c.id == lead_id, _IS_OPEN).values(status=status, closed=closed)
    if not connection.execute(statement).rowcount:
        raise NotFoundError(f"There is no open lead {lead_id}. The customer may have withdrawn it.")


def open_leads(connection: Connection, customer_id: str) -> list[dict[str, Any]]:
    """What a customer may see of their own open leads. `phone` falls back on the shop's records."""
    columns = _FOR_AGENTS.selected_columns["insurance_id", "status", "consented", "call_when", "phone"]
    statement = _FOR_AGENTS.with_only_columns(*columns).where(leads.c.customer_id == customer_id, _IS_OPEN)
    return [dict(row) for row in connection.execute(statement).mappings()]


def queue(connection: Connection, limit: int) -> list[dict[str, Any]]:
    """Open leads for the agents, longest waiting first."""
    return [dict(row) for row in connection.execute(_FOR_AGENTS.where(_IS_OPEN).limit(limit)).mappings()]


def leads_frame(shop: Shop) -> "pl.DataFrame":
    from tact.assistant.store.frames import read_frame  # turns use this module, and need no Polars

    with shop.db.read() as connection:
        return read_frame(connection, _FOR_AGENTS)


def _latest_score(connection: Connection, customer_id: str, time: datetime) -> float | None:
    """How keen on insurance the customer last sounded."""
    recent = connection.scalars(
        select(decisions.c.proposals)
        .where(decisions.c.customer_id == customer_id, decisions.c.time > time - SCORE_HOLDS)
        .order_by(decisions.c.time.desc())
        .limit(RECENT_DECISIONS)
    ).all()
    scored = (each for proposals in recent for each in proposals if each["kind"] == "insurance" and "score" in each)
    return next((proposal["score"] for proposal in scored), None)
