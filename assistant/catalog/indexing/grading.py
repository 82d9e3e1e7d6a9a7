"""How well some words fit each of the names that have them all."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from tact.assistant.catalog.indexing import names
from tact.assistant.catalog.indexing.names import (
    AISLE,
    BOUND,
    BRAND,
    CLAUSE,
    CLAUSE_HEAD,
    DENIED,
    HEAD,
    LATE_HEAD,
    LEAD,
    MEATS,
    NAME,
    SHELF,
    SHELF_HEAD,
    SHELF_PART,
)
from tact.assistant.catalog.indexing.vocabulary import COMPOUNDS, FLAVOURS, Kind
from tact.assistant.catalog.indexing.words import Word, stems

Roles = NDArray[np.uint16]

# For each entry: its name's `Shape`, the number of words in its category and in the parent, and whether it is mixed.
SHAPE = np.dtype([(field, np.uint16) for field in (*names.Shape._fields, "shelf_size", "aisle_size", "mixed")])


class Fit(IntEnum):
    """The examples are for "milk"."""

    NONE = 0
    DETAIL = 1  # no head, but a brand or a variety: "cheddar" for Cheddar cheese
    SHELF_KIND = 2  # anything in the category Fluid milk products
    SHELF = 3  # anything in the category Milk
    KIND = 4  # Oat milk
    SHELVED_KIND = 5  # Whole milk, in the category Milk
    LEAD = 6  # Milk, whole
    EXACT = 7  # Milk


def grade(words: Sequence[Word], roles: dict[str, Roles], shapes: NDArray[np.void]) -> NDArray[np.int8]:
    """`roles` holds what each of the words does in each entry."""
    told = [roles[term] for term in set(stems(names.telling(words)))] or list(roles.values())
    lead = (names.sections(words)[0] or [list(words)])[0]
    heads = names.heads(lead)
    of_all, of_any = np.bitwise_and.reduce(told), np.bitwise_or.reduce(told)
    head = np.bitwise_or.reduce([_as_head(word, roles[word.text]) for word in (*heads, lead[-1])])  # Fat, chicken
    no_goods = shapes["has_goods"] == 0

    named, on_shelf, late = of_all & NAME > 0, head & SHELF_HEAD > 0, head & LATE_HEAD > 0
    whole_lead = sum(role & LEAD > 0 for role in told) == shapes["lead_size"]
    heads_name = (head & HEAD > 0) | (late & whole_lead)
    headed = heads_name | (on_shelf & (of_any & NAME > 0) & ((head & NAME > 0) | (of_any & HEAD > 0)))
    # The category may supply a word (BREAST, in Chicken), unless it lists other things too (Dairy and eggs).
    nouns = np.bitwise_and.reduce([roles[word.text] | NAME * (word.kind < Kind.OTHER) for word in words])
    headed &= (nouns & NAME > 0) | (shapes["mixed"] == 0) | no_goods
    in_part = (head & SHELF_PART > 0) & no_goods
    shelved = (of_all & SHELF > 0) & (on_shelf | in_part)
    in_aisle = (of_all & AISLE > 0) & (shapes["aisle_size"] == len(told))
    if heads[0].kind != Kind.GOODS:
        detail = (of_any & (HEAD | BRAND) > 0) | (shapes["derived"] == 0)
    else:  # "Sunscreen - Coconut" is no coconut
        detail = late & (shapes["derived"] == 0) & (heads[0].listed not in FLAVOURS and heads[0].listed not in MEATS)
    conditions = {
        Fit.EXACT: headed & named & (shapes["size"] <= len(told)),
        Fit.LEAD: headed & heads_name & whole_lead,
        Fit.SHELVED_KIND: headed & on_shelf,
        Fit.KIND: headed,
        Fit.SHELF: (shelved & (shapes["shelf_size"] == len(told))) | in_aisle,
        Fit.SHELF_KIND: shelved | in_part,
        Fit.DETAIL: detail & named & (of_all & CLAUSE == 0),
    }
    fit = np.zeros(len(shapes), np.int8)
    for level, condition in reversed(conditions.items()):
        fit[condition] = level
    fit[(of_any & CLAUSE > 0) & (of_any & CLAUSE_HEAD == 0)] = Fit.NONE
    absent = names.denied(words)
    for term, role in roles.items():
        fit[(role & DENIED > 0) != (term in absent)] = Fit.NONE
    return fit


def _as_head(word: Word, roles: Roles) -> Roles:
    """Butter does not head peanut butter, unless that is what was said."""
    return roles if word.listed in COMPOUNDS else roles * (roles & BOUND == 0)
