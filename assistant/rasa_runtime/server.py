"""Serves a trained Rasa model to the gateway: `python -m tact_rasa.server MODEL SOCKET ACTIONS_SOCKET`.

Both are Unix sockets in a private folder, so no other user of the machine can speak for a customer.
"""

import asyncio
import contextlib
import gc
import logging
import os
import sys
import threading
from typing import Any

import aiohttp
import structlog
import ujson
import uvloop
from aiohttp import web
from rasa.core.channels.channel import UserMessage
from rasa.core.lock_store import InMemoryLockStore
from rasa.core.nlg import TemplatedNaturalLanguageGenerator
from rasa.core.processor import MessageProcessor
from rasa.utils.endpoints import ClientResponseError, EndpointConfig

from . import speedups
from .trackers import TurnTrackers, state_of, tracker_from

WARM_UP = "hello 你好"


class ActionEndpoint(EndpointConfig):
    """Keeps its connections open, where Rasa's own opens one for each call, and does not send the domain."""

    def __init__(self, socket: str) -> None:
        super().__init__("http://actions/webhook", enable_selective_domain=True)
        self._session = aiohttp.ClientSession(connector=aiohttp.UnixConnector(socket, limit=0))

    async def request(self, *, json: dict[str, Any], **_: Any) -> Any:
        async with self._session.post(self.url, data=ujson.dumps(json).encode()) as response:
            body = await response.read()
        if response.status >= 400:
            raise ClientResponseError(response.status, response.reason, body)
        return ujson.loads(body)


class Dialogue:
    def __init__(self, model: str, actions_socket: str) -> None:
        self._trackers = TurnTrackers()
        self._processor = MessageProcessor(
            model,
            self._trackers,
            InMemoryLockStore(),
            TemplatedNaturalLanguageGenerator({}),
            ActionEndpoint(actions_socket),
        )

    async def warm_up(self) -> None:
        await self._processor.parse_message(UserMessage(WARM_UP))

    async def turn(self, request: web.Request) -> web.Response:
        """`{sender, text, metadata, state}` to `{messages, state}`. The gateway sends a sender one at a time."""
        call = ujson.loads(await request.read())
        sender = call["sender"]
        if sender in self._trackers.in_progress:
            raise web.HTTPConflict
        tracker = self._trackers.in_progress[sender] = tracker_from(sender, call["state"], self._processor.domain)
        try:
            message = UserMessage(call["text"], sender_id=sender, metadata=call["metadata"], input_channel="tact")
            messages = await self._processor.handle_message(message)
        finally:
            del self._trackers.in_progress[sender]
        return web.Response(body=ujson.dumps({"messages": messages, "state": state_of(tracker)}).encode())


async def serve(model: str, socket: str, actions_socket: str) -> None:
    dialogue = Dialogue(model, actions_socket)
    await dialogue.warm_up()
    gc.freeze()  # TensorFlow's imports would otherwise be walked by every full collection

    async def ready(_: web.Request) -> web.Response:
        return web.Response()

    app = web.Application()
    app.add_routes([web.post("/turn", dialogue.turn), web.get("/", ready)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.UnixSite(runner, socket).start()
    await asyncio.Event().wait()


def exit_with_parent() -> None:
    """The parent holds the other end of standard input, which closes however the parent dies."""
    with contextlib.suppress(OSError):
        os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=exit_with_parent, daemon=True).start()
    logging.basicConfig(level=logging.WARNING, format="rasa: %(message)s")
    # Left alone, structlog prints every message and slot.
    structlog.configure(
        wrapper_class=structlog.make_filtering_bound_logger(logging.CRITICAL), cache_logger_on_first_use=True
    )
    speedups.apply()
    uvloop.run(serve(*sys.argv[1:]))
