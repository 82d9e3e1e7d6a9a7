"""What every HTTP application of Tact's starts from: keys, a limit on size, and errors in one shape."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi_offline import FastAPIOffline
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tact.assistant.errors import TactError, UnavailableError
from tact.assistant.gateway.access import RequireKey
from tact.assistant.logs import describe_fault
from tact.assistant.shop import Shop

logger = logging.getLogger(__name__)

RETRY = {"Retry-After": "1"}


def guarded_app(shop: Shop, title: str, max_body_bytes: int) -> FastAPI:
    # The page at /docs loads its scripts from here, since a key is typed into it.
    app = FastAPIOffline(title=title, version=version("tact-assistant"), redoc_url=None, static_url="/docs/static")
    app.openapi = partial(_with_keys, app.openapi)  # type: ignore[method-assign]
    app.state.shop = shop
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=max_body_bytes)
    app.add_middleware(RequireKey, shop=shop)
    app.add_middleware(_Discreet)
    app.exception_handler(TactError)(_refusal)
    app.exception_handler(RequestValidationError)(_malformed)
    return app


def _with_keys(describe: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    description = describe()
    description.setdefault("components", {})["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    return description | {"security": [{"key": []}]}


class _Discreet:
    """Keeps a fault from the web server, which would log its message, and that can quote the request."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_begun = False

        async def noting(message: Message) -> None:
            nonlocal has_begun
            has_begun = True
            await send(message)

        try:
            await self._app(scope, receive, noting)
        except ClientDisconnect:
            pass
        except asyncio.CancelledError:  # the server is stopping, and has waited long enough
            if not has_begun:
                await JSONResponse({"detail": "Tact is stopping. Try again."}, 503, RETRY)(scope, receive, send)
        except Exception as error:
            logger.error("A request failed: %s", describe_fault(error))
            if not has_begun:
                await _failure(error)(scope, receive, send)


def _failure(error: Exception) -> JSONResponse:
    if isinstance(error, OperationalError | PoolTimeoutError | UnavailableError):
        return JSONResponse({"detail": "The database is not available. Try again in a moment."}, 503, RETRY)
    return JSONResponse({"detail": "Tact failed. Its log says where."}, 500)


async def _refusal(_: Request, error: TactError) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, error.status, RETRY if error.status in (429, 503) else {})


async def _malformed(_: Request, error: RequestValidationError) -> JSONResponse:
    fault = error.errors()[0]
    return JSONResponse({"detail": f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"}, 422)
