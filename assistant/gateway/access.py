"""Who is calling, and what they may reach. Every path needs a key unless it is listed here."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.responses import JSONResponse
from pydantic import Field
from starlette.types import ASGIApp, Receive, Scope, Send

from tact.assistant.errors import ForbiddenError, TactError
from tact.assistant.gateway.keys import Key, Role, find_key
from tact.assistant.gateway.turns import Gateway
from tact.assistant.shop import Shop

REST_WEBHOOK = "/webhooks/rest/webhook"
# These hold no data, or check their callers themselves.
OPEN_SECTIONS = ("/health/", "/docs/", "/openapi.json/", "/console/", "/chat/", "/webhooks/alexa/")

Id = Annotated[str, Field(min_length=1, max_length=255, pattern=r"^[^\x00-\x1f]+$")]


class UnauthorizedError(TactError):
    """An open section's own token or session is missing, wrong or over."""

    status = 401


class RequireKey:
    """Refuses a caller without a key before their request's body is read."""

    def __init__(self, app: ASGIApp, shop: Shop) -> None:
        self._app = app
        self._shop = shop

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = Request(scope)
        # Looking a key up needs the database, which a health route must be able to do without.
        secret = None if scope["path"].startswith("/health/") else presented_key(request)
        request.state.key = await self._shop.db.reading(find_key, self._shop, secret) if secret else None
        if request.state.key or f"{scope['path']}/".startswith(OPEN_SECTIONS):
            return await self._app(scope, receive, send)
        refusal = {"detail": "Send a valid API key as `Authorization: Bearer KEY`."}
        return await JSONResponse(refusal, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)


def presented_key(request: Request) -> str | None:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return secret.strip()
    # Rasa's own clients send it in the address.
    return request.query_params.get("token") if request.scope["path"] in (REST_WEBHOOK, "/webhook") else None


def require_speaks_for(key: Key, customer_id: str) -> None:
    if key.role == Role.CUSTOMER and key.customer_id != customer_id:
        raise ForbiddenError("This key speaks for another customer.")


# Dependencies are async so that FastAPI does not hand each to a thread.
async def _gateway(request: Request) -> Gateway:
    return request.app.state.gateway


async def _shop(request: Request) -> Shop:
    return request.app.state.shop


async def _caller(request: Request) -> Key:
    if request.state.key is None:
        raise ForbiddenError("This needs an API key.")
    return request.state.key


Caller = Annotated[Key, Depends(_caller)]


async def _trusted(key: Caller) -> Key:
    if key.role == Role.CUSTOMER:
        raise ForbiddenError("A customer's key cannot do this.")
    return key


async def _operator(key: Caller) -> Key:
    if key.role != Role.OPERATOR:
        raise ForbiddenError("This needs an operator's key: `tact key create --operator`.")
    return key


async def _own_customer(customer_id: str, key: Caller) -> str:
    require_speaks_for(key, customer_id)
    return customer_id


OpenGateway = Annotated[Gateway, Depends(_gateway)]
OpenShop = Annotated[Shop, Depends(_shop)]
Trusted = Annotated[Key, Depends(_trusted)]  # an integration or an operator
Operator = Annotated[Key, Depends(_operator)]
OwnCustomer = Annotated[str, Depends(_own_customer)]  # the path's {customer_id}, if the key speaks for them
