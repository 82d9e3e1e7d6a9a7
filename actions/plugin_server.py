"""Tact's actions for someone else's Rasa bot: behind a key, and in front of their own action server."""

import asyncio
import zlib
from typing import Annotated, Any

import aiohttp
import msgspec
from fastapi import FastAPI, Request, Response

from tact.actions.plugin import PLUGIN_ACTIONS
from tact.actions.runner import ActionRunner
from tact.assistant.errors import TactError, TooLargeError, UnavailableError
from tact.assistant.gateway.access import Trusted
from tact.assistant.gateway.guarded import guarded_app
from tact.assistant.gateway.turns import TURNS_INSIDE_RASA, UNPRINTABLE
from tact.assistant.shop import Shop

MAX_CALL_BYTES = 32 * 1024 * 1024  # a stock Rasa sends its domain and the whole conversation with every call


class _Tracker(msgspec.Struct):
    sender_id: Annotated[str, msgspec.Meta(min_length=1, max_length=255)]
    latest_message: dict[str, Any] = {}
    events: list[dict[str, Any]] = []


class _Call(msgspec.Struct):
    next_action: str
    tracker: _Tracker


def plugin_app(shop: Shop, forward_to: str | None) -> FastAPI:
    app = guarded_app(shop, "Tact's actions", MAX_CALL_BYTES)
    runner = ActionRunner(shop, PLUGIN_ACTIONS)
    room = asyncio.Semaphore(TURNS_INSIDE_RASA)  # on PostgreSQL a lock takes a connection, and its write another

    @app.get("/health/ready")
    async def ready() -> dict[str, bool]:
        return {"ready": True}

    @app.post("/webhook")
    async def webhook(request: Request, _: Trusted) -> Response:
        """Rasa's action protocol."""
        body = await request.body()
        call = _parsed(_inflated(body) if request.headers.get("content-encoding") == "deflate" else body)
        if forward_to and not runner.knows(call["next_action"]):
            return await _forward(forward_to, call)
        async with room, shop.db.turn_of(call["tracker"]["sender_id"]):  # or it could undo an erasure
            status, answer = await runner.run(_disarmed(call, shop.settings.max_message_length))
        return Response(msgspec.json.encode(answer), status, media_type="application/json")

    return app


def _inflated(body: bytes) -> bytes:
    inflater = zlib.decompressobj()
    try:
        plain = inflater.decompress(body, MAX_CALL_BYTES)
    except zlib.error as error:
        raise TactError("The body is labelled `deflate` but is not.") from error
    if inflater.unconsumed_tail:
        raise TooLargeError(f"An action call may hold {MAX_CALL_BYTES:,} bytes.")
    return plain


def _parsed(body: bytes) -> dict[str, Any]:
    try:
        call = msgspec.json.decode(body)
        msgspec.convert(call, _Call)
    except (ValueError, RecursionError) as error:
        raise TactError(f"This is not an action call: {error}") from error
    return call


def _disarmed(call: dict[str, Any], longest: int) -> dict[str, Any]:
    """A stock Rasa passes on whatever a shopper sent. Its metadata must not name a turn or a channel."""
    tracker = call["tracker"]
    for event in tracker.get("events", ()):
        if event.get("event") == "user":
            sent = event["metadata"] if isinstance(event.get("metadata"), dict) else {}
            event["metadata"] = {"voice": sent.get("voice") is True, "language": str(sent.get("language") or "")[:35]}
    message = tracker.get("latest_message", {})
    text = str(message.get("text") or "")
    if len(text) > longest:
        raise TooLargeError(f"The message has {len(text):,} characters; the limit is {longest:,}.")
    message["text"] = UNPRINTABLE.sub(" ", text)
    return call


async def _forward(url: str, call: dict[str, Any]) -> Response:
    """Tact's key stays here: nothing of the request but its body goes on."""
    try:
        async with aiohttp.request("POST", url, json=call) as response:
            return Response(await response.read(), response.status, media_type=response.content_type)
    except (aiohttp.ClientError, TimeoutError) as error:
        raise UnavailableError(f"The action server for {call['next_action']} does not answer.") from error
