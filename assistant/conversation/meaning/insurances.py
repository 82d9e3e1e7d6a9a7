"""Which insurance a message is about."""

from collections.abc import Sequence

from tact.assistant.catalog import Insurance, Mention, name_key
from tact.assistant.catalog.indexing.vocabulary import INSURANCE
from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.hearing.particulars import Sign
from tact.assistant.conversation.meaning.references import by_place
from tact.assistant.conversation.turn import Turn

# What an `Enquiry` about an insurance may be after.
ABOUT_TERMS = "insurance_ask"
ABOUT_PREMIUM = "ask_price"
ABOUT_ELIGIBILITY = "insurance_want"
ABOUT_A_CALL = "insurance_call"


def insurances_meant(turn: Turn) -> Sequence[Insurance]:
    """Those named, else the one under discussion, unless the message names a kind that the shop lacks."""
    if named := insurances_named(turn):
        return named
    if unknown_kind(turn):
        return []
    current = turn.insurance_applied_for
    return [current] if current else _for_what_was_said_before(turn)


def insurances_named(turn: Turn) -> list[Insurance]:
    """In talk of insurance a part of a name will do: "and the dental one?", "home or car insurance"."""
    named = _in_full(_kinds(turn)) or _said_backwards(turn)
    options = [*filter(None, map(turn.catalog.insurance, turn.memory.options))]
    if not turn.mentions and (chosen := by_place(options, turn.cues)):
        return [chosen]
    if named or is_insurance_talk(turn):
        parts = [each for each in turn.mentions if not each.insurances and _may_be_a_kind(turn, each, bool(named))]
        texts = [each.text for each in parts] or _lone_word(turn)
        named = [*(each for text in texts for each in _with_name_holding(turn, text)), *named]
    return [*dict.fromkeys(named)]


def unknown_kind(turn: Turn) -> str | None:
    """The "boat insurance" of a shop that has none."""
    unknown = (each for each in turn.mentions if not each.known and not each.incidental)
    resembling = (each.text for each in unknown if any(isinstance(near, Insurance) for near in each.near))
    return next((text for text in resembling if ends_in_insurance(text) or ends_in_insurance(text.split()[0])), None)


def is_insurance_talk(turn: Turn) -> bool:
    """Whether the last reply was about an insurance, or named several."""
    return any(map(turn.catalog.insurance, [*turn.memory.focus[:1], *turn.memory.options[:1]]))


def is_about_terms(turn: Turn) -> bool:
    """After "does it cover vaccinations?", "what about dental?" asks of the same insurance."""
    enquiry = turn.memory.enquiry
    return turn.insurance_in_focus is not None and enquiry is not None and enquiry.intent == ABOUT_TERMS


def ends_in_insurance(text: str) -> bool:
    return any(name_key(text)[-len(word) :] == word for word in INSURANCE)


def _in_full(mentions: Sequence[Mention]) -> list[Insurance]:
    """The bare word "insurance" fits them all, and names none."""
    specific = (each for each in mentions if len(each.insurances) == 1 or name_key(each.text) not in INSURANCE)
    return [insurance for mention in specific for insurance in mention.insurances]


def _said_backwards(turn: Turn) -> list[Insurance]:
    """To "insure bikes" is bike insurance."""
    verb, _, subject = (unknown_kind(turn) or "").partition(" ")
    return _in_full(turn.catalog.find(f"{subject} {verb}")) if subject and ends_in_insurance(verb) else []


def _kinds(turn: Turn) -> list[Mention]:
    """Without what an insurance is asked to cover: "does pet insurance cover dental work?"."""
    mentions = [each for each in turn.mentions if each.insurances]
    in_so_many_words = [each for each in mentions if ends_in_insurance(each.text)]
    if not (in_so_many_words or (is_about_terms(turn) and Cue.AMOUNT not in turn.cues)):
        return mentions
    return [each for each in mentions if each in in_so_many_words or (in_so_many_words and turn.is_in_a_series(each))]


def _lone_word(turn: Turn) -> list[str]:
    """The catalogue takes the "home" of "what about home?" for no name at all."""
    words = [turn.text[token.start : token.end] for token in turn.tokens if token.cue is Cue.WORD]
    is_alone = len(words) == 1 and not (turn.mentions or turn.particulars.signs or is_about_terms(turn))
    return words if is_alone and len(_with_name_holding(turn, words[0])) == 1 else []


def _may_be_a_kind(turn: Turn, mention: Mention, is_beside_a_name: bool) -> bool:
    if is_beside_a_name:
        return turn.is_in_a_series(mention)
    is_of_cover = turn.insurance_in_focus and (is_about_terms(turn) or Sign.COVER in turn.particulars.signs)
    return not (mention.incidental or is_of_cover)


def _with_name_holding(turn: Turn, text: str) -> list[Insurance]:
    words = set(name_key(text))
    return [
        each for each in turn.catalog.insurances if words and any(words < set(name_key(name)) for name in each.names)
    ]


def _for_what_was_said_before(turn: Turn) -> list[Insurance]:
    """As in "we've got a puppy", and then "is there insurance for that?"."""
    if not (turn.session.messages and turn.points_back and Sign.INSURANCE in turn.particulars.signs):
        return []
    return _in_full(turn.catalog.find(f"{turn.session.messages[-1]}. {turn.text}"))[:1]
