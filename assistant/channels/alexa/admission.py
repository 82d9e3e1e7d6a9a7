"""A request is let in if it is for this skill, recent, signed by Amazon and new."""

import asyncio
from collections.abc import Mapping
from datetime import timedelta

from sqlalchemy import delete

from tact.assistant import clock
from tact.assistant.channels.alexa.envelope import Envelope, SkillRequest, read_envelope
from tact.assistant.channels.alexa.signatures import Signatures
from tact.assistant.errors import TactError
from tact.assistant.shop import Shop
from tact.assistant.store.database import upsert
from tact.assistant.store.gateway_tables import alexa_requests

TOLERANCE = timedelta(seconds=150)


async def admit(shop: Shop, body: bytes, headers: Mapping[str, str]) -> Envelope:
    """It never looks at the request's own address or scheme, which a proxy changes."""
    envelope = read_envelope(body)
    if envelope.context.system.application.application_id != shop.settings.alexa_skill_id:
        raise TactError("The request is for another skill.")
    if abs(clock.now() - envelope.request.timestamp) > TOLERANCE:
        raise TactError(f"The request's timestamp is more than {TOLERANCE.seconds} seconds from now.")
    await shop.part(Signatures).verify(body, headers.get("signature-256", ""), headers.get("signaturecertchainurl", ""))
    await asyncio.to_thread(_require_new, shop, envelope.request)
    return envelope


def _require_new(shop: Shop, request: SkillRequest) -> None:
    """Kept in the database, so that neither a restart nor another replica lets a replay in."""
    row = {"id": request.request_id, "expires": request.timestamp + 2 * TOLERANCE}  # replicas' clocks may differ
    with shop.db.write() as connection:
        connection.execute(delete(alexa_requests).where(alexa_requests.c.expires < clock.now()))
        insert = upsert(connection, alexa_requests).values(row).on_conflict_do_nothing()
        if connection.scalar(insert.returning(alexa_requests.c.id)) is None:
            raise TactError("The request has been seen before.")
