"""Calls from an agent: consent, the details that the lead form collects, and withdrawal."""

from functools import partial

from tact.assistant.conversation.handlers.insurance import applications, presenting
from tact.assistant.conversation.hearing.cues import Cue
from tact.assistant.conversation.hearing.particulars import Sign, region_in
from tact.assistant.conversation.meaning.insurances import (
    ABOUT_A_CALL,
    insurances_meant,
    insurances_named,
    unknown_kind,
)
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Enquiry
from tact.assistant.insurance import leads


def request_call(turn: Turn) -> None:
    """The intent alone is no consent: the message must ask for a call in so many words, or answer yes to one."""
    signs, meant, earlier = turn.particulars.signs, insurances_meant(turn), turn.memory.enquiry
    if turn.particulars.refuses:
        withdraw_lead(turn)
        return
    if not meant and turn.memory.has_a_loss:
        presenting.help_with_claim(turn)
        return
    if not meant and (unknown_kind(turn) or not turn.catalog.insurances):
        presenting.present(turn)
        return
    consent = turn.text if Sign.CONSENT in signs and not _is_in_doubt(turn) else None
    if not consent and earlier and earlier.intent == ABOUT_A_CALL and turn.was_asked("which"):
        consent = earlier.text
    meant = meant or turn.catalog.insurances
    if len(meant) > 1:
        applications.take_particulars(turn, None)
        turn.memory.enquiry = Enquiry(ABOUT_A_CALL, consent) if consent else None
        presenting.ask_which(turn, meant)
        return
    application = applications.take_particulars(turn, meant[0])
    turn.memory.enquiry = None
    if consent:
        application.consent = consent
        applications.proceed(turn, meant[0])
    elif meant[0].id in turn.awaited_calls:
        _amend_lead(turn)
    elif not applications.refuse_if_ineligible(turn, meant[0]):
        turn.ask("consent", "ask_consent", name=meant[0].label(turn.language))


def take_consent(turn: Turn) -> None:
    meant = insurances_meant(turn)
    if turn.particulars.refuses or (turn.cues & {Cue.NO, Cue.NOT} and Sign.CONSENT not in turn.particulars.signs):
        withdraw_lead(turn)
        return
    is_for_another = [each.id for each in meant] != [turn.memory.application.insurance_id]
    if not turn.was_asked("consent") or is_for_another or _is_in_doubt(turn):
        request_call(turn)
        return
    applications.take_particulars(turn, meant[0]).consent = turn.text
    applications.proceed(turn, meant[0])


def _is_in_doubt(turn: Turn) -> bool:
    return bool(turn.cues & {Cue.HEDGE, Cue.ENQUIRY, Cue.PRICE})


def take_age(turn: Turn) -> None:
    said = turn.particulars
    turn.memory.application.age = said.number if said.age is None else said.age
    _go_on(turn)


def take_region(turn: Turn) -> None:
    """A place that is not among those just read out is outside them. A bare yes or no names no place."""
    application, insurance = turn.memory.application, turn.insurance_applied_for
    named = insurance and Cue.NOT not in turn.cues and region_in(turn.text, insurance.regions)
    if named or (turn.intent != "affirm" and not turn.is_question):
        application.region = named or turn.text
    _go_on(turn)


def _go_on(turn: Turn) -> None:
    application, said = turn.memory.application, turn.particulars
    insurance = turn.insurance_applied_for
    if said.refuses:
        withdraw_lead(turn)
        return
    if not (insurance and application.consent and turn.asked):
        turn.say("nothing_asked")
        return
    application.phone = said.phone or application.phone
    application.call_when = said.call_when or application.call_when
    application.region = application.region or region_in(turn.text, insurance.regions)
    applications.proceed(turn, insurance)


def take_phone(turn: Turn) -> None:
    said = turn.particulars
    turn.memory.lead = turn.just_opened
    if said.refuses and not said.phone:
        withdraw_lead(turn)
        return
    if said.call_when or said.phone:
        _amend_lead(turn)
    if said.phone:
        return
    if said.call_when or turn.intent == "affirm":
        turn.ask("phone", "ask_phone")
    elif Cue.AMOUNT in turn.cues:
        turn.ask("phone", "ask_phone_again")
    else:
        turn.say("phone_declined")


def _amend_lead(turn: Turn) -> None:
    """Adds a time or a number to the lead that is open. With neither, says that it stands."""
    said, application = turn.particulars, turn.memory.application
    insurance = turn.insurance_applied_for
    if insurance is None or insurance.id not in turn.awaited_calls:
        turn.say("nothing_asked")
        return
    if said.call_when:
        lead = turn.customer_id, insurance.id, turn.time
        turn.writes.append(lambda store: leads.open_lead(store, *lead, consent=turn.text, call_when=said.call_when))
        turn.say("call_time_noted", time=said.call_when)
    if said.phone:
        application.phone = said.phone
        turn.writes.append(partial(leads.set_phone, customer_id=turn.customer_id, phone=said.phone))
        turn.say("phone_noted")
    if not (said.call_when or said.phone):
        turn.say("lead_opened", name=insurance.label(turn.language))


def withdraw_lead(turn: Turn) -> None:
    """The one that is named, or else all: a call that was refused is worse than one that must be asked for again."""
    named = {each.id for each in insurances_named(turn)}
    if not named and turn.was_asked("consent", "age", "region"):
        named = {turn.memory.application.insurance_id or ""}
    names = []
    for insurance_id in turn.awaited_calls:
        if insurance_id in named or not named:
            withdraw = partial(leads.withdraw, customer_id=turn.customer_id, time=turn.time, insurance_id=insurance_id)
            turn.writes.append(withdraw)
            insurance = turn.catalog.insurance(insurance_id)
            names.append(insurance.label(turn.language) if insurance else insurance_id)
    if names:
        turn.say("lead_withdrawn", names=turn.words.all_of(names))
    else:
        is_held = Sign.ENDING in turn.particulars.signs or named & turn.insurance_held
        turn.say("policy_unchanged" if is_held else "no_call")
    turn.refused, turn.may_offer = True, False
    turn.memory.application.consent = turn.memory.lead = None
