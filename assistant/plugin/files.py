"""The domain, rules and examples that add Tact to a bot. What the bot has already stays the bot's."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from tact.assistant.errors import TactError
from tact.assistant.plugin import ASKED, MEMORY, OFFER, PRODUCT, REPLY
from tact.assistant.plugin.bot import Bot
from tact.assistant.plugin.examples import choose_examples
from tact.assistant.plugin.routing import routes

HEADER = "# Written by `tact plugin`.\n"
VERSION = {"version": "3.1"}

# Manners, and whatever else is not shopping, are for the bot to handle, whether or not it does so yet.
LEFT_TO_THE_BOT = {"greet", "goodbye", "thank", "bot_challenge", "help", "repeat", "small_talk", "out_of_scope"}
FALLBACK = "nlu_fallback"


def write_plugin(bot: Bot, examples_per_intent: int) -> list[Path]:
    """Writes all of the files or, if any is there already, none."""
    theirs = {*bot.intents, *LEFT_TO_THE_BOT, FALLBACK}
    own = [intent for question, intent in routes() if question is None and intent not in theirs]
    files = {
        bot.folder / "domain/tact.yml": _domain(own),
        bot.folder / "data/tact/rules.yml": {"rules": _rules(own, {*own, *bot.intents, FALLBACK})},
        bot.folder / "data/tact/nlu.yml": {"nlu": choose_examples(bot, own, examples_per_intent)},
    }
    if taken := [str(path) for path in files if path.exists() or path.is_symlink()]:
        raise TactError(f"Nothing was written. To write them anew, first remove {' and '.join(taken)}.")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        text = yaml.dump(VERSION | content, Dumper=_Dumper, allow_unicode=True, sort_keys=False)
        with path.open("x", encoding="utf-8") as file:
            file.write(HEADER + text)
    return list(files)


def _domain(intents: list[str]) -> dict[str, Any]:
    by_actions = {"mappings": [{"type": "custom"}]}
    unseen = {"type": "any", "influence_conversation": False} | by_actions
    slots = {ASKED: {"type": "bool"} | by_actions, MEMORY: unseen, PRODUCT: unseen}
    return {"intents": intents, "slots": slots, "actions": [REPLY, OFFER]}


def _rules(own: list[str], known: set[str]) -> list[dict[str, Any]]:
    """An answer is Tact's only straight after Tact's question: those rules start with the action that asked."""
    answers = dict.fromkeys(intent for question, intent in routes() if question and intent in known)
    after_a_question = [
        {
            "rule": f"Tact takes the answer to the question in {action}",
            "condition": [{"slot_was_set": [{ASKED: True}]}],
            "steps": [{"action": action}, _any_of(answers), {"action": REPLY}],
        }
        for action in (REPLY, OFFER)
    ]
    return [{"rule": "Tact replies", "steps": [_any_of(own), {"action": REPLY}]}, *after_a_question]


def _any_of(intents: Iterable[str]) -> dict[str, Any]:
    return {"or": [{"intent": intent} for intent in intents]}


class _Dumper(yaml.SafeDumper):
    """YAML as Rasa projects write it: examples in a block, and no anchors."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)
