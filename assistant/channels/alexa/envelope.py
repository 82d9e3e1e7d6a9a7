"""The parts of Alexa's requests that Tact reads, and the replies that it sends."""

from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from tact.assistant.errors import TactError

LONGEST_SPEECH = 8000


class Slot(Struct):
    value: str | None = None


class Intent(Struct):
    name: str
    slots: dict[str, Slot] | None = None


class SkillRequest(Struct, rename="camel"):
    type: str
    request_id: str
    timestamp: Annotated[datetime, Meta(tz=True)]
    intent: Intent | None = None


class Application(Struct, rename="camel"):
    application_id: str


class User(Struct, rename="camel"):
    user_id: str


class System(Struct):
    application: Application
    user: User


class Context(Struct):
    system: System = field(name="System")


class Envelope(Struct):
    context: Context
    request: SkillRequest


def read_envelope(body: bytes) -> Envelope:
    try:
        return msgspec.json.decode(body, type=Envelope)
    except (ValueError, RecursionError) as error:
        raise TactError(f"This is not an Alexa request: {error}") from error


def speech(text: str, reprompt: str | None = None) -> dict[str, Any]:
    """With a `reprompt`, the speaker keeps listening."""
    response: dict[str, Any] = {"outputSpeech": _plain(text), "shouldEndSession": reprompt is None}
    if reprompt is not None:
        response["reprompt"] = {"outputSpeech": _plain(reprompt)}
    return {"version": "1.0", "response": response}


def silence() -> dict[str, Any]:
    return {"version": "1.0", "response": {}}


def _plain(text: str) -> dict[str, str]:
    """Never SSML, so nothing in a product's name can be taken for markup."""
    return {"type": "PlainText", "text": text[:LONGEST_SPEECH]}
