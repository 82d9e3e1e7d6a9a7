"""Talk of insurance. Eligibility comes before anything else."""

from collections.abc import Sequence
from functools import partial
from itertools import dropwhile

from tact.assistant.answers import Answer, find_answer
from tact.assistant.catalog import Insurance
from tact.assistant.conversation.handlers.gaps import record_gap
from tact.assistant.conversation.handlers.insurance import applications
from tact.assistant.conversation.handlers.products.facts import description_of, quoted
from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.hearing.hints import Hint
from tact.assistant.conversation.hearing.particulars import Sign, read_particulars
from tact.assistant.conversation.meaning.insurances import (
    ABOUT_TERMS,
    ends_in_insurance,
    insurances_meant,
    insurances_named,
    unknown_kind,
)
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Enquiry
from tact.assistant.insurance import Eligibility, held
from tact.assistant.predictions import Ranking, Wanted, predict

MOST_NAMED = 12
MOST_NAMED_SPOKEN = 3
MOST_EXPLAINED = 3
ABOUT_PREMIUM, ABOUT_ELIGIBILITY = "ask_price", "insurance_want"


def present(turn: Turn) -> None:
    meant, signs = insurances_meant(turn), turn.particulars.signs
    asks_what_there_is = Sign.ANOTHER in signs or (Sign.INSURANCE in signs and not turn.points_back)
    if not meant or (asks_what_there_is and not insurances_named(turn)):
        _suggest(turn)
        return
    turn.memory.enquiry = None
    if len(meant) > 1:
        ask_which(turn, meant)
        return
    insurance, application = meant[0], applications.take_particulars(turn, meant[0])
    if applications.refuse_if_ineligible(turn, insurance):
        return
    if not application.for_other and insurance.id in held(turn.connection, turn.customer_id, turn.time):
        turn.say("already_held", name=insurance.label(turn.language))
        return
    turn.say("insurance_offered", name=insurance.label(turn.language))
    _describe(turn, insurance)
    applications.ask_consent(turn, insurance)


def _suggest(turn: Turn) -> None:
    """HCDIR chooses among what they may buy and do not hold."""
    application, turn.memory.enquiry = applications.take_particulars(turn, None), None
    if not turn.catalog.insurances:
        turn.say("no_insurance")
        return
    if kind := unknown_kind(turn):
        turn.say("unknown_insurance" if ends_in_insurance(kind) else "unknown_cover", name=kind)
        record_gap(turn, kind, "insurance", turn.text)
        _name_range(turn, "insurance_range", turn.catalog.insurances)
        return
    taken = set() if application.for_other else held(turn.connection, turn.customer_id, turn.time)
    untaken = (each for each in turn.catalog.insurances if each.id not in taken)
    open_to_them = [each for each in untaken if applications.verdict_on(turn, each).possible]
    if not open_to_them:
        turn.say("none_eligible")
        return
    best = open_to_them[0] if len(open_to_them) == 1 else None if application.for_other else _best(turn, open_to_them)
    if best is None:
        _name_range(turn, "insurance_range", open_to_them)
        turn.ask("which", "which_interests_you")
        return
    applications.take_particulars(turn, best)
    turn.say("insurance_suggested" if len(open_to_them) > 1 else "insurance_offered", name=best.label(turn.language))
    _describe(turn, best)
    if others := [each for each in open_to_them if each is not best]:
        _name_range(turn, "insurance_others", others)
    applications.ask_consent(turn, best)


def _best(turn: Turn, among: Sequence[Insurance]) -> Insurance | None:
    """None without a trained model, since the simple rule knows nothing of what suits this customer."""
    ranking = predict(turn.shop, Wanted(turn.customer_id, turn.time, insurance=[each.id for each in among])).insurance
    if not isinstance(ranking, Ranking) or not ranking.items or ranking.source.startswith("rule:"):
        return None
    return turn.catalog.insurance(ranking.items[0].item_id)


def _describe(turn: Turn, insurance: Insurance) -> None:
    if (described := description_of(turn, insurance)) and described.language == turn.language:
        turn.sentences.append(quoted(turn, described))
    if insurance.premium is not None:
        turn.say("its_premium", price=turn.words.money(insurance.premium))


def explain(turn: Turn, enquiry: Enquiry | None = None) -> None:
    """`enquiry` is an earlier question, now asked of the insurance that this message names."""
    enquiry = enquiry or Enquiry(_question_kind(turn), turn.text)
    meant = insurances_meant(turn) or _only_choice(turn)
    if not meant and (unknown_kind(turn) or not turn.catalog.insurances):
        _suggest(turn)
        return
    turn.memory.enquiry = enquiry
    if not 0 < len(meant) <= MOST_EXPLAINED:
        ask_which(turn, meant or turn.catalog.insurances)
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
    mine = held(turn.connection, turn.customer_id, turn.time)
    just_named = [each for each in turn.catalog.insurances if each.id in turn.memory.options]
    choices = [each for each in turn.catalog.insurances if each.id in mine] or turn.catalog.insurances
    if unknown_kind(turn):
        return []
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
        _describe(turn, insurance)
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


def list_policies(turn: Turn) -> None:
    """Only ever those of the account that is speaking, whatever name the message gives."""
    mine = held(turn.connection, turn.customer_id, turn.time)
    policies = [each for each in turn.catalog.insurances if each.id in mine]
    if policies:
        turn.say("policies", policies=_names(turn, policies))
    else:
        turn.say("no_policies")
    if len(policies) == 1:
        applications.take_particulars(turn, policies[0])


def help_with_claim(turn: Turn) -> None:
    turn.say("condolence" if turn.sensitive == "bereavement" else "claim_sympathy")
    turn.say("claim_advice")
    turn.sensitive = turn.sensitive or "claim"
    turn.memory.application.consent, turn.memory.has_a_loss = None, True


def ask_which(turn: Turn, among: Sequence[Insurance]) -> None:
    labels = [each.label(turn.language) for each in among[: _most_named(turn)]]
    turn.ask("which", "which_insurance", options=turn.words.one_of(labels))
    turn.buttons, turn.memory.options = labels, [each.id for each in among[:MOST_NAMED]]
    turn.focus_on([])


def _name_range(turn: Turn, wording: str, insurances: Sequence[Insurance]) -> None:
    turn.say(wording, options=_names(turn, insurances))
    turn.memory.options = [each.id for each in insurances[:MOST_NAMED]]


def _names(turn: Turn, insurances: Sequence[Insurance]) -> str:
    names = [each.label(turn.language) for each in insurances[: _most_named(turn)]]
    more = len(insurances) - len(names)
    return turn.words.all_of([*names, turn.words("and_more", count=more)] if more else names)


def _most_named(turn: Turn) -> int:
    return MOST_NAMED_SPOKEN if turn.message.voice else MOST_NAMED
