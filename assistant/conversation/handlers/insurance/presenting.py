"""What insurance there is, what suits this customer, and what they hold."""

from collections.abc import Sequence

from tact.assistant.catalog import Insurance
from tact.assistant.conversation.handlers.gaps import record_gap
from tact.assistant.conversation.handlers.insurance import applications
from tact.assistant.conversation.handlers.products.facts import quoted
from tact.assistant.conversation.hearing.particulars import Sign
from tact.assistant.conversation.meaning.insurances import (
    ends_in_insurance,
    insurances_meant,
    insurances_named,
    unknown_kind,
)
from tact.assistant.conversation.meaning.lookup import description_of
from tact.assistant.conversation.turn import Turn
from tact.assistant.predictions import Ranking, Wanted, predict

MOST_NAMED = 12
MOST_NAMED_SPOKEN = 3


def present(turn: Turn) -> None:
    meant, signs = insurances_meant(turn), turn.particulars.signs
    asks_what_there_is = Sign.ANOTHER in signs or (Sign.INSURANCE in signs and not turn.points_back)
    if not meant or (asks_what_there_is and not insurances_named(turn)):
        suggest(turn)
        return
    turn.memory.enquiry = None
    if len(meant) > 1:
        ask_which(turn, meant)
        return
    insurance, application = meant[0], applications.take_particulars(turn, meant[0])
    if applications.refuse_if_ineligible(turn, insurance):
        return
    if not application.for_other and insurance.id in turn.insurance_held:
        turn.say("already_held", name=insurance.label(turn.language))
        return
    turn.say("insurance_offered", name=insurance.label(turn.language))
    describe(turn, insurance)
    applications.ask_consent(turn, insurance)


def suggest(turn: Turn) -> None:
    """HCDIR chooses among what they may buy and do not hold."""
    application = applications.take_particulars(turn, None)
    turn.memory.enquiry = None
    if not turn.catalog.insurances:
        turn.say("no_insurance")
        return
    if kind := unknown_kind(turn):
        turn.say("unknown_insurance" if ends_in_insurance(kind) else "unknown_cover", name=kind)
        record_gap(turn, kind, "insurance", turn.text)
        _name_range(turn, "insurance_range", turn.catalog.insurances)
        return
    taken = set() if application.for_other else turn.insurance_held
    untaken = (each for each in turn.catalog.insurances if each.id not in taken)
    open_to_them = [each for each in untaken if applications.verdict_on(turn, each).possible]
    if not open_to_them:
        turn.say("none_eligible")
        return
    best = open_to_them[0] if len(open_to_them) == 1 else _best(turn, open_to_them)
    if best is None:
        _name_range(turn, "insurance_range", open_to_them)
        turn.ask("which", "which_interests_you")
        return
    applications.take_particulars(turn, best)
    turn.say("insurance_suggested" if len(open_to_them) > 1 else "insurance_offered", name=best.label(turn.language))
    describe(turn, best)
    if others := [each for each in open_to_them if each is not best]:
        _name_range(turn, "insurance_others", others)
    applications.ask_consent(turn, best)


def _best(turn: Turn, among: Sequence[Insurance]) -> Insurance | None:
    """None for someone else, and without a trained model: the simple rule knows nothing of what suits a customer."""
    if turn.memory.application.for_other:
        return None
    ranking = predict(turn.shop, Wanted(turn.customer_id, turn.time, insurance=[each.id for each in among])).insurance
    if not isinstance(ranking, Ranking) or not ranking.items or ranking.source.startswith("rule:"):
        return None
    return turn.catalog.insurance(ranking.items[0].item_id)


def describe(turn: Turn, insurance: Insurance) -> None:
    if (described := description_of(turn, insurance)) and described.language == turn.language:
        turn.sentences.append(quoted(turn, described))
    if insurance.premium is not None:
        turn.say("its_premium", price=turn.words.money(insurance.premium))


def list_policies(turn: Turn) -> None:
    """Only ever those of the account that is speaking, whatever name the message gives."""
    policies = [each for each in turn.catalog.insurances if each.id in turn.insurance_held]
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
    turn.ask("which", "which_insurance", options=turn.words.one_of(labels, more=len(among) > len(labels)))
    turn.buttons, turn.memory.options = labels, [each.id for each in among[:MOST_NAMED]]
    turn.focus_on([])


def _name_range(turn: Turn, wording: str, insurances: Sequence[Insurance]) -> None:
    turn.say(wording, options=_names(turn, insurances))
    turn.memory.options = [each.id for each in insurances[:MOST_NAMED]]


def _names(turn: Turn, insurances: Sequence[Insurance]) -> str:
    names = [each.label(turn.language) for each in insurances[: _most_named(turn)]]
    return turn.words.all_of(names, unsaid=len(insurances) - len(names))


def _most_named(turn: Turn) -> int:
    return MOST_NAMED_SPOKEN if turn.message.voice else MOST_NAMED
