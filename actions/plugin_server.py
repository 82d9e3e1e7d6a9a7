"""Tact's actions for someone else's Rasa bot: behind a key, and in front of their own action server."""

import zlib
from typing import Any

import aiohttp
import msgspec
from fastapi import FastAPI, Request, Response

from tact.actions.server import ActionRunner
from tact.assistant.errors import TactError, TooLargeError, UnavailableError
from tact.assistant.gateway.access import Trusted
from tact.assistant.gateway.guarded import guarded_app
from tact.assistant.shop import Shop

MAX_CALL_BYTES = 32 * 1024 * 1024  # a stock Rasa sends its domain and the whole conversation with every call


class _Tracker(msgspec.Struct):
    sender_id: str


class _Call(msgspec.Struct):
    next_action: str
    tracker: _Tracker


def plugin_app(shop: Shop, forward_to: str | None) -> FastAPI:
    app = guarded_app(shop, "Tact's actions", MAX_CALL_BYTES)
    runner = ActionRunner(shop)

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
        return await runner.run(call)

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
    except (msgspec.DecodeError, RecursionError) as error:
        raise TactError(f"This is not an action call: {error}") from error
    return call


async def _forward(url: str, call: dict[str, Any]) -> Response:
    """Tact's key stays here: nothing of the request but its body goes on."""
    try:
        async with aiohttp.request("POST", url, json=call) as response:
            return Response(await response.read(), response.status, media_type=response.content_type)
    except (aiohttp.ClientError, TimeoutError) as error:
        raise UnavailableError(f"The action server for {call['next_action']} does not answer.") from error
