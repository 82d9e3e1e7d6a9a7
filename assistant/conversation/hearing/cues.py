"""A message as a row of tokens: the things that it names, amounts, and the cue words around them."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from tact.assistant.catalog import Catalog, Mention
from tact.assistant.catalog.indexing.vocabulary import WRITTEN
from tact.assistant.language.amounts import Amount, is_container, read_amount, read_number
from tact.assistant.language.phrasebook import Atom, Phrasebook, atoms_of, phrasebook_of


class Cue(StrEnum):
    """The lists in cues.yml, whose English copy explains each, and three kinds of token that are not listed."""

    ADD = auto()
    WANT = auto()
    REMOVE = auto()
    OFF = auto()
    TAKE = auto()
    CHANGE = auto()
    RAISE = auto()
    LOWER = auto()
    BY = auto()
    SWAP = auto()
    KEEP = auto()
    HAVE = auto()
    NOT = auto()
    NO = auto()
    EXCEPT = auto()
    INSTEAD_OF = auto()
    INSTEAD = auto()
    CORRECTION = auto()
    HESITATION = auto()
    RETRACTION = auto()
    MORE = auto()
    FEWER = auto()
    ALSO = auto()
    ONLY = auto()
    AND = auto()
    OR = auto()
    BUT = auto()
    PAUSE = auto()
    REMARK = auto()
    PURPOSE = auto()
    ENQUIRY = auto()
    PRICE = auto()
    WHAT_ABOUT = auto()
    LIST = auto()
    ELSEWHERE = auto()
    IT = auto()
    THIS = auto()
    THEM = auto()
    BOTH = auto()
    EACH = auto()
    ALL = auto()
    OTHER = auto()
    FIRST = auto()
    SECOND = auto()
    THIRD = auto()
    LAST = auto()
    YES = auto()
    OKAY = auto()
    HEDGE = auto()
    FILLER = auto()

    THING = auto()
    AMOUNT = auto()
    WORD = auto()


AGREEMENT = {Cue.YES, Cue.OKAY}
PRONOUNS = {Cue.IT, Cue.THIS, Cue.THEM, Cue.BOTH}
# A message with no other cues only names things.
NAMING = {Cue.THING, Cue.AMOUNT, Cue.FILLER, Cue.PAUSE, Cue.AND, Cue.OR, Cue.ALSO}
PLACES = {Cue.FIRST: 0, Cue.SECOND: 1, Cue.THIRD: 2, Cue.LAST: -1}


class Token(NamedTuple):
    cue: Cue
    start: int
    end: int
    mention: Mention | None = None
    amount: Amount = Amount()


def tokenize(text: str, catalog: Catalog) -> list[Token]:
    """Names come before numbers, since 三文鱼 is salmon, and a cue gives way to a name that is as long."""
    atoms, mentions = atoms_of(text), catalog.find(text, strangers=True)
    named = {index: mention for mention in mentions for index in _indices(atoms, mention)}
    tokens, at = [], 0
    while at < len(atoms):
        token, at = _token_at(text, atoms, named, at)
        if token.mention and not token.mention.known and token.mention not in mentions:
            token = token._replace(mention=_found_again(catalog, token.mention))
        tokens.append(token)
    return list(_in_context(list(_without_containers(text, tokens))))


def _found_again(catalog: Catalog, cut: Mention) -> Mention:
    """What a cue leaves of an unknown name may be a known one: 卫生纸, once the 快 goes to 快用完了."""
    found = next((each for each in catalog.find(cut.text) if each.text == cut.text), cut)
    return replace(found, start=cut.start, end=cut.end, incidental=cut.incidental)


def _in_context(tokens: Sequence[Token]) -> Iterator[Token]:
    """Settles the cues that take their meaning from an earlier one: "all but the eggs", "reduce it by two"."""
    by, is_of_all = Cue.FILLER, False
    for token in tokens:
        by = {Cue.RAISE: Cue.MORE, Cue.LOWER: Cue.FEWER}.get(token.cue, by)
        meanings = {
            Cue.RAISE: Cue.CHANGE,
            Cue.LOWER: Cue.CHANGE,
            Cue.BY: by,
            Cue.BUT: Cue.EXCEPT if is_of_all else Cue.AND,
        }
        is_of_all = token.cue is Cue.ALL or (is_of_all and token.cue in (Cue.FILLER, Cue.LIST, Cue.OFF, Cue.PAUSE))
        yield token._replace(cue=meanings.get(token.cue, token.cue))


def _token_at(text: str, atoms: Sequence[Atom], named: dict[int, Mention], at: int) -> tuple[Token, int]:
    start, mention = atoms[at].start, named.get(at)
    cue = _cues().match(atoms, at)
    if cue and _outranks(atoms, named, at, cue[1]):
        return Token(cue[0], start, atoms[cue[1] - 1].end), cue[1]
    if mention:
        end = at + 1
        while named.get(end) is mention and (mention.known or not _interrupts(atoms, named, end)):
            end += 1
        if not mention.known:
            mention = replace(mention, start=start, end=atoms[end - 1].end, text=text[start : atoms[end - 1].end])
        if mention.known or not _is_a_number(mention.text):
            return Token(Cue.THING, start, mention.end, mention), end
    # An amount stops short of a known name, unless the unit runs into an unknown one.
    limit = min((index for index, each in named.items() if index > at and each.known), default=len(atoms))
    if amount := read_amount(atoms[:limit], at):
        return Token(Cue.AMOUNT, start, atoms[amount[1] - 1].end, amount=amount[0]), amount[1]
    return Token(Cue.PAUSE if atoms[at].text == "," else Cue.WORD, start, atoms[at].end), at + 1


def _outranks(atoms: Sequence[Atom], named: dict[int, Mention], at: int, after: int) -> bool:
    """Whether the cue on these atoms is a cue, and not part of a name."""
    start, end = atoms[at].start, atoms[after - 1].end
    for mention in filter(None, map(named.get, range(at, after))):
        covered = start <= mention.start and mention.end <= end
        if mention.known and not (covered and end - start > mention.end - mention.start):
            return False
        if not mention.known and not covered and end - start == 1 and not atoms[at].text.islower():  # 加 in 加湿器
            return False
    return True


def _is_a_number(text: str) -> bool:
    number = read_number(atoms := atoms_of(text), 0)
    return number is not None and number[1] == len(atoms)


def _interrupts(atoms: Sequence[Atom], named: dict[int, Mention], at: int) -> bool:
    cue = _cues().match(atoms, at)
    return cue is not None and _outranks(atoms, named, at, cue[1])


def _without_containers(text: str, tokens: Sequence[Token]) -> Iterator[Token]:
    """In "two loaves of bread", loaves are the container, though "two loaves" names a product."""
    for index, token in enumerate(tokens):
        following = [each.cue for each in tokens[index + 1 : index + 3]]
        if not (token.mention and following == [Cue.FILLER, Cue.THING] and is_container(token.mention.text)):
            yield token


def _indices(atoms: Sequence[Atom], mention: Mention) -> list[int]:
    return [index for index, atom in enumerate(atoms) if atom.start < mention.end and mention.start < atom.end]


@cache
def _cues() -> Phrasebook[Cue]:
    return phrasebook_of("cues", Cue, WRITTEN)
