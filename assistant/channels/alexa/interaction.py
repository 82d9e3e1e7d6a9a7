"""The skill's interaction model, and the way back from its intents to words."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from tact.assistant.catalog import current_catalog
from tact.assistant.catalog.loading import recent_sales
from tact.assistant.channels.alexa.envelope import Intent
from tact.assistant.errors import TactError
from tact.assistant.gateway.rasa_client import NOT_UNDERSTOOD
from tact.assistant.language.speech import speakable
from tact.assistant.shop import Shop

LINK, UNLINK = "LinkSpeaker", "UnlinkSpeaker"
CODE_SLOTS = ("first", "second", "third")
LEAVING = ("AMAZON.StopIntent", "AMAZON.NavigateHomeIntent")
BUILT_IN = {
    "AMAZON.YesIntent": "yes",
    "AMAZON.NoIntent": "no",
    "AMAZON.CancelIntent": "cancel",
    "AMAZON.HelpIntent": "help",
    "AMAZON.RepeatIntent": "repeat that",
    "AMAZON.FallbackIntent": NOT_UNDERSTOOD,
}
# Amazon limits a model's size. Names are only hints to its recogniser, so a product left out can still be asked for.
MOST_NAMES, LONGEST_NAME = 10_000, 100

_LATIN_NAME = re.compile(rf"[ -\u024f]{{1,{LONGEST_NAME}}}")
_SLOT = re.compile(r"\{(\w+)\}")
_SLOT_TYPES = {"product": "PRODUCT", "words": "AMAZON.SearchQuery", "number": "AMAZON.NUMBER"}
_SLOT_TYPES |= dict.fromkeys(CODE_SLOTS, "AMAZON.FOUR_DIGIT_NUMBER")
_LINKING = {
    LINK: ["link code {first} {second} {third}", "link with code {first} {second} {third}"],
    UNLINK: ["unlink this speaker", "unlink my account"],
}


def interaction_model(shop: Shop, invocation: str) -> dict[str, Any]:
    name = " ".join(invocation.lower().split())
    if not re.fullmatch(r"[a-z][a-z .']{1,49}", name):
        raise TactError(
            "An invocation name has 2 to 50 letters, spaces, full stops and apostrophes: spell numbers out."
        )
    intents = [{"name": each, "samples": []} for each in (*LEAVING, *BUILT_IN)]
    intents += [_intent(each, samples) for each, samples in (_phrases() | _LINKING).items()]
    products = {"name": _SLOT_TYPES["product"], "values": [{"name": {"value": each}} for each in _product_names(shop)]}
    return {"interactionModel": {"languageModel": {"invocationName": name, "intents": intents, "types": [products]}}}


def words_of(intent: Intent) -> str:
    """A slot gives what was said, not the name that Amazon matched it to: "goat milk" must not become "oat milk"."""
    if intent.name not in _phrases():
        return BUILT_IN.get(intent.name, NOT_UNDERSTOOD)
    return _SLOT.sub(lambda slot: slot_value(intent, slot[1]), _phrases()[intent.name][0]).strip() or NOT_UNDERSTOOD


def slot_value(intent: Intent, name: str) -> str:
    slot = (intent.slots or {}).get(name)
    return (slot and slot.value) or ""


@cache
def _phrases() -> dict[str, list[str]]:
    """Samples by intent. An intent is named after its first, so a skill that is deployed survives a new line."""
    lines = [line.split(" | ") for line in yaml.safe_load(Path(__file__).with_name("phrases.yml").read_bytes())]
    return {"Say" + re.sub(r"\W", "", samples[0].title()): samples for samples in lines}


def _intent(name: str, samples: list[str]) -> dict[str, Any]:
    slots = [{"name": slot, "type": _SLOT_TYPES[slot]} for slot in _SLOT.findall(samples[0])]
    return {"name": name, "slots": slots, "samples": samples}


def _product_names(shop: Shop) -> list[str]:
    """Those that can be said in English, best sellers first."""
    sales = recent_sales(shop)
    products = sorted(current_catalog(shop).products, key=lambda product: -sales.get(product.id, 0))
    on_sale = (product for product in products if product.for_sale)
    spoken = (_spoken(name) for product in on_sale for name in product.names if name != product.name_zh)
    names = {name.lower(): name for name in spoken if _LATIN_NAME.fullmatch(name)}
    if not names:
        raise TactError("The shop has no product with an English name. Run `tact import` first.")
    return list(names.values())[:MOST_NAMES]


def _spoken(name: str) -> str:
    """Its words alone, with signs and units spelt out."""
    return " ".join(re.findall(r"\w+(?:['.-]\w+)*", speakable(name, "en").replace("’", "'")))
