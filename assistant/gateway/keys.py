"""API keys. Only a key's hash is stored; keys are long and random, so a plain SHA-256 is enough."""

import contextlib
import hashlib
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import bindparam, delete, insert, select

from tact.assistant import clock
from tact.assistant.errors import NotFoundError
from tact.assistant.shop import Shop
from tact.assistant.store.gateway_tables import api_keys
from tact.assistant.store.prepared import Prepared

_KEYS = select(api_keys.c.id, api_keys.c.role, api_keys.c.customer_id, api_keys.c.created)
_BY_DIGEST = Prepared(_KEYS.where(api_keys.c.digest == bindparam("digest")))


class Role(StrEnum):
    CUSTOMER = "customer"  # speaks for one customer
    INTEGRATION = "integration"  # speaks for any customer
    OPERATOR = "operator"  # also opens the console and changes the shop's data


@dataclass(frozen=True)
class Key:
    id: str
    role: str
    customer_id: str | None
    created: datetime


def create_key(shop: Shop, role: Role, customer_id: str | None = None) -> str:
    """The secret, which cannot be had again. It starts with the key's id, by which it is listed and revoked."""
    key_id = secrets.token_hex(4)
    secret = f"tact_{key_id}_{secrets.token_urlsafe(32)}"
    row = {"id": key_id, "digest": digest(secret), "role": role.value, "customer_id": customer_id}
    with shop.db.write() as connection:
        connection.execute(insert(api_keys).values(created=clock.now(), **row))
    return secret


@contextlib.contextmanager
def temporary_key(shop: Shop, role: Role) -> Iterator[str]:
    secret = create_key(shop, role)
    try:
        yield secret
    finally:
        revoke_key(shop, secret.split("_")[1])


def find_key(shop: Shop, secret: str) -> Key | None:
    with shop.db.read() as connection:
        row = _BY_DIGEST.first(connection, {"digest": digest(secret)})
    return Key(*row) if row else None


def list_keys(shop: Shop) -> list[Key]:
    with shop.db.read() as connection:
        return [Key(*row) for row in connection.execute(_KEYS.order_by(api_keys.c.created))]


def revoke_key(shop: Shop, key_id: str) -> None:
    with shop.db.write() as connection:
        if not connection.execute(delete(api_keys).where(api_keys.c.id == key_id)).rowcount:
            raise NotFoundError(f"There is no key with the id {key_id!r}. `tact key list` shows the ids.")


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
