"""The simple rule that HConvoNet must beat: the customer has spoken of insurance, or of a bill that it would pay."""

import re
from collections.abc import Sequence

from tact.models.hconvonet.messages import CUSTOMER, IntentRequest, IntentResult

NAME = "keywords"

_KEYWORD = re.compile(
    r"\b(insurance|(un)?insured?|(vet|medical|hospital|dental|repair) (bill|fee|cost)s?)\b|保险|保險|投保|医药费|医疗费"
)
_REFUSAL = re.compile(r"\b(no|not|never|stop|already|dont)\b|n['’]t\b|不|别|已经")


def score(requests: Sequence[IntentRequest]) -> list[IntentResult]:
    """1 if the customer's latest line with a keyword holds no refusal, else 0."""
    return [_score(request) for request in requests]


def _score(request: IntentRequest) -> IntentResult:
    lines = [text.lower() for speaker, text in request.dialogue if speaker == CUSTOMER]
    latest = next((line for line in reversed(lines) if _KEYWORD.search(line)), None)
    return IntentResult(float(latest is not None and not _REFUSAL.search(latest)), cold=not lines)
