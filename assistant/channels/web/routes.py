"""The page's files, its two calls, and the tokens that a shop's back end asks for."""

import asyncio
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse, JSONResponse
from pydantic import BaseModel, Field

from tact.assistant.channels.rest import Metadata
from tact.assistant.channels.web.tokens import Visitor, issue_token, page_path, withdraw_tokens
from tact.assistant.channels.web.views import list_rows, opening_view
from tact.assistant.gateway.access import Id, OpenGateway, OpenShop, OwnCustomer, Trusted
from tact.assistant.gateway.messages import Message

STATIC = Path(__file__).with_name("static")
# Any site may frame the page: it has no cookie, so a frame shows nothing without a token.
PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
        " form-action 'none'; base-uri 'none'"
    ),
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
PRIVATE = {"Cache-Control": "no-store"}

router = APIRouter(tags=["web chat"])


class ChatToken(BaseModel):
    token: str
    path: str = Field(description="The page's address on this server, with the token")
    expires: datetime


class Said(Metadata):
    message: str = Field(strict=True)


@router.post("/v1/customers/{customer_id:path}/chat-tokens")
def create_token(customer_id: Id, shop: OpenShop, _: Trusted) -> ChatToken:
    """For a shop's back end to pass to a signed-in customer's browser. An id that the shop does not know is a guest."""
    token = issue_token(shop, customer_id)
    return ChatToken(token=token.secret, path=page_path(token), expires=token.expires)


@router.delete("/v1/customers/{customer_id:path}/chat-tokens", status_code=204)
def delete_tokens(customer: OwnCustomer, shop: OpenShop) -> None:
    """Ends the customer's tokens, as when they sign out."""
    withdraw_tokens(shop, customer)


@router.get("/chat/", include_in_schema=False)
def page() -> Response:
    return FileResponse(STATIC / "chat.html", headers=PAGE_HEADERS)


@router.get("/chat/static/{name}", include_in_schema=False)
def page_part(name: Literal["chat.css", "chat.js", "speech.js", "words.js", "icon.svg"]) -> Response:
    return FileResponse(STATIC / name, headers=PAGE_HEADERS)


@router.get("/chat/state")
def state(customer_id: Visitor, shop: OpenShop) -> Response:
    """With a chat token: the list, and this session's turns on the page."""
    return JSONResponse(opening_view(shop, customer_id), headers=PRIVATE)


@router.post("/chat/messages", responses={503: {"description": "An apology in the same shape"}})
async def send(said: Said, customer_id: Visitor, gateway: OpenGateway) -> Response:
    """With a chat token: takes one turn, and gives the reply's messages and the list as it now stands."""
    options = said.model_dump(exclude={"message"}, exclude_none=True)
    reply = await gateway.take_turn(Message(customer_id, said.message, "web", **options))
    content: dict[str, Any] = {"reply": reply.parts}
    if not reply.failed:
        content["list"] = await asyncio.to_thread(list_rows, gateway.shop, customer_id, reply.about["language"])
    return JSONResponse(content, 503 if reply.failed else 200, PRIVATE)
