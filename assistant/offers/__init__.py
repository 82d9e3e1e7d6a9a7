"""What Tact says unasked. `decide` is the one place that chooses, and `rules.py` holds what it may not do."""

from tact.assistant.offers.decision import decide
from tact.assistant.offers.explain import explain_last
from tact.assistant.offers.log import opt_in, opt_out, record, settle
from tact.assistant.offers.types import Decision, Kind, Moment, Offer, Outcome

__all__ = [
    "Decision",
    "Kind",
    "Moment",
    "Offer",
    "Outcome",
    "decide",
    "explain_last",
    "opt_in",
    "opt_out",
    "record",
    "settle",
]
