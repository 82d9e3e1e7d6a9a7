"""An inverted index over the catalogue's distinct names, which finds those that a few words could mean."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tact.assistant.catalog.indexing import names
from tact.assistant.catalog.indexing.grading import SHAPE, Roles, grade
from tact.assistant.catalog.indexing.vocabulary import FILLERS, Kind
from tact.assistant.catalog.indexing.words import Word, stems

Numbers = NDArray[np.int32]


class Naming(NamedTuple):
    """One way to call the item in some row of the catalogue."""

    name: str
    category: str | None = None
    parent_category: str | None = None


class Fits(NamedTuple):
    """The best fit comes first, and among equals the most usual kind."""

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
        self.numbered: set[str] = set()  # the terms that a model number follows: iPhone 15
        self._spelled: list[str] = []
        terms, entries, roles, shapes = array("i"), array("i"), array("H"), array("H")
        context = cache(_context)
        for entry, naming in enumerate(namings):
            words = names.name_words(naming.name)
            own, shape = names.read_name(words)
            shelved, shelf_shape = context(naming.category, naming.parent_category)
            for term, role in shelved.items():
                own[term] = own[term] | (role & ~names.DENIED) if term in own else role
            terms.extend([self.terms.setdefault(term, len(self.terms)) for term in own])
            entries.extend([entry] * len(own))
            roles.extend(own.values())
            shapes.extend(shape + shelf_shape)
            self._spelled.append(_spell(words))
            self.numbered.update([a.text for a, b in pairwise(words) if b.text.isdigit() and a.kind == Kind.OTHER])
        order, self._starts = _grouped(terms, len(self.terms))
        self._entries, self._roles = np.asarray(entries)[order], np.asarray(roles)[order]
        self._shapes = np.frombuffer(shapes, SHAPE)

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

    def spells(self, words: Sequence[Word]) -> bool:
        """Whether some name has just these words in a row."""
        spelled = _spell(words)
        return any(spelled in self._spelled[entry] for entry in self._having_all(words).tolist())

    def match(self, words: Sequence[Word]) -> Fits:
        """The entries that have all the words, and how well each fits."""
        postings = {term: self._postings(term) for term in stems(words)}
        entries = self._in_order(self._having_all(words), words)
        roles = {term: role[np.searchsorted(having, entries)] for term, (having, role) in postings.items()}
        shapes = self._shapes[entries]
        fit = grade(words, roles, shapes)
        in_lead = np.sum([role & names.LEAD > 0 for role in roles.values()], axis=0)
        order = np.lexsort((shapes["oddness"], -in_lead, -fit))
        return Fits(entries[order], fit[order])

    def rows(self, entries: Numbers) -> Numbers:
        """In the order of the entries, each once."""
        starts = self._row_starts[entries]
        counts = self._row_starts[entries + 1] - starts
        offsets = np.repeat(starts - (np.cumsum(counts) - counts), counts)
        rows = self._rows[offsets + np.arange(len(offsets))]
        return rows[np.sort(np.unique(rows, return_index=True)[1])]

    def _having_all(self, words: Sequence[Word]) -> Numbers:
        return reduce(_common, sorted((self._postings(term)[0] for term in stems(words)), key=len))

    def _postings(self, term: str) -> tuple[Numbers, Roles]:
        number = self.terms.get(term)
        span = slice(0) if number is None else slice(self._starts[number], self._starts[number + 1])
        return self._entries[span], self._roles[span]

    def _in_order(self, entries: Numbers, words: Sequence[Word]) -> Numbers:
        """Nouns may come in any order (cheddar cheese; Cheese, cheddar). Grammar and characters may not."""
        patterns = [_with_neighbours(words, at) for at, word in enumerate(words) if word.kind <= Kind.GRAMMAR]
        patterns += _unbroken(words)
        if not patterns:
            return entries
        kept = entries.tolist()
        for pattern in patterns:
            search = re.compile(pattern).search
            kept = [entry for entry in kept if search(self._spelled[entry])]
        return np.array(kept, np.int32)


def _with_neighbours(words: Sequence[Word], at: int) -> str:
    """A pattern for a grammar word in its place: between both its neighbours if it links them, else beside one."""
    word = words[at]
    if word.kind == Kind.BREAK or word.is_han or word.listed in FILLERS:
        return re.escape(_spell(words[max(at - 1, 0) : at + 2]))
    return _beside_a_neighbour(words, at)


def _unbroken(words: Sequence[Word]) -> Iterator[str]:
    """Patterns that keep the characters of a word together: 牛奶 is not in 蒙牛酸奶, though 鸡肉 is in 鸡胸肉."""
    for at, word in enumerate(words if len(words) > 1 else []):
        if word.is_han and word.joined:
            gap = "(?:. ){0,2}" if (word.text,) in names.CUTS else ""
            yield f" {words[at - 1].text} {gap}{word.text} "
        elif word.is_han and word.kind == Kind.OTHER:
            yield _beside_a_neighbour(words, at)


def _beside_a_neighbour(words: Sequence[Word], at: int) -> str:
    pairs = [words[start : start + 2] for start in (at - 1, at) if 0 <= start < len(words) - 1]
    return "|".join(re.escape(_spell(pair)) for pair in pairs)


def _context(category: str | None, parent_category: str | None) -> tuple[dict[str, int], tuple[int, int, bool]]:
    roles = names.shelf_roles(category or "")
    aisle = set(stems(names.telling(names.name_words(parent_category or ""))))
    mixed = any(role & names.SHELF_PART for role in roles.values())
    return roles | {term: roles.get(term, 0) | names.AISLE for term in aisle}, (len(roles), len(aisle), mixed)


def _spell(words: Sequence[Word]) -> str:
    return f" {' '.join(stems(words))} "


def _grouped(keys: Sequence[int], count: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The order that groups equal keys, and where each key's group starts."""
    numbers = np.asarray(keys, np.int32)
    return np.argsort(numbers, kind="stable"), np.concatenate([[0], np.bincount(numbers, minlength=count).cumsum()])


def _common(first: Numbers, second: Numbers) -> Numbers:
    few, many = sorted((first, second), key=len)
    return few[many.take(np.searchsorted(many, few), mode="clip") == few] if len(few) else few
