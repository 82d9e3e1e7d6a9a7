"""What a text is about, by the word lists in data/language/*/answers.yml."""

import re
from functools import cache, lru_cache
from typing import Literal

from tact.assistant.language.lexicon import LANGUAGES, entries, load
from tact.assistant.language.text import fold


def topic_of(text: str) -> str | None:
    """One of allergens, nutrition, storage, cooking, ingredients, substitutes, pairing and cover."""
    return _first("topics", text)


def is_topic(name: str) -> bool:
    return name in _patterns("topics")


def is_about(text: str, topic: str) -> bool:
    return is_topic(topic) and bool(_patterns("topics")[topic].search(fold(text)))


def sensitive_kind(text: str) -> str | None:
    """One of bereavement, claim and allergy."""
    return _first("sensitive", _patterns("harmless")["sensitive"].sub(" ", fold(text)))


def concepts(text: str) -> set[str]:
    """The things that shoppers often ask about, such as a warranty, that the text speaks of."""
    folded = fold(text)
    return {name for name, pattern in _patterns("concepts").items() if pattern.search(folded)}


def asks_for(kind: Literal["figure", "circumstance", "pack_size"], text: str) -> bool:
    return bool(_patterns("questions")[kind].search(fold(text)))


@lru_cache(maxsize=1024)
def usual_topic(label: str) -> str:
    """Tact's name for the topic that a shop gave a fact."""
    return topic_of(label.replace("_", " ")) or fold(label)


def without_topic(text: str, topic: str) -> str:
    pattern = _patterns("topics").get(topic)
    return pattern.sub(" ", fold(text)) if pattern else text


def _first(section: str, text: str) -> str | None:
    folded = fold(text)
    return next((name for name, pattern in _patterns(section).items() if pattern.search(folded)), None)


@cache
def _patterns(section: str) -> dict[str, re.Pattern[str]]:
    listed: dict[str, list[str]] = {}
    for language in LANGUAGES:
        for name, words in load(language, "answers")[section].items():
            listed.setdefault(name, []).extend(map(_pattern, entries(words)))
    return {name: re.compile("|".join(patterns)) for name, patterns in listed.items()}


def _pattern(entry: str) -> str:
    pattern = re.escape(entry)
    if entry.isascii():
        return "(?<![a-z])" + pattern.replace(r"\ \*\ ", r" (?:\w+ ){0,3}").replace(r"\*", "[a-z]*") + "(?![a-z])"
    return pattern.replace(r"\*", r"\w{0,4}")
