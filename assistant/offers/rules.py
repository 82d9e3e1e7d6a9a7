"""The rules of tact. Each is a small check that objects to a proposal; no policy or experiment can overrule one.

A check's name is the `reason` in the log, and its sentence is what `/why` and the console say.
"""

from collections.abc import Callable, Collection, Iterable
from datetime import timedelta
from itertools import takewhile
from typing import NamedTuple, get_args

from tact.assistant.offers.situation import MEMORY, Situation
from tact.assistant.offers.types import Kind, Proposal

WEEK = timedelta(days=7)
PAUSE_GROWTH = 3
# Arriving, leaving, saying no, or talking of insurance already: no time to bring insurance up.
NO_OPENING = (
    *("greet", "goodbye", "deny", "cancel", "repeat", "help", "bot_challenge"),
    *("erase_data", "show_data", "insurance_"),
)

EVERY_KIND: Collection[Kind] = get_args(Kind)
PRODUCTS: Collection[Kind] = ("add_to_list", "deal", "related")
MARKETING: Collection[Kind] = ("deal", "insurance")
PITCHES: Collection[Kind] = ("deal", "insurance", "related")
INSURANCE: Collection[Kind] = {"insurance"}


def opted_out(now: Situation, _: Proposal) -> bool:
    return now.opted_out or now.moment.intent == "stop_offers"


def sensitive_session(now: Situation, _: Proposal) -> bool:
    return now.sensitive


def muted_channel(now: Situation, proposal: Proposal) -> bool:
    return not getattr(now.settings, f"mute_{proposal.kind}").isdisjoint(("all", now.moment.channel))


def no_consent(now: Situation, _: Proposal) -> bool:
    return not now.consents


def not_eligible(now: Situation, _: Proposal) -> bool:
    return not now.insurable


def reply_asks(now: Situation, _: Proposal) -> bool:
    return now.moment.reply_asks


def unknown_product(now: Situation, proposal: Proposal) -> bool:
    return now.product(proposal) is None


def not_for_sale(now: Situation, proposal: Proposal) -> bool:
    return (product := now.product(proposal)) is not None and not product.for_sale


def out_of_stock(now: Situation, proposal: Proposal) -> bool:
    return (product := now.product(proposal)) is not None and product.sold_out


def on_the_list(now: Situation, proposal: Proposal) -> bool:
    return proposal.product_id in now.listed


def already_offered(now: Situation, proposal: Proposal) -> bool:
    return any(past.product_id == proposal.product_id for past in now.session_offers)


def off_topic(now: Situation, _: Proposal) -> bool:
    moment = now.moment
    return bool(moment.asked_product_id or moment.added) or moment.intent.startswith(NO_OPENING)


def just_offered(now: Situation, _: Proposal) -> bool:
    # An offer is settled by the turn that follows it.
    return any(past.outcome is None for past in now.session_offers[:1])


def once_a_session(now: Situation, proposal: Proposal) -> bool:
    return any(past.kind == proposal.kind for past in now.session_offers)


def refused_before(now: Situation, proposal: Proposal) -> bool:
    refused = [past for past in now.past_offers if past.outcome == "refused" and past.kind == proposal.kind]
    return any(past.kind == "insurance" or past.product_id == proposal.product_id for past in refused)


def refusal_pause(now: Situation, _: Proposal) -> bool:
    since_a_yes = takewhile(lambda past: past.outcome != "accepted", now.past_offers)
    refusals = [past.time for past in since_a_yes if past.outcome == "refused"]
    if not refusals:
        return False
    minutes_since = (now.moment.time - refusals[0]) / timedelta(minutes=1)
    return minutes_since / PAUSE_GROWTH ** (len(refusals) - 1) < now.settings.refusal_pause


def session_cap(now: Situation, _: Proposal) -> bool:
    return len(now.session_offers) >= now.settings.offers_per_session


def weekly_cap(now: Situation, _: Proposal) -> bool:
    return sum(now.moment.time - past.time < WEEK for past in now.past_offers) >= now.settings.offers_per_week


class Rule(NamedTuple):
    objects: Callable[[Situation, Proposal], bool]
    kinds: Collection[Kind]
    sentence: str


# While one of these holds, no model is asked about that kind of offer.
CUSTOMER_RULES = (
    Rule(opted_out, EVERY_KIND, "the customer asked for no more suggestions"),
    Rule(sensitive_session, EVERY_KIND, "this session mentioned an allergy, a bereavement or a claim"),
    Rule(muted_channel, EVERY_KIND, "this kind of offer is switched off on this channel"),
    Rule(no_consent, MARKETING, "the customer has not consented to marketing"),
    Rule(not_eligible, INSURANCE, "there is no insurance left that the customer may buy"),
)
MOMENT_RULES = (
    Rule(reply_asks, EVERY_KIND, "the reply already asks a question"),
    Rule(off_topic, INSURANCE, "this turn was about something else"),
    Rule(just_offered, PITCHES, "the last reply carried an offer"),
    Rule(once_a_session, PITCHES, "this kind of offer is made once a session"),
    Rule(refused_before, PITCHES, f"the customer refused this within {MEMORY.days} days"),
    Rule(refusal_pause, EVERY_KIND, "offers are paused after a refusal"),
    Rule(session_cap, EVERY_KIND, "this session has had its share of offers"),
    Rule(weekly_cap, EVERY_KIND, "this week has had its share of offers"),
)
PRODUCT_RULES = (
    Rule(unknown_product, PRODUCTS, "the product is unknown, or it was not clear which was meant"),
    Rule(not_for_sale, PRODUCTS, "the product is not for sale"),
    Rule(out_of_stock, PRODUCTS, "the product is out of stock"),
    Rule(on_the_list, PRODUCTS, "the product is on the list already"),
    Rule(already_offered, PRODUCTS, "the product was offered earlier in this session"),
)
RULES = CUSTOMER_RULES + PRODUCT_RULES + MOMENT_RULES


def objection(now: Situation, proposal: Proposal, rules: Iterable[Rule] = RULES) -> str | None:
    """The name of the first rule that forbids the proposal."""
    for rule in rules:
        if proposal.kind in rule.kinds and rule.objects(now, proposal):
            return rule.objects.__name__
    return None
