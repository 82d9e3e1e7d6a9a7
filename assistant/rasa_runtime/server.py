"""Serves a trained Rasa model to the gateway, on a socket in a private folder."""

import asyncio
import contextlib
import gc
import json
from contextvars import ContextVar
from http import HTTPStatus
from typing import Any

from rasa.core.channels.channel import UserMessage
from rasa.core.lock_store import InMemoryLockStore
from rasa.core.nlg import TemplatedNaturalLanguageGenerator
from rasa.core.processor import MessageProcessor
from rasa.utils.endpoints import ClientResponseError, EndpointConfig

from . import speedups
from .lines import LONGEST_LINE, Lines
from .trackers import TurnTrackers, state_of, tracker_from

WARM_UP = "hello 你好"
HUNG_UP = (EOFError, ConnectionError)

_gateway: ContextVar[Lines] = ContextVar("gateway")


class Dropped(BaseException):
    """The gateway has given up the turn. Rasa would catch an `Exception`, log it at length and go on."""


class GatewayActions(EndpointConfig):
    """Sends an action call, without the domain, back down the connection that brought the turn."""

    def __init__(self) -> None:
        super().__init__(enable_selective_domain=True)

    async def request(self, **call: Any) -> Any:
        _gateway.get().send({"call": call["json"]})
        try:
            status, body = await _gateway.get().receive()
        except HUNG_UP:
            raise Dropped from None
        if status != HTTPStatus.OK:
            raise ClientResponseError(status, HTTPStatus(status).phrase, json.dumps(body))
        return body


class Dialogue:
    def __init__(self, model: str) -> None:
        self._trackers = TurnTrackers()
        wording = TemplatedNaturalLanguageGenerator({})
        self._processor = MessageProcessor(model, self._trackers, InMemoryLockStore(), wording, GatewayActions())

    async def warm_up(self) -> None:
        await self._processor.parse_message(UserMessage(WARM_UP))

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(Lines(reader, writer)) as lines, contextlib.suppress(Dropped, *HUNG_UP):
            _gateway.set(lines)
            while True:
                call = await lines.receive()
                lines.send(await self.turn(**call) if call else {})  # an empty call is a health check

    async def turn(self, sender: str, text: str, metadata: dict[str, Any], state: dict[str, Any]) -> dict[str, Any]:
        self._trackers.current.set(tracker := tracker_from(sender, state, self._processor.domain))
        message = UserMessage(text, sender_id=sender, metadata=metadata, input_channel="tact")
        return {"messages": await self._processor.handle_message(message), "state": state_of(tracker)}


async def serve(model: str, socket: str) -> None:
    speedups.apply()
    dialogue = Dialogue(model)
    await dialogue.warm_up()
    gc.freeze()  # TensorFlow's imports would otherwise be walked by every full collection
    server = await asyncio.start_unix_server(dialogue.serve, socket, limit=LONGEST_LINE)
    await server.serve_forever()
