"""One turn's predictions."""

from tact.assistant.predictions.types import Predictions, Unavailable, Wanted
from tact.assistant.shop import Shop


def predict(shop: Shop, wanted: Wanted) -> Predictions:
    parts = [part for part in ("question", "dialogue", "insurance", "related") if getattr(wanted, part) is not None]
    return Predictions(**dict.fromkeys(parts, Unavailable("no model is installed")))
