"""Puts slips of the finger right. Distance alone is unsafe (goat, oat), so a listed word is never taken for a slip."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby, pairwise

from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import OSA

from tact.assistant.catalog.indexing.index import NameIndex
from tact.assistant.catalog.indexing.vocabulary import DICTATED, KINDS, PARTITIVE, WRITTEN, Kind, phrases, stem
from tact.assistant.catalog.indexing.words import Word, ends_with, join_listed, starts_with, word_of
from tact.assistant.language.text import fold

SHORTEST = 3
ANY_SLIP_FROM = 6  # letters; a shorter word is too often another word with one letter changed
TWO_SLIPS_FROM = 9
LONGEST = 24
SOUNDED = 3  # characters in a row that must spell a name before one of them is taken for its homophone
BEFORE_PRODUCT = phrases("before_product")


class Speller:
    def __init__(self, index: NameIndex, names: Iterable[str]) -> None:
        self._index = index
        self._known = index.terms.keys() | {listed[0] for listed in KINDS if len(listed) == 1}
        self._by_initial = defaultdict(list)
        for spelling in sorted(set(re.findall("[a-z]{3,}", fold(" ".join({*names, *self._known, *WRITTEN}))))):
            self._by_initial[spelling[0]].append(spelling)
        self._by_sound = defaultdict(list)
        for term in index.terms:
            if word_of(term, 0, 0).is_han:
                self._by_sound[anyascii(term)].append(term)

    def correct(self, words: list[Word], text: str) -> list[Word]:
        corrected: list[Word] = []
        for at, word in enumerate(words):
            last = words[at - 1] if at and corrected[-1].start == words[at - 1].start else None
            if last and (whole := self._as_one_word(last, word)):
                corrected[-1] = word_of(whole, last.start, word.end)
            elif meant := self._misheard(words, at, text):
                corrected.append(word_of(meant, word.start, word.end))
            elif word.kind == Kind.OTHER and word.text not in self._known and word.text.isascii():
                corrected += self._respelled(word, fold(text[word.start : word.end]))
            else:
                corrected.append(word)
        self._mark_model_numbers(corrected)
        for at, word in enumerate(corrected):
            if word.is_han and word.kind == Kind.OTHER and len(word.listed) == 1:
                corrected[at] = self._homophone(corrected, at) or word
        return join_listed(corrected)

    def _homophone(self, words: list[Word], at: int) -> Word | None:
        """Typing by pinyin and dictation both slip to a character of the same sound: 三文渔."""
        typed = words[at]
        alike = [term for term in self._by_sound.get(anyascii(typed.text), ()) if term != typed.text]
        starts = range(max(at - SOUNDED + 1, 0), min(at, len(words) - SOUNDED) + 1)

        def fits(word: Word) -> bool:
            runs = ([*words[start:at], word, *words[at + 1 : start + SOUNDED]] for start in starts)
            return any(all(each.is_han for each in run) and self._index.spells(run) for run in runs)

        if not alike or fits(typed):
            return None
        return next(filter(fits, (word_of(term, typed.start, typed.end) for term in alike)), None)

    def _mark_model_numbers(self, words: list[Word]) -> None:
        """The 14 of "iPhone 14" is no quantity, and it tells the name from the shop's iPhone 15."""
        for at, (before, word) in enumerate(pairwise(words)):
            if word.text.isdigit() and before.text in self._index.numbered and not before.is_han:
                counts = any(after.kind == Kind.CONTAINER and after.plural for after in words[at + 2 : at + 3])
                word.kind = word.kind if counts else Kind.OTHER

    def _as_one_word(self, first: Word, second: Word) -> str | None:
        """Corn flakes, where the shop writes Cornflakes, 7 up for 7UP, and double A for AA."""
        if spelled := DICTATED.get(f"{first.text} {second.text}"):
            return spelled
        may_join = min(first.kind, second.kind) > Kind.GRAMMAR or first.text.isdigit()
        whole = first.text + second.text
        return whole if may_join and whole in self._index.terms and self._index.reach([first, second]) < 2 else None

    def _misheard(self, words: list[Word], at: int, text: str) -> str | None:
        """Only where nothing but a product fits: "add leaks", but not "it leaks" or "add pairs of socks"."""
        word = words[at]
        meant = DICTATED.get(fold(text[word.start : word.end]))
        if not meant or word.text in self._index.terms or stem(meant) not in self._index.terms:
            return None
        goes_on = at + 1 < len(words) and (words[at + 1].kind >= Kind.QUALITY or starts_with(words, at + 1, PARTITIVE))
        return meant if ends_with(words, at, BEFORE_PRODUCT) and not goes_on else None

    def _respelled(self, word: Word, written: str) -> list[Word]:
        if not written.isalpha() or not SHORTEST <= len(written) <= LONGEST:
            return [word]
        for cut in range(SHORTEST, len(written) - SHORTEST + 1):  # oatmilk
            halves = [word_of(written[:cut], word.start, word.end), word_of(written[cut:], word.start, word.end)]
            if min(half.kind for half in halves) > Kind.GRAMMAR and self._index.reach(halves) == 2:
                return halves
        meant = self._nearest(written) or (len(word.text) >= ANY_SLIP_FROM - 1 and self._nearest(word.text))
        return [word_of(meant, word.start, word.end) if meant else word]

    def _nearest(self, typed: str) -> str | None:
        allowed = 2 if len(typed) >= ANY_SLIP_FROM else 1
        near = process.extract(
            typed, self._by_initial.get(typed[0], []), scorer=OSA.distance, score_cutoff=allowed, limit=None
        )
        likely = [(spelling, slips) for spelling, slips, _ in near if _is_likely(typed, spelling, slips)]
        nearest = {stem(spelling): spelling for spelling, slips in likely if slips == likely[0][1]}
        goods = [term for term in nearest if KINDS.get((term,)) == Kind.GOODS] or list(nearest)
        sold = [term for term in goods if term in self._index.terms] or goods
        return nearest[sold[0]] if len(sold) == 1 else None


def _is_likely(typed: str, meant: str, slips: int) -> bool:
    """In a short word, only a swap, a doubling or a letter dropped from the middle."""
    if [letter for letter, _ in groupby(typed)] == [letter for letter, _ in groupby(meant)]:
        return True
    if slips > 1:  # another ending makes another word: marinated, marinades
        return len(typed) >= TWO_SLIPS_FROM and typed[-2:] == meant[-2:]
    if min(len(typed), len(meant)) >= ANY_SLIP_FROM:
        return True
    dropped = len(meant) > len(typed) > SHORTEST and (typed[-1] == meant[-1] or len(meant) >= ANY_SLIP_FROM)
    return sorted(typed) == sorted(meant) or dropped
