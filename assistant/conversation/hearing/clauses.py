"""Cuts a message into clauses, and finds the verb that governs each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import pairwise

from tact.assistant.conversation.hearing.cues import Cue, Token


class Verb(StrEnum):
    ADD = auto()
    REMOVE = auto()
    CHANGE = auto()
    SKIP = auto()  # "don't add milk"
    KEEP = auto()  # "don't remove the milk"
    ASK = auto()  # a question about the thing
    MENTION = auto()  # a remark on it


EDITING = (Verb.ADD, Verb.REMOVE, Verb.CHANGE)

# What each verb means, and what it means when negated.
_MEANINGS = {
    Cue.ADD: (Verb.ADD, Verb.SKIP),
    Cue.WANT: (Verb.ADD, Verb.REMOVE),
    Cue.HAVE: (Verb.REMOVE, Verb.ADD),
    Cue.REMOVE: (Verb.REMOVE, Verb.KEEP),
    Cue.OFF: (Verb.REMOVE, Verb.KEEP),
    Cue.CHANGE: (Verb.CHANGE, Verb.KEEP),
    Cue.SWAP: (Verb.CHANGE, Verb.KEEP),
    Cue.KEEP: (Verb.KEEP, Verb.REMOVE),
}
_SECOND_THOUGHTS = {Cue.CORRECTION, Cue.HESITATION, Cue.RETRACTION}
_OPENERS = {Cue.AND, Cue.OR, Cue.PAUSE, Cue.EXCEPT, Cue.INSTEAD_OF, Cue.TAKE, Cue.WHAT_ABOUT} | _SECOND_THOUGHTS
_QUESTIONS = {Cue.ENQUIRY, Cue.PRICE}


@dataclass
class Clause:
    tokens: list[Token] = field(default_factory=list)
    cues: set[Cue] = field(default_factory=set)
    verb: Verb | None = None

    @property
    def has_own_verb(self) -> bool:
        return not self.cues.isdisjoint(_MEANINGS)

    @property
    def has_object(self) -> bool:
        return Cue.THING in self.cues

    @property
    def rejects_an_amount(self) -> bool:
        """As "not two" does, which leaves the thing itself wanted."""
        return self.cues - {Cue.FILLER, Cue.PAUSE, Cue.AND, *_SECOND_THOUGHTS} == {Cue.NOT, Cue.AMOUNT}

    @property
    def stated(self) -> Cue | None:
        """In "I want to remove" and "get the eggs off", wanting only leads up to the verb that counts."""
        verbs = [token.cue for token in self.tokens if token.cue in _MEANINGS]
        return next((cue for cue in reversed(verbs) if cue not in (Cue.WANT, Cue.HAVE)), verbs[0] if verbs else None)

    @property
    def verb_comes_last(self) -> bool:
        """As in "the eggs off", and in most Chinese requests."""
        order = [token.cue for token in self.tokens if token.cue in _MEANINGS or token.cue is Cue.THING]
        return bool(order) and order[-1] is not Cue.THING and order[0] in (Cue.THING, order[-1])

    def append(self, token: Token) -> None:
        self.tokens.append(token)
        self.cues.add(token.cue)


def clauses_of(tokens: Sequence[Token]) -> list[Clause]:
    clauses = [Clause()]
    tokens = [_read_no(tokens, index) for index in range(len(tokens))]
    for index, token in enumerate(tokens):
        if clauses[-1].tokens and _opens_clause(clauses[-1], tokens, index):
            clauses.append(Clause())
        clauses[-1].append(token)
    for earlier, clause in pairwise([Clause(), *clauses]):
        clause.verb = _stated_verb(clause) or _verb_after_a_negation(earlier, clause)
    _share_verbs(clauses)
    return clauses


def _read_no(tokens: Sequence[Token], index: int) -> Token:
    """ "No eggs" negates; "no, eggs" and "no the small one" correct."""
    token = tokens[index]
    if token.cue is not Cue.NO and token.cue is not Cue.NOT:
        return token
    following = tokens[index + 1].cue if index + 1 < len(tokens) else None
    if token.cue is Cue.NO:
        return token._replace(cue=Cue.NOT if following is Cue.THING else Cue.CORRECTION)
    opens = index == 0 or tokens[index - 1].cue is Cue.PAUSE
    return token._replace(cue=Cue.CORRECTION) if opens and following is Cue.PAUSE else token


def _ends_a_negation(clause: Clause, tokens: Sequence[Token], index: int) -> bool:
    """Speech has no comma in "not ham, bacon", or in "I don't need eggs, just milk"."""
    if Cue.NOT not in clause.cues or not clause.has_object:
        is_turned = Cue.NOT in clause.cues and tokens[index].cue is Cue.INSTEAD and index + 1 < len(tokens)
        return is_turned or (clause.rejects_an_amount and bool(tokens[index].amount))
    if mention := tokens[index].mention:
        return mention.known and not clause.has_own_verb
    return tokens[index].cue is Cue.ONLY and _object_follows(tokens, index)


def _opens_clause(clause: Clause, tokens: Sequence[Token], index: int) -> bool:
    cue = tokens[index].cue
    if cue is Cue.TAKE and not clause.has_object:  # "don't take the eggs off"
        return False
    if cue in _OPENERS or (cue is Cue.ALL and Cue.EXCEPT in clause.cues) or _ends_a_negation(clause, tokens, index):
        return True
    if cue in (Cue.REMARK, Cue.PURPOSE):
        is_swap = not clause.cues.isdisjoint((Cue.SWAP, Cue.CHANGE))
        return clause.has_object and not is_swap and _object_follows(tokens, index)
    if cue is Cue.NOT:
        is_of_amounts = Cue.AMOUNT in clause.cues and any(each.amount for each in tokens[index + 1 : index + 2])
        return is_of_amounts or (clause.has_object and (Cue.NOT in clause.cues or _object_follows(tokens, index)))
    if cue in _QUESTIONS:
        return clause.has_own_verb and clause.has_object and _object_follows(tokens, index)
    if cue not in _MEANINGS or cue is Cue.OFF or not clause.has_object or clause.cues & _QUESTIONS:
        return False
    if cue in (Cue.CHANGE, Cue.SWAP):  # in 牛奶换成燕麦奶 the verb stands between its objects
        return clause.has_own_verb
    return _object_follows(tokens, index) and not _stands_before_its_amount(tokens, index)


def _stands_before_its_amount(tokens: Sequence[Token], index: int) -> bool:
    """As each verb does in 苹果来一斤香蕉来两斤, where the last name too is followed by its amount."""
    around = [token.cue for token in tokens[index - 1 : index + 2]]
    named = [token.cue for token in tokens if token.cue in (Cue.THING, Cue.AMOUNT)]
    return around[::2] == [Cue.THING, Cue.AMOUNT] and named[0] is Cue.THING and named[-1] is Cue.AMOUNT


def _object_follows(tokens: Sequence[Token], index: int) -> bool:
    for token in tokens[index + 1 :]:
        if token.cue in _OPENERS:
            return False
        if token.cue in (Cue.THING, Cue.IT, Cue.THEM, Cue.BOTH):
            return True
    return False


def _stated_verb(clause: Clause) -> Verb | None:
    if clause.cues & _QUESTIONS or Cue.HEDGE in clause.cues:
        return Verb.ASK
    if clause.cues & {Cue.EXCEPT, Cue.INSTEAD_OF}:
        return Verb.SKIP
    if (verb := clause.stated) is None:
        if Cue.NOT in clause.cues:
            return Verb.SKIP
        is_aside = Cue.REMARK in clause.cues or any(token.cue is Cue.PURPOSE for token in clause.tokens[:1])
        return Verb.MENTION if is_aside else None
    meaning, negated = _MEANINGS[verb]
    return negated if Cue.NOT in clause.cues else meaning


def _verb_after_a_negation(earlier: Clause, clause: Clause) -> Verb | None:
    """In "not eggs or milk" the negation goes on. In "I don't need eggs, just milk" it ends."""
    if Cue.OR in clause.cues and earlier.verb is Verb.SKIP:
        return Verb.SKIP
    if Cue.ONLY in clause.cues and Cue.NOT in earlier.cues and (verb := earlier.stated):
        return _MEANINGS[verb][0]
    return None


def _share_verbs(clauses: Sequence[Clause]) -> None:
    """A verb holds for the clauses after it. One that comes last also reaches back to where its sentence began."""
    governing: Verb | None = None
    waiting: list[Clause] = []
    for clause in clauses:
        if Cue.TAKE in clause.cues:
            governing, waiting = None, []
        if clause.verb is None:
            if clause.cues & {*_SECOND_THOUGHTS, Cue.INSTEAD} and governing in (Verb.SKIP, Verb.MENTION):
                governing = None
            clause.verb = governing
            waiting += [clause] if governing is None else []
            continue
        if clause.verb_comes_last or not clause.has_object:
            for earlier in waiting:
                earlier.verb = clause.verb
        # What follows "not the milk," or "if I haven't," is no longer negated, nor what follows an opening 除了.
        is_exception = Cue.EXCEPT in clause.cues and clause is not clauses[0]
        if clause.has_own_verb or is_exception or (clause.has_object and clause.verb is not Verb.SKIP):
            governing = clause.verb
        waiting = []
