"""Finds listed phrases in a text, in any language, with or without spaces between words."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from tact.assistant.language.lexicon import in_all_languages
from tact.assistant.language.text import HAN, fold

# A new line, a bullet or a line's number parts a pasted list as a comma would.
# So does a space between two Chinese clauses, which is how a transcriber writes a pause.
_SPACE = rf"(?<=[{HAN}]{{3}}) (?=[{HAN}]{{3}})"
_BREAK = rf"(?P<break>{_SPACE}|(?:^(?=1.*\n)|\n) *\d\d?[.)、](?!\d)|\n|(?<!\S)[-*•](?=\s))"
_ATOM = re.compile(rf"{_BREAK}|\d+(?:[./]\d+|,\d{{3}}|,\d\d?(?!\d))*|[{HAN}]|[^\W\d_{HAN}]+(?:'[a-z]+)?|[^\s'\"-]")
SHORTEST_SLIP = 4  # letters

T = TypeVar("T")
Kind = TypeVar("Kind", bound=StrEnum)


class Atom(NamedTuple):
    """A word, a figure, a Chinese character or a mark: folded, and without apostrophes, which typists drop."""

    text: str
    start: int
    end: int


def atoms_of(text: str) -> list[Atom]:
    matches = _ATOM.finditer(fold(text))
    return [Atom("," if found["break"] else found[0].replace("'", ""), *found.span()) for found in matches]


class Phrasebook(Generic[T]):
    def __init__(self, meanings: Mapping[str, T], real_words: Collection[str] = ()) -> None:
        """Given `real_words`, it also reads its own words with two letters swapped, unless that makes one of those."""
        self._meanings = {tuple(atom.text for atom in atoms_of(phrase)): each for phrase, each in meanings.items()}
        self._longest: dict[str, int] = {}
        for phrase in self._meanings:
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))
        words = {word for phrase in self._meanings for word in phrase}
        slips = {slip: word for word in sorted(words) if real_words for slip in _swaps(word)}
        self._meant = {slip: word for slip, word in slips.items() if slip not in words and slip not in real_words}

    def match(self, atoms: Sequence[Atom], at: int) -> tuple[T, int] | None:
        """The meaning of the longest phrase that starts at that atom, and the index of the atom after it."""
        if at < len(atoms):
            longest = self._longest.get(self._meant.get(atoms[at].text, atoms[at].text), 0)
            words = tuple(self._meant.get(atom.text, atom.text) for atom in atoms[at : at + longest])
            for length in range(len(words), 0, -1):
                if words[:length] in self._meanings:
                    return self._meanings[words[:length]], at + length
        return None


def _swaps(word: str) -> list[str]:
    places = range(1, len(word) - 1) if len(word) >= SHORTEST_SLIP else ()
    return [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in places]


def phrasebook_of(file: str, kinds: Iterable[Kind], real_words: Collection[str] = ()) -> Phrasebook[Kind]:
    """Each kind names a list in every language's copy of the file."""
    return Phrasebook({phrase: kind for kind in kinds for phrase in in_all_languages(file, kind)}, real_words)
