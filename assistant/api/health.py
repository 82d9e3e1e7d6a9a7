"""Whether the server can work, and how it is doing."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy.exc import SQLAlchemyError

from tact.assistant.gateway.access import OpenGateway, Trusted
from tact.assistant.shop import Shop, get_property

router = APIRouter(tags=["health"])


@router.get("/health/live")
async def live() -> dict[str, bool]:
    """200 while the process runs."""
    return {"live": True}


@router.get("/health/ready")
async def ready(request: Request, gateway: OpenGateway) -> JSONResponse:
    """200 once a turn can be served. After start-up the worker is reported but not required: answers do without."""
    rasa, database, worker = await asyncio.gather(
        gateway.rasa.answers(), asyncio.to_thread(_database_answers, gateway.shop), request.app.state.worker_answers()
    )
    is_ready = request.app.state.started and rasa and database
    return JSONResponse(
        {"ready": is_ready, "rasa": rasa, "database": database, "worker": worker}, 200 if is_ready else 503
    )


@router.get("/metrics", response_class=Response)
async def metrics(_: Trusted) -> Response:
    """For Prometheus."""
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


def _database_answers(shop: Shop) -> bool:
    try:
        with shop.db.read() as connection:
            get_property(connection, "currency")
    except SQLAlchemyError:
        return False
    return True
