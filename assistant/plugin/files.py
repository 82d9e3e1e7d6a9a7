"""The domain, rules and examples that add Tact to a bot. What the bot has already stays the bot's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any

import yaml

from tact.assistant.errors import TactError
from tact.assistant.paths import DATA
from tact.assistant.plugin.bot import Bot, examples_in, normal
from tact.assistant.plugin.routing import routes

REPLY, OFFER = "action_tact_reply", "action_tact_offer"
ASKED, MEMORY, PRODUCT = "tact_asked", "tact_memory", "tact_product"
HEADER = "# Written by `tact plugin`.\n"
VERSION = {"version": "3.1"}

# Manners, and whatever else is not shopping, are for the bot to handle, whether or not it does so yet.
LEFT_TO_THE_BOT = {"greet", "goodbye", "thank", "bot_challenge", "help", "repeat", "small_talk", "out_of_scope"}
FALLBACK = "nlu_fallback"
# An offer needs its yes and no understood, so these get examples even where the bot has some.
ANSWERS = {"affirm", "deny"}
_WORD = re.compile(r"[a-z]+|\S")  # in Chinese, each character


def write_plugin(bot: Bot, examples_per_intent: int) -> list[Path]:
    """Writes all of the files or, if any is there already, none."""
    own = [intent for question, intent in routes() if question is None]
    own = [intent for intent in own if intent not in {*bot.intents, *LEFT_TO_THE_BOT, FALLBACK}]
    files = {
        bot.folder / "domain/tact.yml": _domain(own),
        bot.folder / "data/tact/rules.yml": {"rules": _rules(own, {*own, *bot.intents, FALLBACK})},
        bot.folder / "data/tact/nlu.yml": {"nlu": _examples(bot, {*own, *ANSWERS}, examples_per_intent)},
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


def _examples(bot: Bot, intents: set[str], count: int) -> list[dict[str, str]]:
    """None that the bot has already, for any intent."""
    # Were the bot's own `deny` to gain "not now", it could take "not good" from another of the bot's intents.
    theirs = {word for text, intent in bot.examples.items() if intent not in ANSWERS for word in _WORD.findall(text)}
    found = defaultdict(list)
    for file in sorted((DATA / "nlu" / bot.language).glob("*.yml")):
        for intent, text in examples_in(yaml.load(file.read_bytes(), yaml.CSafeLoader)):
            competes = intent in bot.intents and not theirs.isdisjoint(_WORD.findall(normal(text)))
            if intent in intents and normal(text) and normal(text) not in bot.examples and not competes:
                found[intent].append(text)
    return [
        {"intent": intent, "examples": "".join(f"- {text}\n" for text in islice(_typical_first(texts), count))}
        for intent, texts in found.items()
    ]


def _typical_first(texts: list[str]) -> Iterator[str]:
    """Those made of the commonest words come first, and a word counts for half as much each time that it is used."""
    left = {text: _WORD.findall(normal(text)) for text in texts}
    weights: dict[str, float] = dict(Counter(word for words in left.values() for word in words))
    while left:
        yield (best := max(left, key=lambda text: fmean(map(weights.__getitem__, left[text]))))
        weights |= {word: weights[word] / 2 for word in left.pop(best)}


class _Dumper(yaml.SafeDumper):
    """YAML as Rasa projects write it: examples in a block, and no anchors."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)
