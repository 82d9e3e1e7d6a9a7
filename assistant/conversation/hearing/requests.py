"""What a message asks to have done to the list, with the speaker's own corrections applied."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from tact.assistant.catalog import Mention
from tact.assistant.conversation.hearing.clauses import EDITING, Clause, Verb, clauses_of
from tact.assistant.conversation.hearing.cues import PLACES, PRONOUNS, Cue, Token
from tact.assistant.language.amounts import Amount, is_container

_POINTERS = PRONOUNS | {Cue.OTHER, *PLACES}
_BEFORE_A_NAME = {Cue.ADD, Cue.WANT, Cue.AMOUNT, Cue.AND, Cue.PAUSE, Cue.FILLER}
_BARE_DIGITS = [Amount(count) for count in range(4, 10)]  # 俩 and 仨 hold a measure word


@dataclass
class Request:
    """One thing, and what to do with it. Without a mention it is about something named in an earlier turn."""

    verb: Verb | None
    mention: Mention | None = None
    amount: Amount = field(default_factory=Amount)
    words: str = ""  # all that was said of it, which may tell one size from another
    cues: set[Cue] = field(default_factory=set)
    corrects: bool = False  # it takes the place of what was asked for last
    replaces: "Request | None" = None

    @property
    def is_an_order(self) -> bool:
        """With a verb that can only mean the list, unlike "want"."""
        return self.verb in EDITING and not self.cues.isdisjoint((Cue.ADD, Cue.REMOVE, Cue.OFF, Cue.SWAP))


def read_requests(text: str, tokens: Sequence[Token]) -> list[Request]:
    requests: list[Request] = []
    doubts: set[Cue] = set()
    for clause in clauses_of(tokens):
        if clause.cues & {Cue.AND, Cue.OR}:
            doubts.clear()
        if Cue.RETRACTION in clause.cues and requests:
            retracted = requests.pop()
            clause.verb = clause.verb or retracted.verb
        doubts |= clause.cues & {Cue.CORRECTION, Cue.HESITATION}
        if clause.rejects_an_amount and requests and requests[-1].verb is Verb.ADD:
            requests[-1].verb = Verb.CHANGE  # "I need three, not one" states a total
        found = [] if clause.rejects_an_amount else _requests_in(text, clause)
        if not found:
            continue
        is_further = bool(clause.cues & {Cue.ALSO, Cue.MORE})
        is_doubted = Cue.CORRECTION in doubts or (bool(doubts) and not clause.has_own_verb)
        if is_doubted and requests and len(found) == 2 and _is_said_again(requests[-1], found[0]):
            del found[0]  # in 香蕉哦不是香蕉是红薯 the first name is the one that is taken back
        found[0].corrects = Cue.INSTEAD in clause.cues or (is_doubted and not is_further)
        doubts.clear()
        if not requests or not _amend(requests, found[0], clause):
            requests.append(found[0])
        requests += found[1:]
    shared = next((request.amount for request in requests if Cue.EACH in request.cues), Amount())
    for request in requests:
        request.amount = request.amount or shared
    return requests


def _is_said_again(last: Request, later: Request) -> bool:
    return bool(last.mention and later.mention and last.mention.text == later.mention.text and not later.amount)


def _requests_in(text: str, clause: Clause) -> list[Request]:
    tokens = _without_stray_words(text, clause.tokens)
    tokens = _with_whole_notes(text, tokens) if clause.verb is Verb.ADD else tokens
    named = [token for token in tokens if token.cue in (Cue.THING, Cue.AMOUNT)]
    if not named and not clause.has_own_verb and not clause.cues & (_POINTERS | {Cue.WORD}):
        return []
    groups = _grouped(tokens, named)
    requests = [_request(text, clause, group) for group in groups]
    if clause.verb is Verb.CHANGE and len(requests) == 2:
        old, new = requests
        new.replaces = old
        return [new]
    return requests


def _grouped(tokens: Sequence[Token], named: Sequence[Token]) -> list[list[Token]]:
    """One group for each thing. Amounts stand before their things, unless the clause is like 苹果三斤香蕉两斤."""
    amounts_follow = len(named) > 1 and named[0].cue is Cue.THING and named[-1].cue is Cue.AMOUNT
    left = sum(token.cue is Cue.THING for token in named)
    groups: list[list[Token]] = [[]]
    for token in tokens:
        has_thing = any(each.cue is Cue.THING for each in groups[-1])
        if has_thing and left and (token.cue is Cue.THING or not amounts_follow):
            groups.append([])
        groups[-1].append(token)
        left -= token.cue is Cue.THING
    return groups


def _request(text: str, clause: Clause, tokens: Sequence[Token]) -> Request:
    request = Request(clause.verb, words=text[tokens[0].start : tokens[-1].end], cues=clause.cues)
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        request.mention = token.mention or request.mention
        if not _is_pronoun(before, token, after):
            request.amount |= token.amount
    return request


def _is_pronoun(before: Token | None, token: Token, after: Token | None) -> bool:
    """The "one" of "the small one", and an "a" that stands before no name."""
    if token.amount.vague and not token.amount.packs:
        return after is None or after.cue not in (Cue.THING, Cue.WORD, Cue.AMOUNT)
    describes = before is not None and before.cue in (Cue.WORD, Cue.THING, Cue.AMOUNT) and before.end < token.start
    return describes and token.amount == Amount(count=1) and (after is None or after.cue is not Cue.THING)


def _without_stray_words(text: str, tokens: Sequence[Token]) -> list[Token]:
    """Unknown words in one breath are one name ("cream of tartar"). Beside a known name they are no second thing."""
    kept: list[Token] = []
    last = -1
    for token in tokens:
        between = {each.cue for each in kept[last + 1 :]}
        earlier = kept[last].mention if last >= 0 and between <= {Cue.FILLER, Cue.WORD, Cue.LIST, Cue.ALSO} else None
        if token.mention and earlier:
            if not (earlier.known or token.mention.known) and len(kept) - last <= 2 and Cue.LIST not in between:
                joined = replace(token.mention, start=earlier.start, text=text[earlier.start : token.end], near=())
                kept[last:] = [token._replace(start=earlier.start, mention=joined)]
                continue
            if token.mention.stray:
                token = Token(Cue.WORD, token.start, token.end)
            elif earlier.stray:
                kept[last] = Token(Cue.WORD, earlier.start, earlier.end)
        kept.append(token)
        last = len(kept) - 1 if token.mention else last
    return kept


def _with_whole_notes(text: str, tokens: Sequence[Token]) -> list[Token]:
    """In an order, what the catalogue takes for grammar can be part of a name: "freezer bags", 老干妈, 五香粉."""
    kept = list(tokens)
    for at in reversed(range(len(kept))):
        if (mention := kept[at].mention) is None or mention.known:
            continue
        first = at - _opens_a_note(text, kept[:at], kept[at])
        last = at + _ends_a_note(text, kept[at], kept[at + 1 :])
        start, end = kept[first].start, kept[last].end
        whole = Token(Cue.THING, start, end, replace(mention, start=start, end=end, text=text[start:end]))
        kept[first : last + 1] = [Token(Cue.FILLER, start, end)] * (last + 1 - first)
        kept[at] = whole
    return kept


def _opens_a_note(text: str, before: Sequence[Token], name: Token) -> bool:
    if len(before) < 2 or before[-2].cue not in _BEFORE_A_NAME:
        return False
    word = before[-1]
    if word.end < name.start:
        return word.cue is Cue.WORD
    # Where there are no spaces, a number in words needs its measure word.
    return word.amount in _BARE_DIGITS and text[word.start : word.end].isalpha()


def _ends_a_note(text: str, name: Token, after: Sequence[Token]) -> bool:
    if not after or after[0].cue is not Cue.WORD or any(each.cue in (Cue.WORD, Cue.THING) for each in after[1:2]):
        return False
    word = text[after[0].start : after[0].end]
    return is_container(word) or (name.end == after[0].start and word.isalpha())


def _amend(requests: list[Request], later: Request, clause: Clause) -> bool:
    """Works `later` into the request before it, if it speaks of that one. Returns whether it did."""
    last = requests[-1]
    if later.mention is None and _is_mere_talk(last, later):
        requests[-1] = later
    elif later.mention is None:
        _amend_details(last, later, clause)
    elif Cue.INSTEAD_OF in clause.cues:
        last.replaces = later
    elif _leads_up_to(last, later):
        later.corrects = last.corrects or (later.corrects and not last.amount)  # "two, no, three lemons"
        later.amount = later.amount or last.amount  # "add, oat milk"; "two, um, loaves"
        requests[-1] = later
    elif (later.corrects or _swaps_in(later)) and last.verb is not Verb.SKIP and later.verb is not Verb.SKIP:
        if last.verb is Verb.REMOVE and later.verb is not Verb.REMOVE:
            later.corrects, later.replaces = False, last
        else:
            later.corrects, later.amount = last.corrects, later.amount or last.amount
            if later.verb is Verb.REMOVE and last.verb is not Verb.REMOVE:
                return False
            later.verb = last.verb
        requests[-1] = later
    else:
        return False
    return True


def _is_mere_talk(last: Request, later: Request) -> bool:
    """As "the grandchildren are coming" is, before "make it the large one"."""
    if last.amount or (last.mention and not last.mention.stray):
        return False
    is_verbless = last.cues.isdisjoint((Cue.ADD, Cue.WANT, Cue.REMOVE, Cue.CHANGE, Cue.SWAP))
    return is_verbless and (later.verb is Verb.CHANGE or Cue.INSTEAD in later.cues)


def _leads_up_to(last: Request, later: Request) -> bool:
    """Where each has its amount, as in "two please, and one honey", the first is about the last turn's product."""
    is_an_order_of_its_own = last.amount and later.amount and not later.corrects and not last.amount.vague
    is_open = last.mention is None and not last.cues & _POINTERS and not is_an_order_of_its_own
    return is_open and last.verb in (later.verb, Verb.MENTION, None)


def _swaps_in(request: Request) -> bool:
    """ "Make that oat milk" names the new thing only."""
    is_swap = Cue.SWAP in request.cues or (bool(request.cues & PRONOUNS) and not request.amount)
    return request.verb is Verb.CHANGE and request.replaces is None and is_swap


def _amend_details(last: Request, later: Request, clause: Clause) -> None:
    if later.verb in (Verb.ASK, Verb.MENTION):
        return
    is_order = clause.has_own_verb and Cue.HAVE not in clause.cues and later.verb is not Verb.CHANGE
    if is_order and (clause.cues & (PRONOUNS | {Cue.LIST}) or last.verb in (None, Verb.MENTION, Verb.ASK)):
        last.verb = later.verb
    if later.verb is not Verb.SKIP:
        last.amount |= later.amount
        last.words = later.words if later.corrects and Cue.WORD in later.cues else f"{last.words} {later.words}"
        last.cues = last.cues | clause.cues
        last.corrects |= Cue.INSTEAD in clause.cues
