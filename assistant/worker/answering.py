"""The worker's one function. It knows nothing of its host, so mosec and Ray Serve can both run it."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import msgspec

from tact.assistant.errors import TactError
from tact.assistant.registry import known_model
from tact.assistant.worker import wire
from tact.assistant.worker.kinds import KINDS
from tact.assistant.worker.shelf import LoadingError, Shelf
from tact.assistant.worker.wire import Answer, Fault

log = logging.getLogger(__name__)


def answer_calls(shelf: Shelf, calls: Sequence[bytes]) -> list[bytes]:
    """An encoded reply for each encoded call. Asks of one model are scored together, and a bad one fails alone."""
    replies: list[list[Answer | Fault]] = []
    groups: dict[tuple[str, str | None], list[tuple[int, int, Any]]] = defaultdict(list)
    for call, body in enumerate(calls):
        try:
            asks = wire.decode_call(body)
        except msgspec.DecodeError as error:
            replies.append([Fault(f"malformed call: {error}")])
            continue
        replies.append([])
        for place, ask in enumerate(asks):
            try:
                request = KINDS[known_model(ask.model)].decode_request(ask.request)
            except (TactError, msgspec.DecodeError) as error:
                replies[call].append(Fault(f"malformed request: {error}"))
            else:
                groups[ask.model, ask.version].append((call, place, request))
                replies[call].append(Fault("not scored"))
    for (model, version), members in groups.items():
        outcomes = _score(shelf, model, version, [request for *_, request in members])
        for (call, place, _), outcome in zip(members, outcomes, strict=True):
            replies[call][place] = outcome
    return [wire.encode(reply) for reply in replies]


def _score(shelf: Shelf, name: str, wanted: str | None, requests: list[Any]) -> list[Answer | Fault]:
    try:
        version, model = shelf.take(name, wanted)
        return [Answer(version, msgspec.Raw(wire.encode(result))) for result in model.score(requests)]
    except TactError as error:
        return [Fault(str(error), isinstance(error, LoadingError))] * len(requests)
    except Exception as error:
        if len(requests) > 1:
            return [outcome for request in requests for outcome in _score(shelf, name, wanted, [request])]
        log.exception("%s failed on a request", name)
        return [Fault(f"{name} failed: {type(error).__name__}")]
