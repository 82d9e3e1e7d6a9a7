"""An inverted index over the catalogue's distinct names, which finds those that a few words could mean."""

import re
from array import array
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tact.assistant.catalog import names
from tact.assistant.catalog.names import AISLE, BOUND, HEAD, LEAD, NAME, SHELF, SHELF_HEAD, SHELF_PART
from tact.assistant.catalog.vocabulary import COMPOUNDS, FILLERS, Kind
from tact.assistant.catalog.words import Word, stems

Numbers = NDArray[np.int32]


class Naming(NamedTuple):
    """One way to call the item in some row of the catalogue."""

    name: str
    category: str | None = None
    parent_category: str | None = None


class Fit(IntEnum):
    """How well some words fit a name. The examples are for "milk"."""

    NONE = 0
    DETAIL = 1  # no head, but a brand or a variety: "cheddar" for Cheddar cheese
    SHELF_KIND = 2  # anything in the category Fluid milk products
    SHELF = 3  # anything in the category Milk
    KIND = 4  # Oat milk
    SHELVED_KIND = 5  # Whole milk, in the category Milk
    LEAD = 6  # Milk, whole
    EXACT = 7  # Milk


class Fits(NamedTuple):
    entries: Numbers
    fit: NDArray[np.int8]


class NameIndex:
    def __init__(self, namings: Iterable[tuple[Naming, int]]) -> None:
        """Takes each naming with its item's row. Items that share a naming share an entry."""
        entries: dict[Naming, int] = {}
        owners, rows = array("i"), array("i")
        for naming, row in namings:
            owners.append(entries.setdefault(naming, len(entries)))
            rows.append(row)
        order, self._row_starts = _grouped(owners, len(entries))
        self._rows = np.asarray(rows)[order]
        self._index(entries)

    def _index(self, namings: Iterable[Naming]) -> None:
        self.terms: dict[str, int] = {}
        self._spelled: list[str] = []
        terms, entries, roles, shapes = array("i"), array("i"), array("B"), array("H")
        context = cache(_context)
        for entry, naming in enumerate(namings):
            words = names.name_words(naming.name)
            own = names.name_roles(words)
            shelved, shelf_size, aisle_size, mixed = context(naming.category, naming.parent_category)
            merged = shelved | {term: role | shelved.get(term, 0) for term, role in own.items()}
            terms.extend([self.terms.setdefault(term, len(self.terms)) for term in merged])
            entries.extend([entry] * len(merged))
            roles.extend(merged.values())
            told = set(stems(names.telling(words)))
            led = sum(own[term] & LEAD > 0 for term in told)
            has_goods = any(word.kind == Kind.GOODS for word in words)
            shapes.extend((len(told), led, shelf_size, aisle_size, has_goods, names.is_derived(words), mixed))
            self._spelled.append(_spell(words))
        order, self._starts = _grouped(terms, len(self.terms))
        self._entries, self._roles = np.asarray(entries)[order], np.asarray(roles)[order]
        self._shapes = np.asarray(shapes).reshape(-1, 7).T.copy()

    def frequency(self, term: str) -> int:
        return len(self._postings(term)[0])

    def reach(self, words: Sequence[Word]) -> int:
        """How many of the words, from the first on, some one entry has."""
        entries = None
        for count, word in enumerate(words):
            if word.kind != Kind.SIZE:
                having = self._postings(word.text)[0]
                entries = having if entries is None else _common(entries, having)
                if not len(entries):
                    return count
        return len(words)

    def match(self, words: Sequence[Word]) -> Fits:
        """The entries that have all the words, and how well each fits."""
        postings = {term: self._postings(term) for term in stems(words)}
        entries, *others = sorted((having for having, _ in postings.values()), key=len)
        for having in others:
            entries = _common(entries, having)
        entries = self._in_order(entries, words)
        roles = {term: role[np.searchsorted(having, entries)] for term, (having, role) in postings.items()}
        return Fits(entries, self._grade(words, roles, entries))

    def rows(self, entries: Numbers) -> Numbers:
        starts = self._row_starts[entries]
        counts = self._row_starts[entries + 1] - starts
        offsets = np.repeat(starts - (np.cumsum(counts) - counts), counts)
        rows = np.sort(self._rows[offsets + np.arange(len(offsets))])
        return rows[np.diff(rows, prepend=-1) > 0]

    def _postings(self, term: str) -> tuple[Numbers, NDArray[np.uint8]]:
        number = self.terms.get(term)
        span = slice(0) if number is None else slice(self._starts[number], self._starts[number + 1])
        return self._entries[span], self._roles[span]

    def _in_order(self, entries: Numbers, words: Sequence[Word]) -> Numbers:
        """Nouns may come in any order (cheddar cheese; Cheese, cheddar). Grammar and characters may not."""
        patterns = [_with_neighbours(words, at) for at, word in enumerate(words) if word.kind <= Kind.GRAMMAR]
        if len(words) > 1 and all(word.is_han for word in words):
            patterns.append(".*".join(stems(words)))
        if not patterns:
            return entries
        kept = entries.tolist()
        for pattern in patterns:
            search = re.compile(pattern).search
            kept = [entry for entry in kept if search(self._spelled[entry])]
        return np.array(kept, np.int32)

    def _grade(self, words: Sequence[Word], roles: dict[str, NDArray[np.uint8]], entries: Numbers) -> NDArray[np.int8]:
        name_size, lead_size, shelf_size, aisle_size, has_goods, derived, mixed = self._shapes[:, entries]
        told = [roles[term] for term in set(stems(names.telling(words)))] or list(roles.values())
        heads = names.heads((names.parts(words) or [list(words)])[0])
        of_all, of_any = np.bitwise_and.reduce(told), np.bitwise_or.reduce(told)
        head = np.bitwise_or.reduce([_as_head(word, roles[word.text]) for word in heads])

        named, on_shelf = of_all & NAME > 0, head & SHELF_HEAD > 0
        headed = (head & HEAD > 0) | (on_shelf & (of_any & NAME > 0) & ((head & NAME > 0) | (of_any & HEAD > 0)))
        # The category may supply a word (BREAST, in Chicken), unless it lists other things too (Dairy and eggs).
        nouns = np.bitwise_and.reduce([roles[word.text] | NAME * (word.kind < Kind.OTHER) for word in words])
        headed &= (nouns & NAME > 0) | (mixed == 0) | (has_goods == 0)
        whole_lead = sum(role & LEAD > 0 for role in told) == lead_size
        shelved = (of_all & SHELF > 0) & (on_shelf | ((head & SHELF_PART > 0) & (has_goods == 0)))
        conditions = {
            Fit.EXACT: headed & named & (name_size <= len(told)),
            Fit.LEAD: headed & (head & HEAD > 0) & whole_lead,
            Fit.SHELVED_KIND: headed & on_shelf,
            Fit.KIND: headed,
            Fit.SHELF: (shelved & (shelf_size == len(told))) | ((of_all & AISLE > 0) & (aisle_size == len(told))),
            Fit.SHELF_KIND: shelved | ((head & SHELF_PART > 0) & (has_goods == 0)),
            Fit.DETAIL: (heads[0].kind != Kind.GOODS) & named & ((of_any & HEAD > 0) | (derived == 0)),
        }
        fit = np.zeros(len(entries), np.int8)
        for grade, condition in reversed(conditions.items()):
            fit[condition] = grade
        return fit


def _with_neighbours(words: Sequence[Word], at: int) -> str:
    """A pattern for a grammar word in its place: between both its neighbours if it links them, else beside one."""
    word = words[at]
    if word.kind == Kind.BREAK or word.is_han or word.listed in FILLERS:
        return re.escape(_spell(words[max(at - 1, 0) : at + 2]))
    pairs = [words[start : start + 2] for start in (at - 1, at) if 0 <= start < len(words) - 1]
    return "|".join(re.escape(_spell(pair)) for pair in pairs)


def _as_head(word: Word, roles: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Butter does not head peanut butter, unless that is what was said."""
    return roles if word.listed in COMPOUNDS else roles * (roles & BOUND == 0)


def _context(category: str | None, parent_category: str | None) -> tuple[dict[str, int], int, int, bool]:
    roles = names.shelf_roles(category or "")
    aisle = set(stems(names.telling(names.name_words(parent_category or ""))))
    mixed = any(role & SHELF_PART for role in roles.values())
    return roles | {term: roles.get(term, 0) | AISLE for term in aisle}, len(roles), len(aisle), mixed


def _spell(words: Sequence[Word]) -> str:
    return f" {' '.join(stems(words))} "


def _grouped(keys: Sequence[int], count: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The order that groups equal keys, and where each key's group starts."""
    numbers = np.asarray(keys, np.int32)
    return np.argsort(numbers, kind="stable"), np.concatenate([[0], np.bincount(numbers, minlength=count).cumsum()])


def _common(first: Numbers, second: Numbers) -> Numbers:
    few, many = sorted((first, second), key=len)
    return few[many.take(np.searchsorted(many, few), mode="clip") == few] if len(few) else few
