"""What a message as a whole is getting at, where Rasa's intents draw no line: a size, a total, a condition."""

from enum import StrEnum, auto
from functools import cache

from tact.assistant.catalog import name_key
from tact.assistant.catalog.indexing.vocabulary import WRITTEN
from tact.assistant.language.lexicon import in_all_languages
from tact.assistant.language.phrasebook import Phrasebook, atoms_of, phrasebook_of


class Hint(StrEnum):
    """The lists in hints.yml, whose English copy explains each."""

    OPENS_QUESTION = auto()
    ENDS_QUESTION = auto()
    COST = auto()
    STOCK = auto()
    RANGE = auto()
    DEAL = auto()
    UNTIL = auto()
    SIZE = auto()
    CHEAPEST = auto()
    COMPARISON = auto()
    SAFETY = auto()
    TOTAL = auto()
    NO_OFFERS = auto()
    CONDITION = auto()
    NOTHING = auto()


def hints_in(text: str) -> set[Hint]:
    atoms, hints, at = atoms_of(text), set(), 0
    while at < len(atoms):
        hint, end = _hints().match(atoms, at) or (Hint.NOTHING, at + 1)
        if hint is not Hint.OPENS_QUESTION or at == 0 or not atoms[at - 1].text.isalnum():
            hints.add(hint)
        at = end
    return hints - {Hint.NOTHING}


def is_allergen(name: str) -> bool:
    return name_key(name) in map(name_key, in_all_languages("hints", "allergens"))


@cache
def _hints() -> Phrasebook[Hint]:
    return phrasebook_of("hints", Hint, WRITTEN)
