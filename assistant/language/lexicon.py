"""The word lists in data/language/<language>/. A language is whatever has a folder there."""

from functools import cache
from typing import Any

import yaml

from tact.assistant.paths import DATA

FOLDER = DATA / "language"
LANGUAGES = tuple(sorted(file.parent.name for file in FOLDER.glob("*/text.yml")))


@cache
def load(language: str, name: str) -> dict[str, Any]:
    """The contents of <language>/<name>.yml. Callers share the result, so they must not change it."""
    return yaml.load((FOLDER / language / f"{name}.yml").read_text(encoding="utf-8"), yaml.CSafeLoader)


def entries(listed: str) -> list[str]:
    """The items of a list that is written as text, split by commas. Unlike YAML's lists, it keeps `no` a word."""
    return [item.strip() for item in listed.split(",") if item.strip()]


def in_all_languages(name: str, key: str) -> list[str]:
    """One such list, from every language that has it: shoppers mix languages within a sentence."""
    return [item for language in LANGUAGES for item in entries(load(language, name).get(key, ""))]
