"""Where a shopper's name for something begins and ends, which may be further out than the part that the shop knows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tact.assistant.catalog.finding.scanning import Hit
from tact.assistant.catalog.indexing.grading import Fit
from tact.assistant.catalog.indexing.names import DENY_LAST
from tact.assistant.catalog.indexing.vocabulary import (
    ARTICLES,
    BASES,
    CONJUNCTIONS,
    FLAVOURS,
    FORMS,
    PARTITIVE,
    Kind,
    phrases,
)
from tact.assistant.catalog.indexing.words import Word, ends_with, starts_with, stems

BEFORE_SUBJECT, BEFORE_OBJECT, AFTER_OBJECT = map(phrases, ["before_subject", "before_object", "after_object"])
BEFORE_ONE, BEFORE_ASIDE, AFTER_ASIDE, HAVING = map(phrases, ["before_one", "before_aside", "after_aside", "having"])
BEFORE_CONTENT, AFTER_CONTENT, IN_STOCK = map(phrases, ["before_content", "after_content", "in_stock"])
DISHES, PARTS, PREDICATES = map(phrases, ["dishes", "parts", "predicates"])


@dataclass
class Stretch:
    """Words that name one thing, with the parts of them that the shop knows."""

    start: int
    end: int
    hits: list[Hit] = field(default_factory=list)

    @property
    def whole(self) -> Hit | None:
        return next((hit for hit in self.hits if (hit.start, hit.end) == (self.start, self.end)), None)


def stretches(words: Sequence[Word], hits: Sequence[Hit]) -> list[Stretch]:
    """Each name in the sentence. What is said of a name ("is the bread gluten free") is left out."""
    found: list[Stretch] = []
    remark_end = None
    for piece in _pieces(words, hits):
        adjoins = bool(found) and found[-1].end == piece.start
        if adjoins and _continues(words, found[-1], piece):
            found[-1] = Stretch(found[-1].start, piece.end, found[-1].hits + piece.hits)
        elif (adjoins and _is_remark(words, piece)) or (remark_end == piece.start and not piece.hits):
            remark_end = piece.end
        else:
            found.append(piece)
    return found


def is_aside(words: Sequence[Word], stretch: Stretch, earlier: Stretch | None) -> bool:
    """Whether it is named only as something that another thing has in it, or goes with."""
    opening = _opening(words, stretch.start)
    is_content = (
        ends_with(words, opening, BEFORE_CONTENT)
        and starts_with(words, stretch.end, AFTER_CONTENT)
        and not starts_with(words, stretch.end, IN_STOCK)
    )
    is_had = earlier is not None and stems(words[earlier.end : opening]) in HAVING
    first = words[stretch.start]
    is_its_part = earlier is not None and earlier.end == opening and first.listed in PARTS and not first.plural
    is_cued = ends_with(words, opening, BEFORE_ASIDE) or starts_with(words, stretch.end, AFTER_ASIDE)
    return is_content or is_had or is_its_part or is_cued


def _pieces(words: Sequence[Word], hits: Sequence[Hit]) -> Iterator[Stretch]:
    """The hits, and between them each word that could be a part of a name."""
    starting = {hit.start: hit for hit in hits}
    at = 0
    while at < len(words):
        hit = starting.get(at)
        if hit and not _is_measure(words, hit):
            yield Stretch(at, hit.end, [hit])
        elif words[at].kind >= Kind.QUALITY or _is_vessel(words, at):
            yield Stretch(at, at + 1)
        at = hit.end if hit else at + 1


def _is_measure(words: Sequence[Word], hit: Hit) -> bool:
    """The loaf of "a loaf bread", or the 杯 of 两杯咖啡."""
    alone = hit.end - hit.start == 1 and words[hit.start].kind == Kind.CONTAINER
    return alone and hit.end < len(words) and words[hit.end].kind >= Kind.QUALITY


def _is_vessel(words: Sequence[Word], at: int) -> bool:
    """Straight after a name, most containers are the thing itself: wine glasses, 咖啡杯."""
    word = words[at]
    follows = at > 0 and words[at - 1].kind >= Kind.OTHER and not words[at - 1].plural
    is_container = word.kind == Kind.CONTAINER and word.listed not in FORMS
    return follows and is_container and not starts_with(words, at + 1, PARTITIVE)


def _continues(words: Sequence[Word], left: Stretch, right: Stretch) -> bool:
    """Whether two neighbours are one name. Spoken lists have no commas, and "the kettle whistle" may be a question."""
    last, first = words[left.end - 1], words[right.start]
    if _is_predicate(words, right) and not _opens_a_clause(words, left.start) and _is_subject(words, left.start):
        return False
    if first.joined or first.text.isdigit() or not left.hits or left.hits[-1].end < left.end:
        return True
    if not last.plural and (first.listed in DISHES or (last.listed in FLAVOURS and first.listed in BASES)):
        return True
    is_a_part = first.listed in PARTS and not (first.plural or last.plural)
    if right.hits and not _is_vague(words, right) and not is_a_part:
        a_brand = _is_vague(words, left) and left.hits[-1].best == Fit.DETAIL
        return a_brand or (not last.plural and _names_one_thing(words, left.start, right.end))
    return _extends_a_known_name(words, left, right)


def _extends_a_known_name(words: Sequence[Word], left: Stretch, right: Stretch) -> bool:
    """Whether a word that the shop does not know makes another thing of the name before it."""
    last, first = words[left.end - 1], words[right.start]
    is_merchandise, end = first.kind in (Kind.GOODS, Kind.CONTAINER), _end_of_run(words, right.end)
    if is_merchandise and last.plural:
        return False
    if not _is_subject(words, left.start) or starts_with(words, end, AFTER_OBJECT):
        return True
    is_last = (first.is_han or end == right.end) and (end == len(words) or words[end].kind == Kind.BREAK)
    is_bare = is_last and _opens_a_clause(words, left.start)
    if first.listed in PARTS:  # "does the speaker battery last?"
        return is_bare or (_opens_a_clause(words, left.start) and not first.is_han)
    is_subject_too = any(starts_with(words, at, PREDICATES) for at in range(right.end, end + 1))
    return is_merchandise or (first.kind == Kind.OTHER and not last.plural and (is_bare or is_subject_too))


def _is_remark(words: Sequence[Word], piece: Stretch) -> bool:
    return _is_vague(words, piece) or _is_predicate(words, piece)


def _is_predicate(words: Sequence[Word], piece: Stretch) -> bool:
    """As "vegan" and "nut free" are, where no noun follows them."""
    end = _end_of_run(words, piece.start)
    said = stems(words[piece.start : end])
    return said in PREDICATES or (len(said) == 2 and said[1:] in DENY_LAST)


def _is_vague(words: Sequence[Word], piece: Stretch) -> bool:
    """In a large shop, almost any word is a part of some name."""
    no_goods = all(word.kind != Kind.GOODS for word in words[piece.start : piece.end])
    return no_goods and all(hit.best < Fit.LEAD for hit in piece.hits)


def _names_one_thing(words: Sequence[Word], start: int, end: int) -> bool:
    at = _opening(words, start)
    listing = starts_with(words, _end_of_run(words, end), CONJUNCTIONS)
    is_led_up_to = ends_with(words, at, BEFORE_ONE) or ends_with(words, at, BEFORE_SUBJECT)
    return is_led_up_to and not listing and not words[start].is_han


def _is_subject(words: Sequence[Word], start: int) -> bool:
    at = _opening(words, start)
    if _opens_a_clause(words, start) or ends_with(words, start, BEFORE_SUBJECT):
        return at < start or words[start].is_han or not ends_with(words, at, BEFORE_OBJECT)
    return ends_with(words, at, BEFORE_SUBJECT) and not ends_with(words, at, BEFORE_OBJECT)


def _opens_a_clause(words: Sequence[Word], start: int) -> bool:
    at = _opening(words, start)
    return at == 0 or words[at - 1].kind == Kind.BREAK


def _opening(words: Sequence[Word], start: int) -> int:
    """Where the name begins with its article, size and neutral adjectives."""
    while start and (words[start - 1].listed in ARTICLES or words[start - 1].kind in (Kind.SIZE, Kind.NEUTRAL)):
        start -= 1
    return start


def _end_of_run(words: Sequence[Word], at: int) -> int:
    return next((end for end in range(at, len(words)) if words[end].kind < Kind.QUALITY), len(words))
