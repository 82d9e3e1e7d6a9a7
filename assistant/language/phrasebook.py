"""Finds listed phrases in a text, in any language, with or without spaces between words."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from tact.assistant.language.lexicon import in_all_languages
from tact.assistant.language.text import HAN, fold

_ATOM = re.compile(rf"\d+(?:[./]\d+|,\d{{3}})*|[{HAN}]|[^\W\d_{HAN}]+(?:'[a-z]+)?|[^\s'\"-]")

T = TypeVar("T")
Kind = TypeVar("Kind", bound=StrEnum)


class Atom(NamedTuple):
    """A word, a figure, a Chinese character or a mark: folded, and without apostrophes, which typists drop."""

    text: str
    start: int
    end: int


def atoms_of(text: str) -> list[Atom]:
    return [Atom(found[0].replace("'", ""), *found.span()) for found in _ATOM.finditer(fold(text))]


class Phrasebook(Generic[T]):
    def __init__(self, meanings: Mapping[str, T]) -> None:
        self._meanings = {tuple(atom.text for atom in atoms_of(phrase)): each for phrase, each in meanings.items()}
        self._longest: dict[str, int] = {}
        for phrase in self._meanings:
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def match(self, atoms: Sequence[Atom], at: int) -> tuple[T, int] | None:
        """The meaning of the longest phrase that starts at that atom, and the index of the atom after it."""
        if at < len(atoms):
            words = tuple(atom.text for atom in atoms[at : at + self._longest.get(atoms[at].text, 0)])
            for length in range(len(words), 0, -1):
                if words[:length] in self._meanings:
                    return self._meanings[words[:length]], at + length
        return None


def phrasebook_of(file: str, kinds: Iterable[Kind]) -> Phrasebook[Kind]:
    """Each kind names a list in every language's copy of the file."""
    return Phrasebook({phrase: kind for kind in kinds for phrase in in_all_languages(file, kind)})
