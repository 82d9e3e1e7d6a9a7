"""Which arm of the running experiment a customer is in. The first answer is stored, and never changes."""

from bisect import bisect
from collections.abc import Sequence
from datetime import timedelta
from itertools import accumulate

from sqlalchemy import Connection, and_, bindparam, func, select, true, update

from tact.assistant.offers.policies import draw
from tact.assistant.offers.types import Enrolment, Moment
from tact.assistant.store.database import upsert
from tact.assistant.store.offer_tables import asked_products, assignments, experiments
from tact.assistant.store.prepared import Prepared
from tact.assistant.store.shop_tables import purchases

PRIOR_PERIOD = timedelta(days=90)

_RUNNING = Prepared(
    select(*experiments.c["name", "arms", "phases", "started"], *assignments.c["arm", "phase", "asked"])
    .outerjoin_from(
        experiments,
        assignments,
        and_(assignments.c.experiment == experiments.c.name, assignments.c.customer_id == bindparam("customer")),
    )
    .where(experiments.c.running == true())
)
_PRIOR = select(func.count()).where(
    purchases.c.customer_id == bindparam("customer"),
    purchases.c.time >= bindparam("since"),
    purchases.c.time < bindparam("started"),
)
_FIRST_QUESTION = (
    update(assignments)
    .where(
        assignments.c.experiment == bindparam("name"),
        assignments.c.customer_id == bindparam("customer"),
        assignments.c.asked.is_(None),
    )
    .values(
        asked=bindparam("now"),
        prior_habit=_PRIOR.where(purchases.c.product_id == bindparam("product")).scalar_subquery(),
    )
)
_NOTE_ASKED = Prepared(lambda connection: upsert(connection, asked_products).on_conflict_do_nothing())


def find_enrolment(connection: Connection, customer_id: str) -> Enrolment | None:
    row = _RUNNING.first(connection, {"customer": customer_id})
    if row is None:
        return None
    if row.arm is not None:
        return Enrolment(row.name, row.arm, row.phase, row.started, stored=True, has_asked=row.asked is not None)
    arm = row.arms[_pick(row.name, customer_id, row.phases[-1])]
    return Enrolment(row.name, arm, len(row.phases) - 1, row.started, stored=False, has_asked=False)


def _pick(experiment: str, customer_id: str, weights: Sequence[float]) -> int:
    edges = list(accumulate(weights))
    return bisect(edges, draw(f"experiment {experiment}", customer_id) * edges[-1])


def store_enrolment(connection: Connection, enrolment: Enrolment, moment: Moment) -> None:
    prior = {"customer": moment.customer_id, "since": enrolment.started - PRIOR_PERIOD, "started": enrolment.started}
    if not enrolment.stored:
        row = {
            "experiment": enrolment.experiment,
            "customer_id": moment.customer_id,
            "arm": enrolment.arm,
            "phase": enrolment.phase,
            "time": moment.time,
            "prior_purchases": connection.scalar(_PRIOR, prior),
        }
        connection.execute(upsert(connection, assignments).on_conflict_do_nothing(), row)
    if not moment.product_question:
        return
    asked = {"experiment": enrolment.experiment, "customer_id": moment.customer_id, "time": moment.time}
    products = {moment.product_id, *moment.also_about} - {None}
    _NOTE_ASKED.execute(connection, *(asked | {"product_id": product_id} for product_id in products))
    if not enrolment.has_asked:
        question = {"name": enrolment.experiment, "now": moment.time, "product": moment.product_id}
        connection.execute(_FIRST_QUESTION, prior | question)
