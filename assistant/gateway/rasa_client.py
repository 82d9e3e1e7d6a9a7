"""The gateway's side of `rasa_runtime/server.py`."""

from pathlib import Path
from typing import Any

import aiohttp
import msgspec

from tact.assistant.gateway.messages import Message, Part

# Rasa reads `/intent{"slot": ...}` as an order. A caller may not give one, so it hears "not understood" instead.
NOT_UNDERSTOOD = "/out_of_scope"
TURN = aiohttp.ClientTimeout(total=30)
PROBE = aiohttp.ClientTimeout(total=5)


class RasaReply(msgspec.Struct):
    messages: list[Part]
    state: dict[str, Any]


class RasaClient:
    def __init__(self, socket: Path) -> None:
        connector = aiohttp.UnixConnector(str(socket), limit=0)
        self._session = aiohttp.ClientSession("http://rasa", connector=connector, raise_for_status=True)

    async def turn(self, message: Message, state: dict[str, Any]) -> RasaReply:
        call = {
            "sender": message.customer_id,
            "text": disarmed(message.text),
            "state": state,
            "metadata": {
                "turn_id": message.turn_id,
                "channel": message.channel,
                "voice": message.voice,
                "language": message.language,
            },
        }
        async with self._session.post("/turn", data=msgspec.json.encode(call), timeout=TURN) as response:
            return msgspec.json.decode(await response.read(), type=RasaReply)

    async def answers(self) -> bool:
        try:
            async with self._session.get("/", timeout=PROBE):
                return True
        except (aiohttp.ClientError, TimeoutError):
            return False

    async def aclose(self) -> None:
        await self._session.close()


def disarmed(text: str) -> str:
    return NOT_UNDERSTOOD if text.lstrip().startswith("/") else text
