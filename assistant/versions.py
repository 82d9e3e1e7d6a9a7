"""The properties by which a running server learns that the shop's data has changed."""

import uuid

from sqlalchemy import Connection

from tact.assistant.shop import set_property


def mark_catalogue(connection: Connection) -> None:
    set_property(connection, "catalog_version", uuid.uuid4().hex)


def mark_purchases(connection: Connection) -> None:
    set_property(connection, "purchases_version", uuid.uuid4().hex)
