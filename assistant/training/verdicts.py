"""Each model's standing in plain words, for the terminal and for pages."""

from dataclasses import dataclass

from tact.assistant import registry
from tact.assistant.demo import is_demo
from tact.assistant.predictions.rules import RULES
from tact.assistant.predictions.serving import serving, usable
from tact.assistant.registry.cards import Card, Comparison, Standing, Verdict
from tact.assistant.shop import Shop
from tact.assistant.worker.kinds import KINDS

SIMULATED = ", all simulated"


@dataclass(frozen=True)
class Account:
    """What there is to say about one model."""

    title: str
    decides: str
    status: str
    findings: list[str]
    verdict: Verdict | None


def accounts(shop: Shop, standings: registry.Registry | None = None) -> list[Account]:
    return [_account(shop, name, standing) for name, standing in (standings or registry.read(shop.home)).items()]


def as_text(account: Account) -> str:
    return "\n  ".join([f"{account.title}: {account.decides}", account.status, *account.findings])


def _account(shop: Shop, name: str, standing: Standing) -> Account:
    card, simulated = standing.card(standing.serving), is_demo(shop)
    status, findings, verdict = f"The simple rule {RULES[name].name} is serving.", [], standing.rejected
    if card and usable(shop, card):
        status, findings, verdict = _serving(card), _findings(card.verdict, simulated), card.verdict
    elif card:
        findings.append(f"{card.version} was trained with another text encoder. Run `tact train`.")
    elif not standing.cards and not standing.setback:
        findings.append("The model has not been trained. Run `tact train`.")
    if standing.setback:
        findings.append(f"The last training was {standing.setback}.")
    if standing.rejected:
        findings += _findings(standing.rejected, simulated)
    return Account(KINDS[name].title, KINDS[name].decides, status, findings, verdict)


def _serving(card: Card) -> str:
    offers = f" It prompts from a probability of {card.threshold:.2f}." if card.threshold else ""
    return f"{card.version} is serving, trained on {card.trained:%Y-%m-%d} from {card.learnt_from}.{offers}"


def _findings(verdict: Verdict, simulated: bool) -> list[str]:
    own = verdict.estimate
    figure = f"{verdict.measure} {own.value:.3f} (95% interval {own.low:.3f} to {own.high:.3f})"
    cases = f"{verdict.cases:,} held-out {verdict.held_out}{SIMULATED * simulated}"
    return [f"{figure} on {cases}.", *map(_compared, verdict.comparisons)]


def _compared(comparison: Comparison) -> str:
    lead = comparison.lead
    figures = f"{comparison.value:.3f}; the lead is {lead.value:+.3f}, {lead.low:+.3f} to {lead.high:+.3f}"
    return f"{comparison.outcome.capitalize()} {comparison.rival} ({figures})."


def version_lines(shop: Shop) -> list[str]:
    """A line for each simple rule and stored version. A star marks what serves."""
    lines = []
    for name, standing in registry.read(shop.home).items():
        served = serving(shop, name)
        lines += [name, f"  {' ' if served else '*'} {registry.RULE:<14}{RULES[name].name}"]
        for card in standing.cards:
            figure = f"{card.verdict.measure} {card.verdict.estimate.value:.3f}"
            mark = "*" if card == served else " "
            data = card.learnt_from + SIMULATED * is_demo(shop)
            lines.append(f"  {mark} {card.version:<14}{card.trained:%Y-%m-%d %H:%M} UTC, {figure}, {data}")
    return lines
