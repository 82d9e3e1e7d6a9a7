"""The way to a lead: which insurance, for whom, whether they may buy it, and whether they agree to a call."""

from functools import partial

from tact.assistant.catalog import Insurance
from tact.assistant.conversation.hearing.particulars import Sign, region_in
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Application
from tact.assistant.insurance import Applicant, Eligibility, applicant, eligibility, leads
from tact.assistant.insurance.applicants import has_phone, lacks_age, lacks_region

DAYS_A_YEAR = 365.25
LONGEST_KEPT = 500  # characters of the customer's words


def take_particulars(turn: Turn, insurance: Insurance | None) -> Application:
    """Brings the application up to date with this message."""
    application, said = turn.memory.application, turn.particulars
    insurance_id = insurance.id if insurance else None
    is_another = insurance_id != application.insurance_id
    if said.for_other is not None and said.for_other != application.for_other:
        is_clear = said.for_other or is_another or said.age is None
        application = Application(application.insurance_id, said.for_other) if is_clear else application
    if said.whom and application.whom and said.whom != application.whom:  # a son's age says nothing of a mother's
        application.age = application.region = None
    application.whom = said.whom or application.whom
    if is_another:
        application.insurance_id, application.consent, application.words = insurance_id, None, ""
    application.age = application.age if said.age is None else said.age
    application.region = (insurance and region_in(turn.text, insurance.regions)) or application.region
    if Sign.CONSENT in said.signs or turn.asked:  # "I fly tomorrow" is no time to call
        application.call_when = said.call_when or application.call_when
        application.phone = said.phone or application.phone
    application.words = application.words or turn.text[:LONGEST_KEPT]
    turn.memory.application = application
    turn.focus_on([insurance.id] if insurance else [])
    turn.memory.options = []
    return application


def _person_to_insure(turn: Turn) -> Applicant:
    """The shop's records speak for the customer; what is said fills their gaps, and speaks for anyone else."""
    application = turn.memory.application
    if application.for_other:
        return Applicant(application.age, application.region)
    on_record = applicant(turn.connection, turn.customer_id, turn.time)
    age = application.age if on_record.age is None else on_record.age
    return Applicant(age, on_record.region or application.region)


def verdict_on(turn: Turn, insurance: Insurance) -> Eligibility:
    """A stated age can rule out someone whom the records allow, but never the reverse."""
    application = turn.memory.application
    as_stated = eligibility(insurance, Applicant(application.age, application.region))
    return eligibility(insurance, _person_to_insure(turn)) if as_stated.possible else as_stated


def refuse_if_ineligible(turn: Turn, insurance: Insurance, *, unless_held: bool = False) -> bool:
    verdict = verdict_on(turn, insurance)
    if verdict.possible or (unless_held and insurance.id in turn.insurance_held):
        return False
    tell_limit = tell_regions if verdict is Eligibility.WRONG_REGION else tell_ages
    tell_limit(turn, insurance)
    turn.say("ineligible")
    turn.memory.application.consent = None
    return True


def tell_ages(turn: Turn, insurance: Insurance) -> None:
    youngest, oldest = insurance.min_age or None, insurance.max_age
    if youngest is None:
        wording = "ages_any" if oldest is None else "ages_up_to"
    else:
        wording = "ages_from" if oldest is None else "ages_between"
    turn.say(wording, name=insurance.label(turn.language), youngest=_age(turn, youngest), oldest=_age(turn, oldest))


def _age(turn: Turn, years: float | None) -> str:
    """Cover for children often starts at 28 days."""
    if years and years < 1:
        return turn.words("age_in_days", count=round(years * DAYS_A_YEAR))
    return turn.words("age_in_years", count=f"{years or 0:g}")


def tell_regions(turn: Turn, insurance: Insurance) -> None:
    if insurance.regions:
        turn.say("regions", name=insurance.label(turn.language), regions=turn.words.all_of(insurance.regions))


def ask_consent(turn: Turn, insurance: Insurance) -> None:
    """Not of someone who may not buy it, and not twice."""
    if insurance.id not in turn.awaited_calls and verdict_on(turn, insurance).possible:
        turn.ask("consent", "ask_consent", name=insurance.label(turn.language))


def proceed(turn: Turn, insurance: Insurance) -> None:
    """With consent in hand, asks for what eligibility still needs, or else opens the lead."""
    if refuse_if_ineligible(turn, insurance):
        return
    application, person, name = turn.memory.application, _person_to_insure(turn), insurance.label(turn.language)
    whose = "their_" if application.for_other else ""
    if lacks_age(insurance, person):
        turn.ask("age", f"ask_{whose}age")
    elif lacks_region(insurance, person):
        turn.ask("region", f"ask_{whose}region", name=name, regions=turn.words.all_of(insurance.regions))
        turn.buttons = [*insurance.regions]
    else:
        _open_lead(turn, insurance, application)


def _open_lead(turn: Turn, insurance: Insurance, application: Application) -> None:
    turn.writes.append(
        partial(
            leads.open_lead,
            customer_id=turn.customer_id,
            insurance_id=insurance.id,
            time=turn.time,
            consent=application.consent or turn.text,
            words=application.words,
            call_when=application.call_when,
            phone=application.phone,
            language=turn.language,
        )
    )
    turn.say("lead_opened", name=insurance.label(turn.language))
    if application.call_when:
        turn.say("call_time_noted", time=application.call_when)
    application.consent, turn.memory.lead = None, insurance.id
    if not (application.phone or has_phone(turn.connection, turn.customer_id)):
        turn.ask("phone", "ask_phone")
