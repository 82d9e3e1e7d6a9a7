"""Talk of insurance. Eligibility comes before anything else."""

from collections.abc import Sequence

from tact.assistant.answers import find_answer
from tact.assistant.catalog import Insurance
from tact.assistant.conversation import applications
from tact.assistant.conversation.facts import quoted
from tact.assistant.conversation.gaps import record_gap
from tact.assistant.conversation.memory import Enquiry
from tact.assistant.conversation.turn import Turn
from tact.assistant.insurance import held
from tact.assistant.insurance.particulars import Sign, read_particulars
from tact.assistant.language.cues import Cue
from tact.assistant.language.text import detect_language
from tact.assistant.predictions import Ranking, Wanted, predict

MOST_NAMED = 12
MOST_NAMED_SPOKEN = 3


def present(turn: Turn) -> None:
    meant = applications.insurance_meant(turn)
    is_named = any(mention.insurances for mention in turn.mentions)
    asks_what_there_is = (
        not is_named and Sign.INSURANCE in turn.particulars.signs and not turn.cues & {Cue.IT, Cue.THIS}
    )
    if len(meant) > 1:
        return ask_which(turn, meant)
    if not meant or asks_what_there_is:
        return _suggest(turn)
    insurance, application = meant[0], applications.take_particulars(turn, meant[0])
    turn.memory.enquiry = None
    if applications.refuse_if_ineligible(turn, insurance):
        return
    if not application.for_other and insurance.id in held(turn.connection, turn.customer_id, turn.time):
        return turn.say("already_held", name=insurance.label(turn.language))
    turn.say("insurance_offered", name=insurance.label(turn.language))
    _describe(turn, insurance)
    applications.ask_consent(turn, insurance)


def _suggest(turn: Turn) -> None:
    """HCDIR chooses among what they may buy and do not hold."""
    application = applications.take_particulars(turn, None)
    if not turn.catalog.insurances:
        return turn.say("no_insurance")
    if kind := applications.unknown_kind(turn):
        turn.say("unknown_insurance", name=kind)
        record_gap(turn, kind, "insurance", turn.text)
        return turn.say("insurance_range", options=_names(turn, turn.catalog.insurances))
    taken = set() if application.for_other else held(turn.connection, turn.customer_id, turn.time)
    open_to_them = [
        each
        for each in turn.catalog.insurances
        if each.id not in taken and applications.verdict_on(turn, each).possible
    ]
    if not open_to_them:
        return turn.say("none_eligible")
    ranking = predict(
        turn.shop, Wanted(turn.customer_id, turn.time, insurance=[each.id for each in open_to_them])
    ).insurance
    best = turn.catalog.insurance(ranking.items[0].item_id) if isinstance(ranking, Ranking) and ranking.items else None
    if best is None or application.for_other:
        best = open_to_them[0] if len(open_to_them) == 1 else None
    if best is None:
        turn.memory.enquiry = None
        turn.say("insurance_range", options=_names(turn, open_to_them))
        turn.prompt = turn.words("which_interests_you")
        return
    applications.take_particulars(turn, best)
    turn.say("insurance_suggested", name=best.label(turn.language))
    _describe(turn, best)
    if not turn.message.voice and (others := [each for each in open_to_them if each is not best]):
        turn.say("insurance_others", options=_names(turn, others))
    applications.ask_consent(turn, best)


def _describe(turn: Turn, insurance: Insurance) -> None:
    if insurance.description and detect_language(insurance.description, turn.language) == turn.language:
        turn.sentences.append(insurance.description)
    if insurance.premium is not None:
        _tell_premium(turn, insurance)


def explain(turn: Turn, enquiry: Enquiry | None = None) -> None:
    """`enquiry` is an earlier question, now asked of the insurance that this message names."""
    enquiry = enquiry or Enquiry("ask_price" if turn.message.intent == "ask_price" else "insurance_ask", turn.text)
    meant = applications.insurance_meant(turn) or _only_choice(turn)
    if not meant and (applications.unknown_kind(turn) or not turn.catalog.insurances):
        return _suggest(turn)
    turn.memory.enquiry = enquiry
    if not meant or any(len(mention.insurances) > 1 for mention in turn.mentions):
        return ask_which(turn, meant or turn.catalog.insurances)
    for insurance in meant:
        applications.take_particulars(turn, insurance)
        _explain_one(turn, insurance, enquiry)


def _only_choice(turn: Turn) -> Sequence[Insurance]:
    """ "My policy", from someone who holds one."""
    mine = held(turn.connection, turn.customer_id, turn.time)
    choices = [each for each in turn.catalog.insurances if each.id in mine] or turn.catalog.insurances
    return choices if len(choices) == 1 and not applications.unknown_kind(turn) else []


def _explain_one(turn: Turn, insurance: Insurance, enquiry: Enquiry) -> None:
    said, name = read_particulars(enquiry.text), insurance.label(turn.language)
    if Sign.WHO_MAY_BUY in said.signs or said.age is not None:
        applications.tell_ages(turn, insurance)
        applications.tell_regions(turn, insurance)
        applications.refuse_if_ineligible(turn, insurance)
        return
    vector = turn.message.vector if enquiry.text == turn.text else None
    asks_price = enquiry.intent == "ask_price" or Sign.PREMIUM in said.signs
    if asks_price and Sign.TERM not in said.signs:
        _tell_premium(turn, insurance)
        applications.refuse_if_ineligible(turn, insurance)
    elif answer := find_answer(turn.shop, insurance, "cover", enquiry.text, vector, turn.language):
        turn.say("terms", name=name, text=quoted(turn, answer))
    else:
        turn.say("not_in_terms", name=name)
        record_gap(turn, insurance, "cover", enquiry.text)
        applications.ask_consent(turn, insurance)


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
    turn.say("policies", policies=_names(turn, policies)) if policies else turn.say("no_policies")
    if len(policies) == 1:
        applications.take_particulars(turn, policies[0])


def help_with_claim(turn: Turn) -> None:
    turn.say("condolence" if turn.sensitive == "bereavement" else "claim_sympathy")
    turn.say("claim_advice")
    turn.sensitive = turn.sensitive or "claim"
    turn.memory.application.consent = None


def ask_which(turn: Turn, among: Sequence[Insurance]) -> None:
    turn.buttons = [each.label(turn.language) for each in among[: _most_named(turn)]]
    turn.prompt = turn.words("which_insurance", options=turn.words.one_of(turn.buttons))


def _names(turn: Turn, insurances: Sequence[Insurance]) -> str:
    names = [each.label(turn.language) for each in insurances[: _most_named(turn)]]
    more = len(insurances) - len(names)
    return turn.words.all_of([*names, turn.words("and_more", count=more)] if more else names)


def _most_named(turn: Turn) -> int:
    return MOST_NAMED_SPOKEN if turn.message.voice else MOST_NAMED
