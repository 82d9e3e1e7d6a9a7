"""What each word of a name does in it. The head says what the thing is: "milk chocolate" is no kind of milk."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from tact.assistant.catalog.indexing.vocabulary import (
    BASES,
    COMPOUNDS,
    CONJUNCTIONS,
    FILLERS,
    FORMS,
    PREPOSITIONS,
    Kind,
    phrases,
)
from tact.assistant.catalog.indexing.words import Word, split, stems

# The roles of a word, as bits.
NAME = 1
LEAD = 2  # before the first comma or preposition
HEAD = 4
BOUND = 8  # a head that does not stand alone: the butter of peanut butter
LATE_HEAD = 16  # a head if what comes before it is a brand: "Heinz - Ketchup"
DENIED = 32  # the peanut of "peanut-free"
CLAUSE = 64  # only after a preposition: "Shampoo for dry hair" is no dry shampoo
CLAUSE_HEAD = 128
SHELF = 256  # in the name of the product's category
SHELF_HEAD = 512
SHELF_PART = 1024  # heads one part of a mixed category: the eggs of "Dairy & eggs"
AISLE = 2048  # in the name of its parent category
BRAND = 4096  # comes before what the thing is made of: "Nutella hazelnut spread"

GROUPS, MEATS, CUTS, BY_VARIETY = map(phrases, ["groups", "meats", "cuts", "known_by_variety"])
SHAPES, IN_ANY_SHAPE = phrases("shapes"), phrases("in_any_shape", "meats", "cuts", "forms")
USUAL, ALTERNATIVES, DENY_NEXT, DENY_LAST = map(phrases, ["usual", "alternatives", "deny_next", "deny_last"])
DERIVED = (BASES - BY_VARIETY) | phrases("accessories")
_DENYING = {listed[-1] for listed in DENY_NEXT | DENY_LAST}

Part = list[Word]


class Shape(NamedTuple):
    """A name as a whole."""

    size: int  # of its telling words
    lead_size: int
    has_goods: bool
    derived: bool  # it is made from, or for, what comes before its head: quince jam is not a quince
    oddness: int  # how far it is from the usual kind: "Milk, whole" is offered before "Milk, sheep"


def name_words(name: str) -> list[Word]:
    words = [word for word in split(name) if word.kind != Kind.SIZE]
    while words and words[-1].kind == Kind.BREAK:
        words.pop()
    return words


def read_name(words: Sequence[Word]) -> tuple[dict[str, int], Shape]:
    """The role of each term, and the shape."""
    roles = dict.fromkeys(stems(words), NAME)
    main, clauses = sections(words)
    lead, *rest = main or [[]]
    if rest and stems(lead) in GROUPS:
        _mark(roles, lead, HEAD)
        lead, *rest = rest
    lead_heads, told = heads(lead), {word.text for word in telling(words)}
    _mark(roles, lead, LEAD)
    _mark(roles, lead_heads + _alternatives(lead), HEAD)
    if len(lead) > 2 and (lead[0].kind, lead[1].kind) == (Kind.OTHER, Kind.GOODS) and lead[1] not in lead_heads:
        _mark(roles, lead[:1], BRAND)
    if rest and lead:
        _mark(roles, _further_heads(lead, lead_heads[0], rest), HEAD)
        if lead_heads[0].kind == Kind.OTHER and all(word.kind != Kind.GOODS for word in lead):
            _mark(roles, next((found for found in map(heads, rest[:2]) if found[0].kind == Kind.GOODS), []), LATE_HEAD)
    for clause in clauses:
        elsewhere = {word.text for part in main for word in part}
        _mark(roles, [word for word in clause if word.text not in elsewhere], CLAUSE)
        _mark(roles, heads(clause), CLAUSE_HEAD)
    for term in denied(words):
        roles[term] |= DENIED
    return roles, Shape(
        size=len(told),
        lead_size=len(told.intersection(stems(lead))),
        has_goods=Kind.GOODS in [word.kind for word in words],
        derived=not DERIVED.isdisjoint([word.listed for word in lead_heads]),
        oddness=_oddness([lead, *rest, *clauses]),
    )


def shelf_roles(category: str) -> dict[str, int]:
    words = name_words(category)
    roles = dict.fromkeys(stems(telling(words)), SHELF)
    main, clauses = sections(words, also=CONJUNCTIONS)
    role = SHELF_HEAD if len(main + clauses) == 1 else SHELF_PART
    _mark(roles, [head for part in main + clauses for head in heads(part)[:1] if head.text in roles], role)
    for term in denied(words) & roles.keys():
        roles[term] |= DENIED
    return roles


def telling(words: Sequence[Word]) -> list[Word]:
    """The words that someone who says the whole name cannot leave out."""
    return [word for word in words if word.kind > Kind.SIZE and (word.listed not in FILLERS or word.is_han)]


def sections(words: Sequence[Word], also: frozenset[tuple[str, ...]] = frozenset()) -> tuple[list[Part], list[Part]]:
    """The parts between commas, and apart from them the clauses that prepositions open."""
    part: Part = []
    main: list[Part] = [part]
    clauses: list[Part] = []
    for word in words:
        if word.kind == Kind.BREAK or word.listed in also:
            main.append(part := [])
        elif word.listed in PREPOSITIONS:
            (clauses if main[0] else main).append(part := [])
        else:
            part.append(word)
    return [part for part in main if part], [part for part in clauses if part]


def heads(part: Sequence[Word]) -> list[Word]:
    """The last noun, and the nouns before it for as long as it is only their form: chicken breast fillets."""
    found: list[Word] = []
    for word in reversed(telling(part)):
        if _describes(word):
            continue
        if found and found[-1].listed in SHAPES and word.listed not in IN_ANY_SHAPE:
            break
        found.append(word)
        if word.listed not in FORMS:
            break
    return found or list(part[-1:])


def denied(words: Sequence[Word]) -> set[str]:
    """The terms that are named only as absent."""
    if _DENYING.isdisjoint(terms := stems(words)):
        return set()
    absent = [
        terms[max(at - 1, 0) : at] in DENY_NEXT
        or terms[max(at - 2, 0) : at] in DENY_NEXT
        or any(word.listed in DENY_LAST for word in words[at + 1 : at + 2])
        for at in range(len(words))
    ]
    present = {term for term, is_absent in zip(terms, absent, strict=True) if not is_absent}
    return {word.text for word in words if word.kind >= Kind.QUALITY} - present


def _alternatives(lead: Part) -> list[Word]:
    """The first of "Turkey or chicken" and of "Beans and peas", but not of "Macaroni and cheese"."""
    at = next((at for at, word in enumerate(lead) if word.listed in CONJUNCTIONS), None)
    if not at:
        return []
    first, others = heads(lead[:at]), lead[at + 1 :]
    is_one = len({word.listed for word in others if not _describes(word)}) == 1
    is_pair = is_one and (lead[at].listed in ALTERNATIVES or (first[0].plural and others[-1].plural))
    return first if is_pair or first[0].text in stems(others) else []


def _further_heads(lead: Part, head: Word, rest: list[Part]) -> Iterator[Word]:
    """What else a name with commas is of. After a base they are its flavours: "Cookies, butter" are not butter."""
    if head.listed in BY_VARIETY and len(lead) == 1 and all(word.kind == Kind.OTHER for word in rest[0]):
        yield rest[0][-1]  # Cheese, cheddar
    if head.listed in BASES:
        return
    if any(word.listed in MEATS for word in lead):
        yield from (word for part in rest for word in part if word.listed in CUTS)  # Beef, steaks
    if head.listed in DERIVED:
        return
    nouns = [part[-1] for part in takewhile(lambda part: part[-1].kind >= Kind.OTHER, rest)]
    if len(nouns) >= 3 and (head.listed in GROUPS or nouns[-1].listed in GROUPS):
        yield from nouns  # Citrus fruit, lemon, lime, orange
    elif head.plural:
        yield from takewhile(lambda noun: noun.plural, nouns)  # Peaches, nectarines, plums


def _oddness(parts: Sequence[Part]) -> int:
    """Later parts count for less, and so do adjectives."""
    return sum(
        (2 if word.kind >= Kind.OTHER else 1) * 3 ** max(3 - at, 0)
        for at, part in enumerate(parts)
        for word in part
        if word.listed not in USUAL and not word.text[0].isdigit()
    )


def _describes(word: Word) -> bool:
    return Kind.NEUTRAL <= word.kind <= Kind.QUALITY or word.text[0].isdigit()


def _mark(roles: dict[str, int], words: Iterable[Word], role: int) -> None:
    for word in words:
        roles[word.text] |= role | (BOUND if word.listed in COMPOUNDS else 0)
