"""The one decision: sources propose, the rules object, the models score, and the customer's arm picks at most one."""

from collections.abc import Sequence

from tact.assistant.catalog import current_catalog
from tact.assistant.demo import NAMED_CUSTOMERS
from tact.assistant.offers.deals import personal_deal_ends
from tact.assistant.offers.enrolment import find_enrolment
from tact.assistant.offers.matched_rate import MatchedRate
from tact.assistant.offers.policies import Policy, draw, parse_policy
from tact.assistant.offers.reasons import ANOTHER_OFFER, BELOW_THRESHOLD, COIN_TOSS, HOLDOUT, NEVER, UNAVAILABLE
from tact.assistant.offers.situation import Situation, read_situation
from tact.assistant.offers.sources import propose, wanted_for, weigh
from tact.assistant.offers.types import Decision, Moment, Offer, Proposal
from tact.assistant.predictions import Predictions, predict
from tact.assistant.shop import Shop

LEFT_TO_CHANCE = (None, BELOW_THRESHOLD, UNAVAILABLE)


def decide(shop: Shop, moment: Moment) -> Decision | None:
    """What to offer, if anything. It writes nothing: pass the result to `record`. None leaves nothing to record."""
    catalog = current_catalog(shop)
    with shop.db.read() as connection:
        enrolment = find_enrolment(connection, moment.customer_id)
        arm = enrolment.arm if enrolment else shop.settings.offer_policy
        policy = parse_policy(arm)
        insures = policy.offers_every_kind and bool(catalog.insurances)
        is_a_chance = moment.product_question or insures or (policy.offers_every_kind and moment.plans_a_shop)
        if not is_a_chance:
            is_news = moment.sensitive or (enrolment and not enrolment.stored)
            return Decision(moment, arm, enrolment, (), 0, None) if is_news else None
        now = read_situation(connection, shop.settings, catalog, moment, with_insurance=insures)
        proposals = propose(connection, now, policy)

    if policy.asks_models:
        wanted = wanted_for(now, policy, proposals)
        predictions = predict(shop, wanted) if wanted else Predictions()
        proposals = [weigh(now, policy, proposal, predictions) for proposal in proposals]

    probability = _apply_policy(shop, policy, moment, proposals)
    if arm == "model" and not enrolment and moment.customer_id not in NAMED_CUSTOMERS:
        probability *= 1 - shop.settings.holdout
        if draw(HOLDOUT, moment.customer_id) < shop.settings.holdout:
            arm = HOLDOUT
            _silence(proposals, HOLDOUT)

    # The first that stands; failing that, the first of all, which is the closest to what the customer said.
    proposals.sort(key=lambda proposal: proposal.reason is not None)
    _silence(proposals[1:], ANOTHER_OFFER)
    return Decision(moment, arm, enrolment, proposals, probability, _offer(now, proposals))


def _apply_policy(shop: Shop, policy: Policy, moment: Moment, proposals: Sequence[Proposal]) -> float:
    """Gives the policy its say, and returns the probability that it had of showing an offer."""
    if policy.by == "never":
        _silence(proposals, NEVER)
    elif policy.by == "random" and proposals[0].reason in LEFT_TO_CHANCE:
        rate = shop.part(MatchedRate).at(moment.time) if policy.rate is None else policy.rate
        proposals[0].reason = None if draw("coin", moment.turn_id) < rate else COIN_TOSS
        return rate
    return float(any(proposal.reason is None for proposal in proposals))


def _silence(proposals: Sequence[Proposal], reason: str) -> None:
    for proposal in proposals:
        proposal.reason = proposal.reason or reason


def _offer(now: Situation, proposals: Sequence[Proposal]) -> Offer | None:
    if not proposals or (best := proposals[0]).reason or best.product_id is None:
        return None
    return Offer(best.kind, best.product_id, best.price, personal_deal_ends(now) if best.personal else None)
