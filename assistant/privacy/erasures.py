"""Remembers who was erased without keeping who they were: only digests of their id, email and phone number."""

import hashlib
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from sqlalchemy import Connection, func, select, text

from tact.assistant import clock
from tact.assistant.errors import UnavailableError
from tact.assistant.store.database import upsert
from tact.assistant.store.shop_tables import erasures

if TYPE_CHECKING:
    import polars as pl

PHONE = r"^\+?[\d ().-]{7,}$"
PHONE_DIGITS = 10  # the last ten are the same with and without a country code
_EMAIL_AS_ID = "id:"
_LATEST = select(func.max(erasures.c.time))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def spellings(contact: str | None) -> list[str]:
    """The form in which an email address or a phone number is remembered, if it is one."""
    if contact and re.match(PHONE, contact):
        return ["tel:" + re.sub(r"\D", "", contact)[-PHONE_DIGITS:]]
    return [contact.lower()] if contact and "@" in contact else []


def remember(connection: Connection, customer_id: str, contacts: Iterable[str | None]) -> None:
    time = clock.now()
    names = [customer_id, *(spelled for contact in contacts for spelled in spellings(contact))]
    if "@" in customer_id:
        names.append(_EMAIL_AS_ID + customer_id.lower())
    for name in names:
        insert = upsert(connection, erasures).values(digest=digest(name), time=time)
        connection.execute(insert.on_conflict_do_update(index_elements=["digest"], set_={"time": time}))


class Erased:
    """The erasures as they stood when an import or a restore began."""

    def __init__(self, connection: Connection) -> None:
        self._latest = connection.scalar(_LATEST)
        self._digests = set(connection.scalars(select(erasures.c.digest)))

    def among(self, table: str, rows: "pl.DataFrame") -> "pl.Expr":
        """Which of a table's rows are about someone erased."""
        import polars as pl

        column = "id" if table == "customers" else "customer_id"
        if not self._digests or column not in rows.columns:
            return pl.lit(False)
        ids = rows[column].drop_nulls().unique().to_list()
        # Other tables may name a customer by phone. In their own, an id that looks like a phone number is only an id.
        gone = [i for i in ids if self._has(i, *(spellings(i) if table != "customers" or "@" in i else ()))]
        found = pl.col(column).is_in(gone)
        if table == "customers" and "email" in rows.columns:
            # One whose id was their email may come back under a number. Others may share an email with their family.
            found |= pl.col("email").is_in(
                [e for e in rows["email"].drop_nulls() if self._has(_EMAIL_AS_ID + e.lower())]
            )
        return found.fill_null(False)

    def require_current(self, connection: Connection) -> None:
        """Call it in the transaction that stores the rows."""
        if connection.dialect.name == "postgresql":  # so that an erasure comes wholly before or after
            connection.execute(text("LOCK TABLE erasures IN SHARE MODE"))
        if connection.scalar(_LATEST) != self._latest:
            raise UnavailableError("A customer was erased while this ran, so nothing was stored. Run it again.")

    def _has(self, *names: str) -> bool:
        return any(digest(name) in self._digests for name in names)
