"""Which of Tact's training examples a bot gets: few, typical, and none that would confuse its own intents."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import islice
from statistics import fmean

import yaml

from tact.assistant.errors import TactError
from tact.assistant.paths import DATA
from tact.assistant.plugin.bot import Bot, examples_in, normal

# An offer needs its yes and no understood, so these get examples even where the bot has some.
ANSWERS = {"affirm": ("yes", "是的"), "deny": ("no", "不要")}
_WORD = re.compile(r"[a-z]+|\S")  # in Chinese, each character


def choose_examples(bot: Bot, intents: Collection[str], count: int) -> list[dict[str, str]]:
    """Rasa's `nlu` blocks for the intents and for ANSWERS, without any example that the bot has already."""
    _require_usual_answers(bot)
    # Were the bot's own `deny` to gain "not now", it could take "not good" from another of the bot's intents.
    theirs = {word for text, intent in bot.examples.items() if intent not in ANSWERS for word in _WORD.findall(text)}
    found = defaultdict(list)
    for intent, text in _tacts_examples(bot.language):
        if intent in intents or intent in ANSWERS:
            words = normal(text)
            competes = intent in bot.intents and not theirs.isdisjoint(_WORD.findall(words))
            if words and words not in bot.examples and not competes:
                found[intent].append(text)
    return [
        {"intent": intent, "examples": "".join(f"- {text}\n" for text in islice(_typical_first(texts), count))}
        for intent, texts in found.items()
    ]


def _require_usual_answers(bot: Bot) -> None:
    """Under another name, the answer to an offer would never reach Tact, and Tact's examples would take the bot's."""
    for intent, plainest in ANSWERS.items():
        for word in plainest:
            if (theirs := bot.examples.get(word, intent)) != intent:
                raise TactError(f"The bot reads {word!r} as the intent `{theirs}`. Rename that intent to `{intent}`.")


def _tacts_examples(language: str) -> Iterator[tuple[str, str]]:
    for file in sorted((DATA / "nlu" / language).glob("*.yml")):
        yield from examples_in(yaml.load(file.read_bytes(), yaml.CSafeLoader))


def _typical_first(texts: list[str]) -> Iterator[str]:
    """Those made of the commonest words come first, and a word counts for half as much each time that it is used."""
    left = {text: _WORD.findall(normal(text)) for text in texts}
    weights: dict[str, float] = dict(Counter(word for words in left.values() for word in words))
    while left:
        best = max(left, key=lambda text: fmean([weights[word] for word in left[text]]))
        yield best
        weights |= {word: weights[word] / 2 for word in left.pop(best)}
