"""What a Rasa project has already."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from tact.assistant.errors import TactError
from tact.assistant.language.text import language_of_tag

_ENTITY = re.compile(r"\[([^\]]*)\](?:\([^)]*\)|\{[^}]*\})")


@dataclass(frozen=True)
class Bot:
    folder: Path
    language: str
    intents: set[str]
    examples: dict[str, str]  # the intent of each, as `normal` gives it


def read_bot(folder: Path) -> Bot:
    domain_files = [*folder.glob("domain.y*ml"), *folder.glob("domain/**/*.y*ml")]
    if not domain_files:
        raise TactError(f"{folder.absolute()} is not a Rasa project: it has no domain.yml and no domain folder.")
    intents: set[str] = set()
    examples: dict[str, str] = {}
    tag = "en"
    for file in [*folder.glob("config.y*ml"), *domain_files, *folder.glob("data/**/*.y*ml")]:
        try:
            # Every value stays text: an intent may be called `yes`.
            content = yaml.load(file.read_bytes(), yaml.BaseLoader) or {}
            tag = content.get("language") or tag
            intents.update(each if isinstance(each, str) else next(iter(each)) for each in content.get("intents") or ())
            examples |= {normal(text): intent for intent, text in examples_in(content)}
        except yaml.YAMLError as error:
            raise TactError(f"{file} is not valid YAML: {' '.join(str(error).split())}") from error
        except (AttributeError, KeyError, TypeError, RecursionError) as error:
            raise TactError(f"{file} is not laid out as Rasa's files are.") from error
    if (language := language_of_tag(tag)) is None:
        raise TactError(f"The bot's language is {tag!r}, but Tact speaks English and Chinese.")
    return Bot(folder, language, intents, examples)


def examples_in(content: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each intent and text of a file of training data."""
    for block in content.get("nlu") or ():
        if "intent" in block:
            listed = block["examples"]
            lines = listed.splitlines() if isinstance(listed, str) else [each["text"] for each in listed]
            yield from ((block["intent"], line.strip().removeprefix("- ")) for line in lines if line.strip())


def normal(example: str) -> str:
    """Its words, without case, punctuation or entity marks."""
    return " ".join(re.findall(r"\w+", _ENTITY.sub(r"\1", example).casefold()))
