"""A message as a row of tokens: the things that it names, amounts, and the cue words around them."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from tact.assistant.catalog import Mention
from tact.assistant.language.amounts import Amount, read_amount
from tact.assistant.language.phrasebook import Atom, Phrasebook, atoms_of, phrasebook_of


class Cue(StrEnum):
    """The lists in cues.yml, whose English copy explains each, and three kinds of token that are not listed."""

    ADD = auto()
    WANT = auto()
    REMOVE = auto()
    OFF = auto()
    TAKE = auto()
    CHANGE = auto()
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
PLACES = {Cue.FIRST: 0, Cue.SECOND: 1, Cue.THIRD: 2, Cue.LAST: -1}


class Token(NamedTuple):
    cue: Cue
    start: int
    end: int
    mention: Mention | None = None
    amount: Amount = Amount()


def tokenize(text: str, mentions: Sequence[Mention]) -> list[Token]:
    """Names come before numbers, since 三文鱼 is salmon, and a cue gives way to a name that is as long."""
    atoms = atoms_of(text)
    named = {index: mention for mention in mentions for index in _indices(atoms, mention)}
    tokens, at = [], 0
    while at < len(atoms):
        token, at = _token_at(text, atoms, named, at)
        tokens.append(token)
    return list(_without_containers(text, tokens))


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
        if not mention.known and not covered and end - start == 1:  # 加 in 加湿器
            return False
    return True


def _interrupts(atoms: Sequence[Atom], named: dict[int, Mention], at: int) -> bool:
    cue = _cues().match(atoms, at)
    return cue is not None and _outranks(atoms, named, at, cue[1])


def _without_containers(text: str, tokens: Sequence[Token]) -> Iterator[Token]:
    """In "two loaves of bread", loaves are the container, though "two loaves" names a product."""
    for index, token in enumerate(tokens):
        following = [each.cue for each in tokens[index + 1 : index + 3]]
        if token.mention and following == [Cue.FILLER, Cue.THING]:
            as_amount = read_amount(atoms := atoms_of(f"1 {text[token.start : token.end]}"), 0)
            if as_amount and as_amount[1] == len(atoms):
                continue
        yield token


def _indices(atoms: Sequence[Atom], mention: Mention) -> list[int]:
    return [index for index, atom in enumerate(atoms) if atom.start < mention.end and mention.start < atom.end]


@cache
def _cues() -> Phrasebook[Cue]:
    return phrasebook_of("cues", Cue)
