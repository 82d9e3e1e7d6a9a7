"""The insurance that a customer holds."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, or_, select

from tact.assistant.store.prepared import Prepared
from tact.assistant.store.shop_tables import policies

_HELD = Prepared(
    select(policies.c.insurance_id).where(
        policies.c.customer_id == bindparam("customer_id"),
        policies.c.starts <= bindparam("at"),
        or_(policies.c.ends.is_(None), policies.c.ends > bindparam("at")),
    )
)


def held(connection: Connection, customer_id: str, at: datetime) -> set[str]:
    """Ids of the insurance on which the customer has a policy in force."""
    return set(_HELD.scalars(connection, {"customer_id": customer_id, "at": at}))
