"""One turn's predictions."""

from typing import Any

import msgspec
from prometheus_client import Counter

from tact.assistant.errors import TactError
from tact.assistant.predictions.connection import WorkerClient
from tact.assistant.predictions.requests import requests_for
from tact.assistant.predictions.rules import RULES
from tact.assistant.predictions.serving import current_registry, serving, usable
from tact.assistant.predictions.types import Predictions, Ranked, Ranking, Score, Unavailable, Wanted
from tact.assistant.shop import Shop
from tact.assistant.worker import wire
from tact.assistant.worker.kinds import KINDS

Outcome = Score | Ranking | Unavailable
NOT_THE_MOMENT = Ranking((), "none")
MISSED = Counter("tact_missed_predictions", "Requests that the worker failed or answered too late", ["model"])


def predict(shop: Shop, wanted: Wanted) -> Predictions:
    """Trained models answer from the worker, in one call, and the others' simple rules answer here.

    Insurance that is wanted along with a dialogue is ranked, in a second call, only if the dialogue's score passes.
    That is rare, so most turns are spared it.
    """
    parts = {"spqi": wanted.question, "hconvonet": wanted.dialogue, "item_item": wanted.related}
    if wanted.dialogue is None:
        parts["hcdir"] = wanted.insurance
    outcomes: dict[str, Any] = _ask(shop, wanted, [model for model, part in parts.items() if part is not None])
    if wanted.insurance is not None and (intent := outcomes.get("hconvonet")):
        keen = isinstance(intent, Score) and intent.passes
        outcomes |= _ask(shop, wanted, ["hcdir"]) if keen else {"hcdir": NOT_THE_MOMENT}
    return Predictions(*map(outcomes.get, ("spqi", "hconvonet", "hcdir", "item_item")))


def _ask(shop: Shop, wanted: Wanted, models: list[str]) -> dict[str, Outcome]:
    try:
        current_registry(shop)
    except TactError as error:  # a damaged registry costs the offer, and not the answer
        return dict.fromkeys(models, Unavailable(str(error)))
    requests = requests_for(shop, wanted, models)
    asks = [
        wire.Ask(model, msgspec.Raw(wire.encode(request)), wanted.versions.get(model))
        for model, request in requests.items()
        if not wanted.rules_only and (model in wanted.versions or serving(shop, model))
    ]
    outcomes = {}
    for ask, reply in zip(asks, shop.part(WorkerClient).call(asks) if asks else (), strict=True):
        # Until a model's first version has loaded, its rule goes on answering.
        if not (isinstance(reply, wire.Fault) and reply.loading and ask.version is None):
            outcomes[ask.model] = _from_worker(shop, ask.model, reply)
    return {model: outcomes.get(model) or _from_rule(shop, model, request) for model, request in requests.items()}


def _from_worker(shop: Shop, model: str, reply: wire.Answer | wire.Fault) -> Outcome:
    if isinstance(reply, wire.Fault):
        MISSED.labels(model).inc()
        return Unavailable(reply.reason)
    card = current_registry(shop)[model].card(reply.version)
    if card is None or not usable(shop, card):
        return Unavailable(f"{reply.version} is not a version that this shop can use")
    return _outcome(KINDS[model].decode_result(reply.result), card.threshold, card.version)


def _from_rule(shop: Shop, model: str, request: Any) -> Outcome:
    rule = RULES[model]
    return _outcome(rule.score(shop, [request])[0], rule.threshold, f"rule:{rule.name}")


def _outcome(result: Any, threshold: float, source: str) -> Outcome:
    if hasattr(result, "ranking"):
        return Ranking([Ranked(*item) for item in result.ranking], source)
    return Score(result.probability, threshold, source)
