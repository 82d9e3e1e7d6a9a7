"""Rasa's REST channel, with keys, safe retries and honest status codes."""

import msgspec
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic_core import from_json

from tact.assistant.errors import TactError
from tact.assistant.gateway.access import REST_WEBHOOK, Id, require_speaks_for
from tact.assistant.gateway.messages import Message

router = APIRouter(tags=["conversation"])


class Metadata(BaseModel):
    """Other fields are ignored, and never reach Rasa."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    request_id: Id | None = Field(default=None, description="Send the same one again to retry safely")
    voice: bool | None = Field(default=None, description="The reply will be spoken: keep it short and speakable")
    language: str | None = Field(default=None, max_length=35, description="A tag such as zh-CN, for unclear messages")


class Incoming(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    sender: Id | None = Field(default=None, description="The customer's id. A customer's key needs none")
    message: str = Field(strict=True)
    metadata: Metadata | None = None

    @model_validator(mode="before")
    @classmethod
    def _whatever_its_label(cls, body: object) -> object:
        """Rasa reads JSON under any content type, such as that of `curl -d`. FastAPI leaves those as bytes."""
        return from_json(body) if isinstance(body, bytes) else body


@router.post(REST_WEBHOOK, responses={503: {"description": "An apology in the same shape, with `failed: true`"}})
async def webhook(incoming: Incoming, request: Request, stream: bool = False) -> Response:
    """Takes one turn. The reply is a list of messages, the last of which holds `custom.tact`."""
    key = request.state.key
    customer_id = incoming.sender or key.customer_id
    if customer_id is None:
        raise TactError("Name the customer in `sender`.")
    require_speaks_for(key, customer_id)
    metadata = incoming.metadata or Metadata()
    message = Message(customer_id, incoming.message, "rest", **metadata.model_dump(exclude_none=True))

    reply = await request.app.state.gateway.take_turn(message)

    parts = [{"recipient_id": customer_id} | part for part in reply.parts]
    status = 503 if reply.failed else 200
    if stream:  # Rasa labels its JSON Lines as an event stream, and its clients expect that
        return Response(msgspec.json.Encoder().encode_lines(parts), status, media_type="text/event-stream")
    return Response(msgspec.json.encode(parts), status, media_type="application/json")
