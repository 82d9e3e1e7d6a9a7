"""What each word of a name does in it. The head says what the thing is: "milk chocolate" is no kind of milk."""

from collections.abc import Sequence

from tact.assistant.catalog.vocabulary import (
    COMPOUNDS,
    CONJUNCTIONS,
    DERIVED,
    FILLERS,
    FORMS,
    GROUPS,
    PREPOSITIONS,
    Kind,
)
from tact.assistant.catalog.words import Word, split, stems

# The roles of a word, as bits.
NAME = 1
LEAD = 2  # before the first comma or preposition
HEAD = 4
BOUND = 8  # a head that does not stand alone: the butter of peanut butter
SHELF = 16  # in the name of the product's category
SHELF_HEAD = 32
SHELF_PART = 64  # heads one part of a mixed category: the eggs of "Dairy & eggs"
AISLE = 128  # in the name of its parent category


def name_words(name: str) -> list[Word]:
    words = [word for word in split(name) if word.kind != Kind.SIZE]
    while words and words[-1].kind == Kind.BREAK:
        words.pop()
    return words


def telling(words: Sequence[Word]) -> list[Word]:
    """The words that someone who says the whole name cannot leave out."""
    return [word for word in words if word.kind > Kind.SIZE and (word.listed not in FILLERS or word.is_han)]


def name_roles(words: Sequence[Word]) -> dict[str, int]:
    roles = dict.fromkeys(stems(words), NAME)
    lead, *rest = parts(words) or [[]]
    if rest and stems(lead) in GROUPS and words[len(lead)].kind == Kind.BREAK:
        _mark_heads(roles, lead)
        lead = rest[0]
    for word in lead:
        roles[word.text] |= LEAD
    _mark_heads(roles, lead)
    return roles


def shelf_roles(category: str) -> dict[str, int]:
    words = name_words(category.replace("/", ","))
    roles = dict.fromkeys(stems(telling(words)), SHELF)
    sections = parts(words, also=CONJUNCTIONS)
    for word in (head for section in sections for head in heads(section)[:1] if head.text in roles):
        roles[word.text] |= SHELF_HEAD if len(sections) == 1 else SHELF_PART
        roles[word.text] |= BOUND * (word.listed in COMPOUNDS)
    return roles


def parts(words: Sequence[Word], also: frozenset[tuple[str, ...]] = frozenset()) -> list[list[Word]]:
    """The stretches between commas and prepositions."""
    found: list[list[Word]] = [[]]
    for word in words:
        if word.kind == Kind.BREAK or word.listed in PREPOSITIONS or word.listed in also:
            found.append([])
        else:
            found[-1].append(word)
    return [part for part in found if part]


def heads(part: Sequence[Word]) -> list[Word]:
    """The last noun, and the nouns before it for as long as it is only their form: chicken breast fillets."""
    found: list[Word] = []
    for word in reversed(telling(part)):
        describes = word.kind in (Kind.NEUTRAL, Kind.QUALITY) or word.text[0].isdigit()
        if not describes:
            found.append(word)
            if word.listed not in FORMS:
                break
    return found or list(part[-1:])


def is_derived(words: Sequence[Word]) -> bool:
    """Whether the name is of something made from what comes before its head: quince jam is not a quince."""
    return any(word.listed in DERIVED for part in parts(words)[:1] for word in heads(part))


def _mark_heads(roles: dict[str, int], part: Sequence[Word]) -> None:
    for word in heads(part):
        roles[word.text] |= HEAD | BOUND * (word.listed in COMPOUNDS)
