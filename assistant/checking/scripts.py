"""The file of conversations. An unknown key is an error, so that a misspelt expectation cannot pass unchecked."""

import re
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import yaml
from msgspec import Meta, Struct

from tact.assistant.errors import TactError
from tact.assistant.offers.types import Kind


class Step(Struct, forbid_unknown_fields=True):
    say: Annotated[str, Meta(pattern=r"\S")]
    voice: bool = False
    retry: bool = False
    restart: bool = False
    has: list[str] = []
    lacks: list[str] = []
    intent: str | None = None
    language: str | None = None
    asks: bool | None = None
    offer: Literal["none"] | Kind | None = None
    leads: list[str] | None = None
    shopping_list: dict[str, float] | None = msgspec.field(default=None, name="list")

    def __post_init__(self) -> None:
        for pattern in self.has + self.lacks:
            try:
                re.compile(pattern)
            except re.error as error:
                raise ValueError(f"/{pattern}/ is not a pattern: {error}") from error


class Script(Struct, forbid_unknown_fields=True):
    name: str
    turns: Annotated[list[Step], Meta(min_length=1)]
    customer: str | None = None
    offers: Literal["model", "always", "never"] = "never"


def read_scripts(file: Path) -> list[Script]:
    try:
        # Everything is read as text, so that `say: yes` stays a word and the id 0042 keeps its zeros.
        written = yaml.load(file.read_bytes(), yaml.CBaseLoader)
        return msgspec.convert(written, Annotated[list[Script], Meta(min_length=1)], strict=False)
    except OSError as error:
        raise TactError(f"Cannot read {file}: {error.strerror}") from error
    except (yaml.YAMLError, msgspec.ValidationError) as error:
        raise TactError(f"{file} is not a list of conversations: {' '.join(str(error).split())}") from error
