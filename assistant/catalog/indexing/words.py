"""Cuts names and sentences into words. A Chinese character is a word, so no segmenter's cut can hide a name."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from msgspec import Struct

from tact.assistant.catalog.indexing.vocabulary import KINDS, LONGER, WRITTEN, Kind, Phrase, is_plural, phrases, stem
from tact.assistant.catalog.sizes import SIZE, Size, read_size
from tact.assistant.language.text import HAN, fold

BREAK = ","
LONGEST_CUE = 4  # words
_TITLES, _BETWEEN_TWINS = phrases("titles"), phrases("between_twins")
_LETTER = rf"[^\W_{HAN}]"
_WORD = re.compile(
    rf"(?P<size>{SIZE.pattern})|(?P<word>[{HAN}&+]|\d+(?:\.\d+)?%|\d+\.\d+|{_LETTER}+(?:'{_LETTER}+)*"
    r"|(?<=[a-z]{2})/(?=[a-z]))"
    r"|[,;:.!?()\[\]{}|\n，。、]| - "
)


class Word(Struct, gc=False):
    text: str  # its stem
    start: int
    end: int
    kind: Kind
    listed: Phrase  # the listed phrase that it is a part of, else itself
    plural: bool = False
    joined: bool = False  # to the word before, within that phrase
    size: Size | None = None

    @property
    def is_han(self) -> bool:
        return "\u3400" <= self.text <= "\u9fff"


def split(text: str) -> list[Word]:
    words = []
    for match in _WORD.finditer(fold(text)):
        if match.lastgroup == "word":
            words.append(word_of(match[0], *match.span()))
        elif match.lastgroup == "size":
            size, start = read_size(match)
            words.append(Word(match[0], start, match.end(), Kind.SIZE, (), size=size))
        elif words and words[-1].kind != Kind.BREAK and not (match[0] == "." and words[-1].listed in _TITLES):
            words.append(Word(BREAK, *match.span(), Kind.BREAK, (BREAK,)))
    return _without_twins(join_listed(words))


def _without_twins(words: list[Word]) -> list[Word]:
    for first, between, second in zip(words, words[1:], words[2:], strict=False):
        if first.text == second.text and between.listed in _BETWEEN_TWINS and not first.joined:
            first.kind = second.kind = Kind.GRAMMAR
    return words


def name_key(name: str) -> Phrase:
    """What two ways to write one name share: "Tea Lights" and "tea light"."""
    return stems([word for word in split(name) if word.kind != Kind.BREAK])


def ends_in_plural(name: str) -> bool:
    return any(word.plural for word in split(name)[-1:])


def word_of(written: str, start: int, end: int) -> Word:
    listed, kind, plural = _look_up(written)
    return Word(listed[0], start, end, kind, listed, plural)


def join_listed(words: list[Word]) -> list[Word]:
    """Marks the listed phrases (peanut butter, 多少), taking the longest at each place."""
    for at, word in enumerate(words):
        if word.joined or word.text not in LONGER:
            continue
        for listed in LONGER[word.text]:
            parts = words[at : at + len(listed)]
            if parts[-1].text == listed[-1] and stems(parts) == listed:
                for part in parts:
                    part.kind, part.listed, part.joined = KINDS[listed], listed, part is not word
                break
    return words


def stems(words: Sequence[Word]) -> Phrase:
    return tuple(word.text for word in words)


def ends_with(words: Sequence[Word], at: int, phrases: Collection[Phrase]) -> bool:
    """Whether one of the phrases comes just before position `at`."""
    before = stems(words[max(at - LONGEST_CUE, 0) : at])
    return any(before[start:] in phrases for start in range(len(before)))


def starts_with(words: Sequence[Word], at: int, phrases: Collection[Phrase]) -> bool:
    after = stems(words[at : at + LONGEST_CUE])
    return any(after[: end + 1] in phrases for end in range(len(after)))


@lru_cache(maxsize=65536)
def _look_up(written: str) -> tuple[Phrase, Kind, bool]:
    listed = (stem(written),)
    if written.replace(".", "").isdigit():
        return listed, Kind.GRAMMAR, False
    kind = WRITTEN.get(written) or KINDS.get(listed, Kind.OTHER)
    return listed, kind, is_plural(written)
