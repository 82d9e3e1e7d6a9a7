"""Calls from an agent: consent, the details that the lead form collects, and withdrawal."""

from functools import partial

from tact.assistant import leads
from tact.assistant.conversation import applications
from tact.assistant.conversation.handlers import insuring
from tact.assistant.conversation.memory import Enquiry
from tact.assistant.conversation.turn import Turn
from tact.assistant.insurance.particulars import Sign, region_in
from tact.assistant.language.cues import Cue

CALL = "insurance_call"


def request_call(turn: Turn) -> None:
    """The intent alone is no consent: the message must ask for a call in so many words, or answer yes to one."""
    signs, meant = turn.particulars.signs, applications.insurance_meant(turn)
    if Sign.REFUSAL in signs:
        return withdraw_lead(turn)
    if not meant and (applications.unknown_kind(turn) or not turn.catalog.insurances):
        return insuring.present(turn)
    is_pending = turn.memory.enquiry is not None and turn.memory.enquiry.intent == CALL
    words = turn.memory.enquiry.text if is_pending and turn.memory.enquiry and turn.intent != CALL else turn.text
    if len(meant) != 1:
        applications.take_particulars(turn, None)
        turn.memory.enquiry = Enquiry(CALL, turn.text) if Sign.CONSENT in signs else None
        return insuring.ask_which(turn, meant or turn.catalog.insurances)
    application = applications.take_particulars(turn, meant[0])
    turn.memory.enquiry = None
    if (Sign.CONSENT in signs or words != turn.text) and not turn.cues & {Cue.HEDGE, Cue.ENQUIRY}:
        application.consent = words
        applications.proceed(turn, meant[0])
    elif not applications.refuse_if_ineligible(turn, meant[0]):
        turn.ask("consent", "ask_consent", name=meant[0].label(turn.language))


def take_consent(turn: Turn) -> None:
    meant = applications.insurance_meant(turn)
    if not turn.was_asked("consent") or len(meant) != 1 or turn.cues & {Cue.HEDGE, Cue.ENQUIRY, Cue.PRICE}:
        return request_call(turn)
    if Sign.REFUSAL in turn.particulars.signs or Cue.NO in turn.cues:
        return withdraw_lead(turn)
    applications.take_particulars(turn, meant[0]).consent = turn.text
    applications.proceed(turn, meant[0])


def take_age(turn: Turn) -> None:
    turn.memory.application.age = turn.particulars.number
    _go_on(turn)


def take_region(turn: Turn) -> None:
    """A yes means the one region named. Any other place is outside those in which the insurance is sold."""
    application = turn.memory.application
    insurance = turn.catalog.insurance(application.insurance_id or "")
    if insurance and (named := region_in(turn.text, insurance.regions)) and Cue.NOT not in turn.cues:
        application.region = named
    elif turn.intent != "affirm":
        application.region = turn.text
    _go_on(turn)


def _go_on(turn: Turn) -> None:
    application = turn.memory.application
    insurance = turn.catalog.insurance(application.insurance_id or "")
    if insurance and application.consent and turn.asked:
        applications.proceed(turn, insurance)
    else:
        turn.say("nothing_asked")


def take_phone(turn: Turn) -> None:
    said, application = turn.particulars, turn.memory.application
    turn.memory.lead = turn.just_opened
    if Sign.REFUSAL in said.signs and not said.phone:
        return withdraw_lead(turn)
    if said.call_when and application.insurance_id and turn.just_opened:
        renew = partial(leads.open_lead, consent=turn.text, call_when=said.call_when)
        turn.writes.append(lambda connection: renew(connection, turn.customer_id, turn.just_opened, turn.time))
        turn.say("call_time_noted", time=said.call_when)
    if phone := said.phone:
        application.phone = phone
        turn.writes.append(lambda connection: leads.set_phone(connection, turn.customer_id, phone))
        turn.say("phone_noted")
    elif said.call_when or turn.intent == "affirm":
        turn.ask("phone", "ask_phone")
    elif Cue.AMOUNT in turn.cues:
        turn.ask("phone", "ask_phone_again")
    else:
        turn.say("phone_declined")


def withdraw_lead(turn: Turn) -> None:
    """The one that is named, or else all: a call that was refused is worse than one that must be asked for again."""
    named = {each.id for mention in turn.mentions for each in mention.insurances}
    awaited = [lead["insurance_id"] for lead in leads.open_leads(turn.connection, turn.customer_id)]
    names = []
    for insurance_id in awaited:
        if insurance_id in named or not named:
            turn.writes.append(
                partial(leads.withdraw, customer_id=turn.customer_id, time=turn.time, insurance_id=insurance_id)
            )
            insurance = turn.catalog.insurance(insurance_id)
            names.append(insurance.label(turn.language) if insurance else insurance_id)
    turn.say("lead_withdrawn", names=turn.words.all_of(names)) if names else turn.say("no_call")
    turn.refused, turn.memory.application.consent, turn.memory.lead = True, None, None
