"""What a sentence names. A name counts only if the words beside it leave its meaning alone: goat milk is not milk."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from tact.assistant.catalog.finding.insured import insurance_meant
from tact.assistant.catalog.finding.narrowing import by_adjective, by_size
from tact.assistant.catalog.finding.scanning import Hit, by_another_name, scan
from tact.assistant.catalog.finding.spelling import Speller
from tact.assistant.catalog.finding.stretches import Stretch, is_aside, stretches
from tact.assistant.catalog.indexing.grading import Fit
from tact.assistant.catalog.indexing.index import NameIndex, Numbers
from tact.assistant.catalog.indexing.vocabulary import ARTICLES, COMPOUNDS, PARTITIVE, Kind
from tact.assistant.catalog.indexing.words import Word, split
from tact.assistant.catalog.items import Insurance, Item, Product

MOST_NEAR = 20
# "Butter" means Butter even to a buyer of Garlic butter, but a few products named Soup do not hide a range of soups.
OUTNUMBERED, A_RANGE = 3, 20
_BEFORE_NAME = ARTICLES | PARTITIVE


class Mention(Struct, frozen=True):
    start: int
    end: int
    text: str
    products: tuple[Product, ...] = ()
    insurances: tuple[Insurance, ...] = ()
    wider: tuple[Product, ...] = ()  # these fit less well, but may be meant by a customer who buys one
    near: tuple[Item, ...] = ()  # what an unknown name resembles
    goods: bool = True  # false for unknown words that may name no merchandise at all
    incidental: bool = False  # the milk of "does it contain milk"

    @property
    def known(self) -> bool:
        return bool(self.products or self.insurances)

    @property
    def stray(self) -> bool:
        """Nothing says that these words name merchandise."""
        return not (self.known or self.near or self.goods)


class Finder:
    def __init__(
        self, index: NameIndex, speller: Speller, products: Sequence[Product], insurances: Sequence[Insurance]
    ) -> None:
        self._index, self._speller, self._insurances = index, speller, insurances
        self._items = np.fromiter([*products, *insurances], object)  # one word may fit thousands
        self._first_insurance = len(products)

    def find(self, text: str, strangers: bool) -> list[Mention]:
        words = self._speller.correct(split(text), text)
        mentions: list[Mention] = []
        earlier = None
        for stretch in stretches(words, list(scan(self._index, words))):
            if hit := stretch.whole or by_another_name(self._index, words, stretch.start, stretch.end):
                mention = self._known(text, words, hit, mentions[-1].end if mentions else 0)
            else:
                mention = self._unknown(text, words, stretch)
            if meant := insurance_meant(self._insurances, words, stretch):
                mention = replace(mention, insurances=meant, near=())
            if mention.known or mention.near or strangers:
                mentions.append(replace(mention, incidental=is_aside(words, stretch, earlier)))
            earlier = stretch
        return mentions

    def _known(self, text: str, words: Sequence[Word], hit: Hit, taken: int) -> Mention:
        entries, fit = hit.fits
        # A comma does not make "Bread, homemade" more a bread than "White bread" is.
        # Nor is "Ham and cheese" more a cheese than what is shelved under Cheese.
        least = {Fit.LEAD: Fit.KIND, Fit.KIND: Fit.SHELF}.get(hit.best, hit.best)
        products, insurances = self._items_of(entries[fit >= least])
        wider, _ = self._items_of(entries[(fit >= Fit.SHELF) & (fit < least) & (fit != Fit.KIND)])
        if hit.best == Fit.EXACT and len(wider) < max(OUTNUMBERED * len(products), A_RANGE):
            wider, _ = self._items_of(entries[fit == Fit.LEAD])

        start, end = words[hit.start].start, words[hit.end - 1].end
        for word in _beside(words, hit):
            if word.start < taken:
                continue
            if word.size:
                if sized := by_size(products, word.size) or by_size(wider, word.size):  # else it may be a quantity
                    products, wider, start, end = sized, (), min(start, word.start), max(end, word.end)
                    break
            elif (picked := by_adjective(products, [word])) != products:
                products, wider = picked, ()
        return Mention(start, end, text[start:end], products, insurances, wider)

    def _unknown(self, text: str, words: Sequence[Word], stretch: Stretch) -> Mention:
        said = words[stretch.start : stretch.end]
        near: list[Item] = []
        for hit in reversed(stretch.hits or list(scan(self._index, _unbound(said)))):
            near += chain(*self._items_of(hit.fits.entries[hit.fits.fit == hit.best][:MOST_NEAR]))
        start, end, goods = said[0].start, said[-1].end, any(word.kind == Kind.GOODS for word in said)
        return Mention(start, end, text[start:end], near=tuple(dict.fromkeys(near))[:MOST_NEAR], goods=goods)

    def _items_of(self, entries: Numbers) -> tuple[tuple[Product, ...], tuple[Insurance, ...]]:
        if not len(entries):
            return (), ()
        rows = self._index.rows(entries)
        is_product = rows < self._first_insurance
        return tuple(self._items[rows[is_product]].tolist()), tuple(self._items[rows[~is_product]].tolist())


def _unbound(words: Sequence[Word]) -> list[Word]:
    """The words of a compound, each by itself: coffee beans resemble coffee."""
    return [replace(word, joined=False) for word in words] if any(word.listed in COMPOUNDS for word in words) else []


def _beside(words: Sequence[Word], hit: Hit) -> list[Word]:
    """The sizes and adjectives that belong to a name: within it, before it (a big bag of rice), or just after it."""
    found = [word for word in words[hit.start : hit.end] if word.size]
    for at in range(hit.start - 1, max(hit.start - 5, -1), -1):
        word = words[at]
        if word.size or word.kind == Kind.NEUTRAL:
            found.append(word)
        elif not (word.kind == Kind.CONTAINER or word.listed in _BEFORE_NAME):
            break
    after = [word for word in words[hit.end : hit.end + 5] if word.kind != Kind.BREAK]
    if after and after[0].size and not _starts_a_name(after[1:]):
        found.append(after[0])
    return found


def _starts_a_name(words: Sequence[Word]) -> bool:
    rest = [word for word in words if word.listed not in _BEFORE_NAME and word.kind != Kind.CONTAINER]
    return bool(rest) and rest[0].kind >= Kind.QUALITY
