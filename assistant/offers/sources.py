"""The four sources of offers: what each proposes at a moment, and what the models make of it."""

from collections.abc import Sequence

from sqlalchemy import Connection

from tact.assistant.catalog.finding.insured import insurance_spoken_of
from tact.assistant.offers.deals import deals_on_regulars, may_discount, personal_price
from tact.assistant.offers.policies import Policy
from tact.assistant.offers.reasons import BELOW_THRESHOLD, NO_DISCOUNT_PAYS, NOTHING_FITS, UNAVAILABLE
from tact.assistant.offers.rules import CUSTOMER_RULES, MOMENT_RULES, objection
from tact.assistant.offers.situation import Situation
from tact.assistant.offers.types import Proposal
from tact.assistant.predictions import Predictions, Ranking, Score, Unavailable, Wanted

RELATED_THRESHOLD = 0.2  # how much more often than by chance the two share a basket


def propose(connection: Connection, now: Situation, policy: Policy) -> list[Proposal]:
    """Each source's proposal with the rules' objection, if any. The closer to what was said, the earlier."""
    moment, proposals = now.moment, []
    if moment.product_question:
        proposals.append(asked := _checked(now, Proposal("add_to_list", moment.product_id)))
        if policy.offers_every_kind and (product := now.product(asked)) and may_discount(now, product):
            proposals.append(_checked(now, Proposal("deal", product.id, personal=True)))
    if not policy.offers_every_kind:
        return proposals
    if moment.plans_a_shop and not moment.product_question and not objection(now, Proposal("deal"), CUSTOMER_RULES):
        proposals += _first_allowed(now, deals_on_regulars(connection, now))
    if moment.added:
        proposals.append(Proposal("related", reason=objection(now, Proposal("related"), CUSTOMER_RULES + MOMENT_RULES)))
    if now.catalog.insurances:
        proposals.append(_checked(now, Proposal("insurance")))
    return proposals


def wanted_for(now: Situation, policy: Policy, proposals: Sequence[Proposal]) -> Wanted | None:
    """Only what the rules still allow, except that HConvoNet hears every turn of a customer who might be insured."""
    moment = now.moment
    # A personal deal rests on the add-to-list score, and a running deal on none.
    allowed = {"add_to_list" if each.personal else each.kind for each in proposals if not each.reason}
    listens = any(each.kind == "insurance" and not objection(now, each, CUSTOMER_RULES) for each in proposals)
    if not listens and allowed <= {"deal"}:
        return None
    product_id = moment.product_id if "add_to_list" in allowed else None
    return Wanted(
        moment.customer_id,
        moment.time,
        question=(product_id, moment.text, moment.vector) if product_id else None,
        dialogue=(moment.dialogue or [("customer", moment.text)]) if listens else None,
        insurance=now.insurable if "insurance" in allowed else None,
        related=moment.added if "related" in allowed else None,
        versions=policy.versions,
        rules_only=policy.rules_only,
    )


def weigh(now: Situation, policy: Policy, proposal: Proposal, predictions: Predictions) -> Proposal:
    """The proposal with its score and product, or with the reason why the models would not make it."""
    if proposal.kind == "insurance":
        return _weigh_insurance(now, proposal, predictions)
    if proposal.reason:
        return proposal
    if proposal.kind == "related":
        return _weigh_related(now, predictions.related)
    if proposal.kind == "add_to_list":
        threshold = now.settings.offer_threshold if policy.threshold is None else policy.threshold
        return _weigh_score(proposal, predictions.question, threshold)
    return _weigh_discount(now, proposal, predictions.question) if proposal.personal else proposal


def _weigh_score(proposal: Proposal, score: Score | Unavailable | None, threshold: float | None = None) -> Proposal:
    if isinstance(score, Score):
        proposal.score, proposal.source = score.probability, score.source
        proposal.threshold = score.threshold if threshold is None else threshold
        if proposal.score < proposal.threshold:
            proposal.reason = proposal.reason or BELOW_THRESHOLD
    else:
        proposal.reason = proposal.reason or UNAVAILABLE
    return proposal


def _weigh_insurance(now: Situation, proposal: Proposal, predictions: Predictions) -> Proposal:
    if _weigh_score(proposal, predictions.dialogue).reason:
        return proposal
    ranking = predictions.insurance
    if not isinstance(ranking, Ranking):
        proposal.reason = UNAVAILABLE
        return proposal
    # HCDIR knows purchases and not words, so alone it can answer a worry about vets with travel insurance.
    spoken_of = insurance_spoken_of(now.catalog.insurances, now.moment.text)
    if fitting := [item.item_id for item in ranking.items if not spoken_of or item.item_id in spoken_of]:
        proposal.product_id, proposal.chosen_by = fitting[0], ranking.source
    else:
        proposal.reason = NOTHING_FITS
    return proposal


def _weigh_related(now: Situation, ranking: Ranking | Unavailable | None) -> Proposal:
    if not isinstance(ranking, Ranking):
        return Proposal("related", reason=UNAVAILABLE)
    for item in ranking.items:
        if not objection(now, candidate := Proposal("related", item.item_id)):
            return _weigh_score(candidate, Score(item.score, RELATED_THRESHOLD, ranking.source))
    return Proposal("related", source=ranking.source, reason=NOTHING_FITS)


def _weigh_discount(now: Situation, proposal: Proposal, score: Score | Unavailable | None) -> Proposal:
    product = now.product(proposal)
    if isinstance(score, Score) and product:
        proposal.score, proposal.source = score.probability, score.source
        proposal.price = personal_price(now, product, score.probability)
        proposal.reason = NO_DISCOUNT_PAYS if proposal.price is None else None
    else:
        proposal.reason = UNAVAILABLE
    return proposal


def _checked(now: Situation, proposal: Proposal) -> Proposal:
    proposal.reason = objection(now, proposal)
    return proposal


def _first_allowed(now: Situation, candidates: Sequence[Proposal]) -> list[Proposal]:
    """The first that the rules allow, else the first, so that the log says what stopped it."""
    checked = [_checked(now, candidate) for candidate in candidates]
    return sorted(checked, key=lambda proposal: proposal.reason is not None)[:1]
