"""Everything that Tact says is a response in domain.yml, with one variation for each language."""

import re
from functools import cache
from string import Formatter
from typing import Any

import yaml

from tact.assistant.language.text import HAN
from tact.assistant.paths import DOMAIN

PREFIX = "utter_tact_"
_CHANGE_OF_SCRIPT = re.compile(f"[{HAN}][A-Za-z0-9$£¥€]|[A-Za-z0-9)][{HAN}]")  # a space goes between the two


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
    text = ""
    for literal, field, _, _ in Formatter().parse(_responses()[name, language]["text"]):
        for piece in (literal, str(values[field]) if field else ""):
            text += " " + piece if _CHANGE_OF_SCRIPT.fullmatch(text[-1:] + piece[:1]) else piece
    return text


def has_wording(name: str, language: str) -> bool:
    return (name, language) in _responses()
