"""Picks among candidates by what a shopper says of them: "the small one", "2 litre", 便宜的, "the oat one"."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from tact.assistant.catalog.indexing.vocabulary import Kind, phrases
from tact.assistant.catalog.indexing.words import Word, split, starts_with, stems
from tact.assistant.catalog.items import Product
from tact.assistant.catalog.sizes import Size, size_of

Products = tuple[Product, ...]

# Each word's place in the order: first, middle or last. Cheapest goes first, since "less expensive" holds "expensive".
_BY_PRICE = {phrases("cheapest"): 0.0, phrases("dearest"): 1.0}
_BY_SIZE = {phrases("smallest"): 0.0, phrases("largest"): 1.0, phrases("middle"): 0.5}
_NEGATIONS = phrases("negations")


def narrow(candidates: Sequence[Product], text: str) -> Products:
    """Those of the candidates that the text describes; all of them if it describes none."""
    products, words = tuple(candidates), _affirmed(split(text))
    named = _by_name(products, words)
    for word in words:
        named = (word.size and by_size(named, word.size)) or named
    if named == products:
        named = _by_number(products, words)
    return by_adjective(named, [word for word in words if not all(word.text in _terms(each) for each in named)])


def by_size(products: Products, size: Size) -> Products:
    return tuple(product for product in products if size.equals(size_of(product)))


def by_adjective(products: Products, words: Sequence[Word]) -> Products:
    if len(products) < 2:
        return products
    if (place := _place(words, _BY_PRICE)) is not None:
        return _at(place, [(product.price, product) for product in products if product.price is not None]) or products
    if (place := _place(words, _BY_SIZE)) is not None:
        sized = [(size, product) for product in products if (size := size_of(product))]
        if len({size.dimension == "count" for size, _ in sized}) == 1:
            return _at(place, [(size.amount, product) for size, product in sized])
    return products


def _affirmed(words: list[Word]) -> list[Word]:
    """Without the clauses that say what is not wanted: "not the big one, the small one"."""
    kept, negated = [], False
    for at, word in enumerate(words):
        if starts_with(words, at, _NEGATIONS) and not word.joined:
            negated = True
        elif not negated:
            kept.append(word)
        elif word.kind not in (Kind.GRAMMAR, Kind.CONTAINER) and not (at + 1 < len(words) and words[at + 1].joined):
            negated = False
    return kept


def _by_name(products: Products, words: Sequence[Word]) -> Products:
    said = {_term(word) for word in words if word.kind >= (Kind.QUALITY if word.is_han else Kind.NEUTRAL)}
    if not said or not products:
        return products
    shared = [len(said & _terms(product)) for product in products]
    most = max(shared)
    return tuple(product for product, count in zip(products, shared, strict=True) if count == most)


def _by_number(products: Products, words: Sequence[Word]) -> Products:
    """A number is a size only where it cannot well be a quantity: "the 500", "the box of 4"."""
    pairs = set(pairwise(stems(words)))
    if worded := tuple(each for each in products if pairs & _numbered_pairs(each.size)):
        return worded
    numbers = {float(word.text) for word in words if word.text.isdecimal() and len(word.text) < 6} - set(range(6))
    return tuple(each for each in products if (size := size_of(each)) and size.amount in numbers) or products


@lru_cache(maxsize=8192)
def _numbered_pairs(size: str | None) -> frozenset[tuple[str, str]]:
    return frozenset(pair for pair in pairwise(stems(split(size or ""))) if any(map(str.isdecimal, pair)))


def _terms(product: Product) -> frozenset[str]:
    return _terms_of(product.name, product.name_zh, product.aliases, product.size)


@lru_cache(maxsize=8192)
def _terms_of(*texts: str | None) -> frozenset[str]:
    return frozenset(_term(word) for text in texts for word in split(text or ""))


def _term(word: Word) -> str:
    """A quality counts only whole: 含盐 shares nothing with 无盐."""
    return "".join(word.listed) if word.kind == Kind.QUALITY else word.text


def _place(words: Sequence[Word], scale: dict[frozenset[tuple[str, ...]], float]) -> float | None:
    for listed, place in scale.items():
        if any(starts_with(words, at, listed) and word.kind <= Kind.OTHER for at, word in enumerate(words)):
            return place
    return None


def _at(place: float, measured: list[tuple[float, Product]]) -> Products:
    order = sorted({value for value, _ in measured})
    position = place * (len(order) - 1)
    wanted = order[math.floor(position) : math.ceil(position) + 1]
    return tuple(product for value, product in measured if value in wanted)
