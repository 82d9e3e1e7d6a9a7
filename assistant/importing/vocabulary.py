"""The words that shops' files use for Tact's columns and values. They are listed in vocabulary.yml."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import yaml

from tact.assistant.importing.tables import SPECS
from tact.assistant.language.text import fold

_WORDS = yaml.load(Path(__file__).with_suffix(".yml").read_text(encoding="utf-8"), yaml.BaseLoader)


def column_name(header: str) -> str:
    """`Birth Date` and ` birth-date` are both `birth_date`."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", header).casefold()).strip("_")


def squash(header: str) -> str:
    """What headers are compared by, so that `BirthDate` is `birth_date` too, and 保費 is 保费."""
    return fold(column_name(header)).replace("_", "")


def meanings(kind: str) -> dict[str, str]:
    """Each word that a cell of this kind may hold, with the value it stands for."""
    return {word: value for value, words in _WORDS["values"][kind].items() for word in [value, *words]}


def other_headers(table: str, column: str) -> list[str]:
    """Headers that probably mean this column, the likeliest first."""
    return _WORDS["headers"].get(f"{table}.{column}") or _WORDS["headers"].get(column, [])


@cache
def currency_codes() -> list[str]:
    from babel.numbers import list_currencies

    return sorted(list_currencies())


EVERYWHERE: list[str] = _WORDS["everywhere"]
TOTALS: list[str] = _WORDS["totals"]
CURRENCY_SIGNS: dict[str, list[str]] = _WORDS["currency_signs"]
OWN_HEADERS = {squash(column) for spec in SPECS.values() for column in spec.columns}
FAMILIAR_HEADERS = OWN_HEADERS | {
    squash(header) for headers in (*_WORDS["headers"].values(), _WORDS["platforms"]) for header in headers
}
