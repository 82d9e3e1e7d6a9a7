"""Prometheus metrics of turns."""

from prometheus_client import Counter, Histogram

from tact.assistant.gateway.messages import Reply

TURN_SECONDS = Histogram(
    "tact_turn_seconds",
    "Time from a message to its reply",
    ["channel"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10),
)
OFFERS = Counter("tact_offers", "Replies that made an unasked offer", ["kind"])
FALLBACKS = Counter("tact_fallbacks", "Replies that were an apology: `failed` or `not_understood`", ["cause"])
# Made now, because Prometheus sees no rise in a series that first appears at 1.
_FAILED, _NOT_UNDERSTOOD = FALLBACKS.labels("failed"), FALLBACKS.labels("not_understood")


def observe(channel: str, reply: Reply, seconds: float) -> None:
    TURN_SECONDS.labels(channel).observe(seconds)
    if offer := reply.about.get("offer"):
        OFFERS.labels(offer["kind"]).inc()
    if reply.failed:
        _FAILED.inc()
    elif reply.about.get("intent") == "out_of_scope":
        _NOT_UNDERSTOOD.inc()
