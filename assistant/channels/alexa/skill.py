"""The skill's endpoint, and the routes by which a shop links its customers' speakers."""

import asyncio
import re
from datetime import datetime
from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel

from tact.assistant.channels.alexa import speakers
from tact.assistant.channels.alexa.admission import admit
from tact.assistant.channels.alexa.envelope import Intent, SkillRequest, silence, speech
from tact.assistant.channels.alexa.interaction import CODE_SLOTS, LEAVING, LINK, UNLINK, slot_value, words_of
from tact.assistant.errors import NotFoundError, TactError, TooManyError
from tact.assistant.gateway.access import Id, OpenGateway, OpenShop, OwnCustomer, Trusted
from tact.assistant.gateway.messages import Message
from tact.assistant.gateway.queues import RateLimit
from tact.assistant.gateway.turns import Gateway
from tact.assistant.language.wording import say
from tact.assistant.shop import Shop

LANGUAGE = "en"  # custom skills have no Chinese locale
CODES_A_MINUTE = 5
INVITING = ("AMAZON.HelpIntent", "AMAZON.FallbackIntent")

router = APIRouter(tags=["alexa"])


class LinkCode(BaseModel):
    code: str
    expires: datetime


@router.post("/webhooks/alexa")
async def webhook(request: Request, gateway: OpenGateway) -> dict[str, Any]:
    """For Amazon alone: it takes a signature in place of a key."""
    if not gateway.shop.settings.alexa_skill_id:
        raise NotFoundError("The Alexa channel is off. TACT_ALEXA_SKILL_ID opens it.")
    envelope = await admit(gateway.shop, await request.body(), request.headers)
    try:
        return await _respond(gateway, speakers.speaker_id(envelope.context.system.user.user_id), envelope.request)
    except TactError:  # too many messages, or too long a one; Alexa reads out no error
        return speech(say("failed", LANGUAGE))


@router.post("/v1/customers/{customer_id:path}/alexa-code")
def link_code(customer_id: Id, shop: OpenShop, _: Trusted) -> LinkCode:
    """A code to show to a signed-in customer, who says "link code" and its digits. It works once, for ten minutes."""
    issued = speakers.issue_code(shop, customer_id)
    return LinkCode(code=" ".join(re.findall("....", issued.secret)), expires=issued.expires)


@router.delete("/v1/customers/{customer_id:path}/alexa-links", status_code=204)
def unlink(customer: OwnCustomer, shop: OpenShop) -> None:
    """Makes each of the customer's speakers a guest again."""
    speakers.unlink_customer(shop, customer)


async def _respond(gateway: Gateway, speaker: str, request: SkillRequest) -> dict[str, Any]:
    shop, intent = gateway.shop, request.intent
    if request.type not in ("LaunchRequest", "IntentRequest"):
        return silence()
    if intent and intent.name in LEAVING:
        return speech(say("goodbye", LANGUAGE))
    if intent and intent.name == LINK:
        return speech(say(await _link(shop, speaker, intent), LANGUAGE))
    if intent and intent.name == UNLINK:
        await asyncio.to_thread(speakers.unlink_speaker, shop, speaker)
        return speech(say("speaker_unlinked", LANGUAGE))
    return await _take_turn(gateway, speaker, request)


async def _take_turn(gateway: Gateway, speaker: str, request: SkillRequest) -> dict[str, Any]:
    shop, intent = gateway.shop, request.intent
    customer_id = await shop.db.reading(speakers.customer_of, shop, speaker)
    text = words_of(intent) if intent else "hello"
    message = Message(customer_id, text, "alexa", request.request_id, voice=True, language=LANGUAGE)
    reply = await gateway.take_turn(message)
    if reply.about["expects_answer"]:
        return speech(reply.text, reprompt=reply.lines[-1])
    is_invited = (intent is None or intent.name in INVITING) and not reply.failed
    return speech(reply.text, reprompt=say("help_voice", LANGUAGE) if is_invited else None)


async def _link(shop: Shop, speaker: str, intent: Intent) -> str:
    """The name of what to say."""
    try:
        shop.part(_guesses).spend(speaker)
    except TooManyError:
        return "speaker_must_wait"
    code = re.sub(r"\D", "", "".join(slot_value(intent, name) for name in CODE_SLOTS))
    return "speaker_linked" if await asyncio.to_thread(speakers.link, shop, speaker, code) else "speaker_not_linked"


def _guesses(_: Shop) -> RateLimit:
    return RateLimit(CODES_A_MINUTE)
