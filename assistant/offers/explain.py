"""A logged decision in plain words, for `/why` and the console."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import select

from tact.assistant.catalog import Catalog, current_catalog
from tact.assistant.offers.reasons import SENTENCES, SHOWN
from tact.assistant.offers.rules import RULES
from tact.assistant.offers.types import Proposal
from tact.assistant.shop import Shop
from tact.assistant.store.conversation_tables import turns
from tact.assistant.store.offer_tables import decisions

KINDS = {"add_to_list": "Add to list", "deal": "Deal", "insurance": "Insurance", "related": "Related item"}
REASONS = {rule.objects.__name__: rule.sentence for rule in RULES} | SENTENCES


class Explanation(NamedTuple):
    subject: str
    proposal: Proposal

    @property
    def sentence(self) -> str:
        return REASONS[self.proposal.reason or SHOWN]

    @property
    def scoring(self) -> str | None:
        proposal = self.proposal
        if proposal.score is None:
            return None
        if proposal.kind == "insurance" and proposal.threshold == 1:  # what a model that has heard nothing gives
            return f"nothing said so far bears on insurance ({proposal.source})"
        needed = "" if proposal.threshold is None else f", threshold {proposal.threshold:.2f}"
        chosen = f"; chosen by {proposal.chosen_by}" if proposal.chosen_by else ""
        return f"score {proposal.score:.2f}{needed} ({proposal.source}{chosen})"


def explain(catalog: Catalog, logged: Iterable[dict[str, Any]]) -> list[Explanation]:
    explanations = []
    for proposal in msgspec.convert(logged, list[Proposal]):
        subject = "Personal deal" if proposal.personal else KINDS[proposal.kind]
        if proposal.product_id:
            find = catalog.insurance if proposal.kind == "insurance" else catalog.product
            item = find(proposal.product_id)
            subject += f": {item.label('en') if item else proposal.product_id}"
        explanations.append(Explanation(subject, proposal))
    return explanations


def explain_last(shop: Shop, customer_id: str) -> str:
    """The scores and the rule behind the customer's last decision."""
    with shop.db.read() as connection:
        row = connection.execute(
            select(decisions, turns.c.message)
            .outerjoin_from(decisions, turns, turns.c.id == decisions.c.turn_id)
            .where(decisions.c.customer_id == customer_id)
            .order_by(decisions.c.time.desc())
            .limit(1)
        ).first()
    if row is None:
        return "There has been no chance to offer anything yet. Ask about a product."
    after = f' after "{row.message}"' if row.message else ""
    policy = f"arm {row.arm} of the experiment {row.experiment}" if row.experiment else f"policy {row.arm}"
    lines = [f"{'An offer' if row.shown else 'No offer'}{after} ({policy})."]
    for explanation in explain(current_catalog(shop), row.proposals):
        lines.append(f"  {explanation.subject}")
        if explanation.scoring:
            lines.append(f"    {explanation.scoring}")
        reason = explanation.proposal.reason
        result = f"silent ({reason})" if reason else "offered"
        lines.append(f"    {result}: {explanation.sentence}")
    return "\n".join(lines)
