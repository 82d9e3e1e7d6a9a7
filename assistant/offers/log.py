"""Writing down decisions and what customers said to them. Each function joins its caller's transaction."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, true, update

from tact.assistant.offers.enrolment import store_enrolment
from tact.assistant.offers.reasons import SHOWN
from tact.assistant.offers.till import promise
from tact.assistant.offers.types import Decision, Outcome
from tact.assistant.store.database import upsert
from tact.assistant.store.offer_tables import decisions, quiet_customers
from tact.assistant.store.prepared import Prepared

_RECORD = Prepared(insert(decisions))
_SETTLE = Prepared(
    update(decisions)
    .where(decisions.c.turn_id == bindparam("id"), decisions.c.shown == true(), decisions.c.outcome.is_(None))
    .values(outcome=bindparam("answer"), settled=bindparam("now"))
)


def record(connection: Connection, decision: Decision) -> None:
    moment, offer = decision.moment, decision.offer
    if decision.enrolment:
        store_enrolment(connection, decision.enrolment, moment)
    if moment.sensitive:
        _set_quiet(connection, moment.customer_id, sensitive_session_id=moment.session_id)
    if decision.proposals:
        _RECORD.execute(connection, _row(decision))
    if offer and offer.until:
        promise(connection, moment, offer)


def settle(connection: Connection, decision_turn_id: str, outcome: Outcome, time: datetime) -> None:
    """Notes the customer's answer to the offer made in that turn. The first answer stands."""
    _SETTLE.execute(connection, {"id": decision_turn_id, "answer": outcome, "now": time})


def opt_out(connection: Connection, customer_id: str, time: datetime) -> None:
    """Saying it again changes nothing: an experiment counts an opt-out by when it was first said."""
    first = select(quiet_customers.c.opted_out).where(quiet_customers.c.customer_id == customer_id)
    _set_quiet(connection, customer_id, opted_out=connection.scalar(first) or time)


def opt_in(connection: Connection, customer_id: str) -> None:
    _set_quiet(connection, customer_id, opted_out=None)


def _set_quiet(connection: Connection, customer_id: str, **values: Any) -> None:
    statement = upsert(connection, quiet_customers).values(customer_id=customer_id, **values)
    connection.execute(statement.on_conflict_do_update(index_elements=["customer_id"], set_=values))


def _row(decision: Decision) -> dict[str, Any]:
    moment, best = decision.moment, decision.proposals[0]
    return {
        "turn_id": moment.turn_id,
        "time": moment.time,
        "customer_id": moment.customer_id,
        "session_id": moment.session_id,
        "channel": moment.channel,
        "intent": moment.intent,
        "asked_product_id": moment.asked_product_id,
        "experiment": decision.enrolment and decision.enrolment.experiment,
        "arm": decision.arm,
        "kind": best.kind,
        "product_id": best.product_id,
        "price": best.price,
        "score": best.score,
        "threshold": best.threshold,
        "source": best.source,
        "probability": decision.probability,
        "shown": decision.offer is not None,
        "reason": best.reason or SHOWN,
        "proposals": decision.proposals,
    }
