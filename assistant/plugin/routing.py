"""Tact's rules and forms, flattened into a table.

Inside another bot, a form or an open question of Tact's would stay active while that bot's own skills talk, and take
a "yes" that was meant for them. So there one action stands for all, and looks up here what Rasa would have chosen.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import yaml

from tact.assistant.paths import DATA, DOMAIN

# By the open question (None, or its kind, or the form that collects it) and the intent.
Routes = dict[tuple[str | None, str], str]


@cache
def routes() -> Routes:
    slots = yaml.load(DOMAIN.read_bytes(), yaml.CSafeLoader)["slots"]
    table: Routes = {}
    for rule in yaml.load((DATA / "rules.yml").read_bytes(), yaml.CSafeLoader)["rules"]:
        condition, steps = rule.get("condition", []), rule["steps"]
        form = next((each["active_loop"] for each in condition if "active_loop" in each), None)
        question = _slots_set(condition).get("tact_question", form)
        intents = _filling(slots, form, _slots_set(steps)) if form else _intents(steps)
        table |= {(question, intent): steps[-1]["action"] for intent in intents}
    return table


def _intents(steps: list[dict[str, Any]]) -> Iterator[str]:
    choices = (choice for step in steps for choice in step.get("or", [step]))
    return (choice["intent"] for choice in choices if "intent" in choice)


def _slots_set(steps: list[dict[str, Any]]) -> dict[str, Any]:
    return {name: value for step in steps for slot in step.get("slot_was_set", ()) for name, value in slot.items()}


def _filling(slots: dict[str, Any], form: str, wanted: dict[str, Any]) -> Iterator[str]:
    """The intents that complete the form with the wanted values."""
    for name, slot in slots.items():
        for mapping in slot["mappings"]:
            if {"active_loop": form} in mapping.get("conditions", ()) and mapping.get("value") == wanted.get(name):
                yield from [mapping["intent"]] if isinstance(mapping["intent"], str) else mapping["intent"]
