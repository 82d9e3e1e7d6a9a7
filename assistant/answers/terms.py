"""The words of a text that are evidence of what it says."""

import re
from itertools import pairwise

from tact.assistant.catalog.indexing.vocabulary import stem
from tact.assistant.language.lexicon import LANGUAGES, load
from tact.assistant.language.text import HAN, fold

PREFIX = 5  # letters that stand for a word, so that "insured" meets "insurance"

_EMPTY = {word for language in LANGUAGES for word in load(language, "answers")["empty"].split()}
_EMPTY_HAN = re.compile("|".join(sorted((word for word in _EMPTY if not word.isascii()), key=len, reverse=True)))
_IGNORED = re.compile(rf"'|(?<=[{HAN}])\s+(?=[{HAN}])")  # a line break may fall within a Chinese word
_RUN = re.compile(rf"([{HAN}]+)|([^\W_{HAN}]+)")


def terms(text: str) -> list[str]:
    """Stems, and for Chinese each character and each pair of them."""
    found: list[str] = []
    for han, word in _RUN.findall(_EMPTY_HAN.sub(" ", _IGNORED.sub("", fold(text)))):
        if han:
            found += [*han, *map("".join, pairwise(han))]
        elif word not in _EMPTY:
            found.append(stem(word)[:PREFIX] if word.isalpha() else word)
    return found


def pairs(text: str) -> list[tuple[str, str]]:
    """Each word or character with the next. Here the empty words count."""
    runs = _RUN.findall(_IGNORED.sub("", fold(text)))
    return list(pairwise(unit for han, word in runs for unit in han or [word[:PREFIX]]))
