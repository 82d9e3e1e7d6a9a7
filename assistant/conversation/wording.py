"""Everything that Tact says is a response in domain.yml, with one variation for each language."""

from functools import cache
from typing import Any

import yaml

from tact.assistant.paths import DOMAIN

PREFIX = "utter_tact_"


@cache
def _responses() -> dict[tuple[str, str], dict[str, Any]]:
    domain = yaml.load(DOMAIN.read_bytes(), yaml.CSafeLoader)
    return {
        (name.removeprefix(PREFIX), variation["metadata"]["language"]): variation
        for name, variations in domain["responses"].items()
        for variation in variations
    }


def say(name: str, language: str, /, **values: object) -> str:
    """Fills in `utter_tact_<name>`. Rasa's own interpolator would garble values that hold brackets or braces."""
    return _responses()[name, language]["text"].format_map(values)


def has_wording(name: str, language: str) -> bool:
    return (name, language) in _responses()
