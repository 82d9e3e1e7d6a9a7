"""Whom a speaker speaks for: a guest of its own, until a code links it to a customer."""

import secrets
from datetime import timedelta

from sqlalchemy import delete, insert, select

from tact.assistant import clock
from tact.assistant.channels import passes
from tact.assistant.gateway.keys import digest
from tact.assistant.shop import Shop
from tact.assistant.store.gateway_tables import alexa_links

# Too many to guess even with many Amazon accounts, so no shop-wide limit is needed that a stranger could use up.
CODE_DIGITS = 12
CODE_LASTS = timedelta(minutes=10)


def speaker_id(alexa_user_id: str) -> str:
    """Also its id as a guest. Amazon's own id is long, and is not stored."""
    return f"alexa-{digest(alexa_user_id)[:24]}"


def customer_of(shop: Shop, speaker: str) -> str:
    with shop.db.read() as connection:
        return connection.scalar(select(alexa_links.c.customer_id).where(alexa_links.c.speaker == speaker)) or speaker


def issue_code(shop: Shop, customer_id: str) -> passes.Pass:
    """It takes the place of the customer's earlier one."""
    code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
    with shop.db.write() as connection:
        passes.withdraw(connection, "alexa", customer_id)
        return passes.issue(connection, "alexa", customer_id, code, CODE_LASTS)


def link(shop: Shop, speaker: str, code: str) -> bool:
    with shop.db.write() as connection:
        if (customer_id := passes.use_up(connection, "alexa", code)) is None:
            return False
        connection.execute(delete(alexa_links).where(alexa_links.c.speaker == speaker))
        connection.execute(insert(alexa_links).values(speaker=speaker, customer_id=customer_id, time=clock.now()))
    return True


def unlink_speaker(shop: Shop, speaker: str) -> None:
    with shop.db.write() as connection:
        connection.execute(delete(alexa_links).where(alexa_links.c.speaker == speaker))


def unlink_customer(shop: Shop, customer_id: str) -> None:
    with shop.db.write() as connection:
        passes.withdraw(connection, "alexa", customer_id)
        connection.execute(delete(alexa_links).where(alexa_links.c.customer_id == customer_id))
