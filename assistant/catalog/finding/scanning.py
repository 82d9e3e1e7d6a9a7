"""Finds the stretches of a sentence that name something in the index, longest first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tact.assistant.catalog.indexing.grading import Fit
from tact.assistant.catalog.indexing.index import Fits, NameIndex
from tact.assistant.catalog.indexing.vocabulary import EQUIVALENTS, FILLERS, KINDS, PARTITIVE, Kind, phrases
from tact.assistant.catalog.indexing.words import Word, join_listed, starts_with, stems, word_of

LONGEST_NAME = 40  # words
MOST_NAMES = 60  # in one message; what follows them is not read
NUTRIENTS = phrases("nutrients")


class Hit(NamedTuple):
    start: int  # positions among the words
    end: int
    fits: Fits
    best: Fit


def scan(index: NameIndex, words: Sequence[Word]) -> Iterator[Hit]:
    start = found = 0
    while start < len(words) and found < MOST_NAMES:
        hit = _longest(index, words, start)
        if hit:
            yield hit
        start, found = (hit.end, found + 1) if hit else (start + 1, found)


def by_another_name(index: NameIndex, words: Sequence[Word], start: int, end: int) -> Hit | None:
    """The words from `start` to `end` with a part of them put another way: 西红柿酱 for 番茄酱, 牛奶 for milk."""
    said = stems(words[start:end])
    if len(said) > 8:
        return None
    spans = [(left, right) for left in range(len(said)) for right in range(len(said), left, -1)]
    for left, right in spans:
        for other in EQUIVALENTS.get(said[left:right], []):
            reworded = join_listed([word_of(term, 0, 0) for term in said[:left] + other + said[right:]])
            if index.reach(reworded) == len(reworded) and (hit := _hit(index, reworded, start, end)):
                return hit
    return None


def _longest(index: NameIndex, words: Sequence[Word], start: int) -> Hit | None:
    if words[start].kind <= Kind.SIZE or words[start].text not in index.terms:
        return None
    for end in range(start + index.reach(words[start : start + LONGEST_NAME]), start, -1):
        needed = _fit_needed(words, start, end)
        if needed is None:
            continue
        hit = _hit(index, [word for word in words[start:end] if word.kind != Kind.SIZE], start, end)
        if hit and hit.best >= needed:
            return hit
    return None


def _hit(index: NameIndex, said: Sequence[Word], start: int, end: int) -> Hit | None:
    fits = index.match(said)
    best = Fit(fits.fit.max(initial=0))
    return Hit(start, end, fits, best) if best else None


def _fit_needed(words: Sequence[Word], start: int, end: int) -> Fit | None:
    """The less that some words look like a name, the better they must fit one. None if no fit would do."""
    first, last = words[start], words[end - 1]
    after = words[end] if end < len(words) else None
    strongest = max(word.kind for word in words[start:end])
    cuts = [word for word in (first, after) if word and word.joined]
    if last.kind <= Kind.SIZE or len(cuts) == 2 or any(KINDS[word.listed] == Kind.GOODS for word in cuts):
        return None
    if end - start == 1:
        a_measure = first.kind == Kind.CONTAINER and starts_with(words, end, PARTITIVE)
        if cuts or a_measure:
            return None
        if first.kind in (Kind.GRAMMAR, Kind.NEUTRAL, Kind.QUALITY):
            return Fit.EXACT if first.plural else None  # greens
        if first.kind == Kind.CONTAINER or first.listed in NUTRIENTS or (first.is_han and first.kind != Kind.GOODS):
            return Fit.KIND
    if cuts or strongest < Kind.OTHER:
        return Fit.EXACT
    return _fit_beside_grammar(words, start, end) if Kind.GRAMMAR in (first.kind, last.kind) else Fit.DETAIL


def _fit_beside_grammar(words: Sequence[Word], start: int, end: int) -> Fit:
    """For words that start or end with one that could belong to the sentence instead."""
    first, last = words[start], words[end - 1]
    if last.is_han and last.listed in PARTITIVE and first.kind >= Kind.OTHER:
        return Fit.KIND  # 药箱, where the shop has 家用药箱
    if first.is_han or last.is_han or first.listed in FILLERS or last.listed in FILLERS:
        return Fit.EXACT
    if last.kind != Kind.GRAMMAR and start and words[start - 1].kind >= Kind.QUALITY and not first.text.isdigit():
        return Fit.KIND  # women's running shoes
    return Fit.DETAIL if first.kind != Kind.GRAMMAR and last.text.isdigit() else Fit.LEAD
