"""Questions about an insurance: its premium, its terms, and who may buy it."""

from collections.abc import Sequence
from functools import partial
from itertools import dropwhile

from tact.assistant.answers import Answer, find_answer
from tact.assistant.catalog import Insurance
from tact.assistant.conversation.handlers.gaps import record_gap
from tact.assistant.conversation.handlers.insurance import applications, presenting
from tact.assistant.conversation.handlers.products.facts import quoted
from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.hearing.hints import Hint
from tact.assistant.conversation.hearing.particulars import Sign, read_particulars
from tact.assistant.conversation.meaning.insurances import (
    ABOUT_ELIGIBILITY,
    ABOUT_PREMIUM,
    ABOUT_TERMS,
    insurances_meant,
    unknown_kind,
)
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Enquiry
from tact.assistant.insurance import Eligibility

MOST_EXPLAINED = 3


def explain(turn: Turn, enquiry: Enquiry | None = None) -> None:
    """`enquiry` is an earlier question, now asked of the insurance that this message names."""
    enquiry = enquiry or Enquiry(_question_kind(turn), turn.text)
    meant = insurances_meant(turn) or _only_choice(turn)
    if not meant and (unknown_kind(turn) or not turn.catalog.insurances):
        presenting.suggest(turn)
        return
    turn.memory.enquiry = enquiry
    if not 0 < len(meant) <= MOST_EXPLAINED:
        presenting.ask_which(turn, meant or turn.catalog.insurances)
        return
    for insurance in meant:
        applications.take_particulars(turn, insurance)
        _explain_one(turn, insurance, enquiry, may_ask=len(meant) == 1 and not turn.memory.has_a_loss)
    if len(meant) > 1:
        applications.take_particulars(turn, None)
        turn.memory.options = [each.id for each in meant]


def _question_kind(turn: Turn) -> str:
    said = turn.particulars
    if (turn.message.intent == "ask_price" or Sign.PREMIUM in said.signs) and Sign.TERM not in said.signs:
        return ABOUT_PREMIUM
    is_of_a_person = said.age is not None or (Sign.CAN_BUY in said.signs and Sign.TERM not in said.signs)
    return ABOUT_ELIGIBILITY if Sign.WHO_MAY_BUY in said.signs or is_of_a_person else ABOUT_TERMS


def _only_choice(turn: Turn) -> Sequence[Insurance]:
    """The few that were just named, or the one that "my policy" can mean."""
    if unknown_kind(turn):
        return []
    insurances = turn.catalog.insurances
    just_named = [each for each in insurances if each.id in turn.memory.options]
    choices = [each for each in insurances if each.id in turn.insurance_held] or insurances
    return just_named or (choices if len(choices) == 1 else [])


def _explain_one(turn: Turn, insurance: Insurance, enquiry: Enquiry, *, may_ask: bool) -> None:
    """Someone who may not buy it hears that first, and is never asked about a call."""
    applications.refuse_if_ineligible(turn, insurance, unless_held=True)
    name = insurance.label(turn.language)
    if enquiry.intent == ABOUT_PREMIUM:
        _tell_premium(turn, insurance)
        return
    if enquiry.intent == ABOUT_ELIGIBILITY:
        applications.tell_ages(turn, insurance)
        applications.tell_regions(turn, insurance)
        if applications.verdict_on(turn, insurance) is Eligibility.ELIGIBLE:
            turn.say("eligible_other" if turn.memory.application.for_other else "eligible")
        may_ask &= Sign.CAN_BUY in read_particulars(enquiry.text).signs
    elif answer := _term_asked_for(turn, insurance, enquiry.text):
        turn.say("terms", name=name, text=quoted(turn, answer))
        return
    elif _asks_nothing_in_particular(turn):
        turn.say("insurance_offered", name=name)
        presenting.describe(turn, insurance)
    else:
        turn.say("not_in_terms", name=name)
        record_gap(turn, insurance, "cover", enquiry.text)
    if may_ask:
        applications.ask_consent(turn, insurance)


def _term_asked_for(turn: Turn, insurance: Insurance, question: str) -> Answer | None:
    vector = turn.message.vector if question == turn.text else None
    find = partial(find_answer, turn.shop, insurance, "cover", vector=vector, language=turn.language)
    answer = find(question)
    if answer and answer.topic == "description" and answer.score < 1:
        return find(question, threshold=0)  # the term that says the same gives its limit too
    asked = [*dropwhile(lambda token: token.cue is not Cue.ENQUIRY, turn.tokens)]
    is_general = asked and all(token.mention.insurances for token in asked if token.mention)
    return answer or (find("") if is_general and Sign.COVER in turn.particulars.signs else None)


def _asks_nothing_in_particular(turn: Turn) -> bool:
    is_comparison = turn.message.intent == "ask_compare" or Hint.COMPARISON in turn.hints
    meant = set(insurances_meant(turn))
    return is_comparison or (Cue.WORD not in turn.cues and all(meant & set(each.insurances) for each in turn.mentions))


def _tell_premium(turn: Turn, insurance: Insurance) -> None:
    if insurance.premium is None:
        turn.say("no_premium", name=insurance.label(turn.language))
        record_gap(turn, insurance, "premium", turn.text)
    else:
        turn.say("premium", name=insurance.label(turn.language), price=turn.words.money(insurance.premium))
