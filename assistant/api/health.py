"""Whether the server can work, and how it is doing."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy import delete
from sqlalchemy.exc import SQLAlchemyError

from tact.assistant.errors import UnavailableError
from tact.assistant.gateway.access import OpenGateway, Trusted
from tact.assistant.gateway.rasa_client import PROBE_LIMIT_S
from tact.assistant.shop import Shop, get_property, set_property
from tact.assistant.store.shop_tables import properties

PROBE = "health_probe"

router = APIRouter(tags=["health"])


@router.get("/health/live")
async def live() -> dict[str, bool]:
    """200 while the process runs."""
    return {"live": True}


@router.get("/health/ready")
async def ready(request: Request, gateway: OpenGateway) -> JSONResponse:
    """200 once a turn can be served. After start-up the worker is reported but not required: answers do without."""
    rasa, database, worker = await asyncio.gather(
        gateway.rasa.answers(), _database_works(gateway.shop), request.app.state.worker_answers()
    )
    is_ready = request.app.state.started and rasa and database
    return JSONResponse(
        {"ready": is_ready, "rasa": rasa, "database": database, "worker": worker}, 200 if is_ready else 503
    )


@router.get("/metrics", response_class=Response)
async def metrics(_: Trusted) -> Response:
    """For Prometheus."""
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


async def _database_works(shop: Shop) -> bool:
    try:
        async with asyncio.timeout(PROBE_LIMIT_S):
            await asyncio.to_thread(_try_database, shop)
    except (SQLAlchemyError, UnavailableError, TimeoutError):
        return False
    return True


def _try_database(shop: Shop) -> None:
    """A locked or full database still reads. It writes only after a failed write, so that an idle shop stays idle."""
    with shop.db.read() as connection:
        get_property(connection, PROBE)
    if shop.db.is_suspect:
        with shop.db.write() as connection:
            set_property(connection, PROBE, "")
            connection.execute(delete(properties).where(properties.c.name == PROBE))
        shop.db.is_suspect = False
