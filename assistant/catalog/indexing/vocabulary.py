"""The word lists of data/language/*/catalog.yml, in the form that matching needs."""

import re
from collections import defaultdict
from enum import IntEnum
from functools import lru_cache

from tact.assistant.language.lexicon import LANGUAGES, in_all_languages, load
from tact.assistant.language.text import HAN

Phrase = tuple[str, ...]


class Kind(IntEnum):
    """From QUALITY on, a word beside a name changes what the name means."""

    BREAK = 0
    SIZE = 1
    GRAMMAR = 2
    CONTAINER = 3
    NEUTRAL = 4
    QUALITY = 5
    OTHER = 6
    GOODS = 7


_PLURALS = tuple(in_all_languages("catalog", "plurals"))
_STEMS = [
    (re.compile(ending), stem) for language in LANGUAGES for ending, stem in load(language, "catalog").get("stems", [])
]


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """One form for the singular and plural, and for the spellings, of a folded word."""
    word = _singular(word.replace("'", ""))
    return _SPELLINGS.get(word, word)


def is_plural(word: str) -> bool:
    return word.endswith(_PLURALS) and "'" not in word and _singular(word) != word and word not in WRITTEN


def _singular(word: str) -> str:
    return next((ending.sub(base, word) for ending, base in _STEMS if ending.search(word)), word)


_SPELLINGS = {
    _singular(variant): _singular(usual)
    for language in LANGUAGES
    for variant, usual in load(language, "catalog").get("spellings", {}).items()
}


def phrase(text: str) -> Phrase:
    return tuple(map(stem, re.findall(f"[{HAN}]|[^\\s{HAN}]+", text)))


def phrases(*keys: str) -> frozenset[Phrase]:
    return frozenset(phrase(entry) for key in keys for entry in in_all_languages("catalog", key))


def _equivalents() -> dict[Phrase, list[Phrase]]:
    groups = [[phrase(name) for name in entry.split("=")] for entry in in_all_languages("catalog", "same")]
    direct: dict[Phrase, list[Phrase]] = defaultdict(list)
    for group in groups:
        for name in group:
            direct[name] += group
    return {
        name: [other for other in dict.fromkeys(second for first in near for second in direct[first]) if other != name]
        for name, near in direct.items()
    }


FLAVOURS, COMPOUNDS = phrases("flavours"), phrases("compounds")
BASES, FORMS = phrases("bases", "dishes"), phrases("forms", "shapes")
PREPOSITIONS, CONJUNCTIONS, ARTICLES = map(phrases, ["prepositions", "conjunctions", "articles"])
PARTITIVE = phrases("partitive")
FILLERS = phrases("fillers") | PARTITIVE | PREPOSITIONS | CONJUNCTIONS | ARTICLES
INSURANCE = phrases("insurance")
INSURED = [frozenset(map(phrase, entry.split("="))) for entry in in_all_languages("catalog", "insured")]
EQUIVALENTS = _equivalents()
DICTATED = dict(entry.split("=") for entry in in_all_languages("catalog", "dictated"))

# Later lists win. A listed word is looked up as it is written before its stem is: "dates" is no plural of "date".
_LISTS = {
    Kind.GOODS: ["forms", "shapes", "goods", "flavours", "bases", "dishes", "compounds", "linking"],
    Kind.QUALITY: ["qualities"],
    Kind.NEUTRAL: ["neutral"],
    Kind.CONTAINER: ["containers"],
    Kind.GRAMMAR: ["grammar"],
}
WRITTEN = {entry: kind for kind, keys in _LISTS.items() for key in keys for entry in in_all_languages("catalog", key)}
KINDS: dict[Phrase, Kind] = {
    **{name: Kind.GOODS for name in EQUIVALENTS if not name[0].isascii()},
    **dict.fromkeys(INSURANCE.union(*INSURED, phrases("parts")), Kind.OTHER),
    **{phrase(entry): kind for entry, kind in WRITTEN.items()},
}
LONGER: dict[str, list[Phrase]] = {}  # for a word, the listed phrases that start with it, longest first
for _listed in sorted((name for name in KINDS if len(name) > 1), key=len, reverse=True):
    LONGER.setdefault(_listed[0], []).append(_listed)
