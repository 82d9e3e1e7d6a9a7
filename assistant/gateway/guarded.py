"""What every HTTP application of Tact's starts from: keys, a limit on size, and errors in one shape."""

import logging
from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import OperationalError
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from tact.assistant.errors import TactError, UnavailableError
from tact.assistant.gateway.access import RequireKey
from tact.assistant.logs import describe_fault
from tact.assistant.shop import Shop

logger = logging.getLogger(__name__)


def guarded_app(shop: Shop, title: str, max_body_bytes: int) -> FastAPI:
    app = FastAPI(title=title, version=version("tact-assistant"), redoc_url=None)
    app.state.shop = shop
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=max_body_bytes)
    app.add_middleware(RequireKey, shop=shop)
    app.exception_handler(TactError)(_refusal)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(OperationalError)(_database_down)
    return app


async def _refusal(_: Request, error: TactError) -> JSONResponse:
    return JSONResponse(
        {"detail": str(error)}, error.status, {"Retry-After": "1"} if error.status in (429, 503) else {}
    )


async def _malformed(_: Request, error: RequestValidationError) -> JSONResponse:
    fault = error.errors()[0]
    return JSONResponse({"detail": f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"}, 422)


async def _database_down(request: Request, error: OperationalError) -> JSONResponse:
    logger.error("A request failed: %s", describe_fault(error))
    return await _refusal(request, UnavailableError("The database is not available. Try again in a moment."))
