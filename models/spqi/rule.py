"""The simple thing that SPQI must beat."""

from collections.abc import Callable, Sequence

from tact.models.spqi.messages import LABEL_DAYS, MAX_PURCHASES, QuestionRequest, QuestionResult

NAME = "bought-in-last-28-days"
THRESHOLD = 0.5


def score(requests: Sequence[QuestionRequest], category_of: Callable[[str], str | None]) -> list[QuestionResult]:
    """1 if the customer bought the product, or any in its category, in the last 28 days of the records; else 0."""
    return [
        QuestionResult(float(_bought_lately(request, category_of)), cold=not request.history.times)
        for request in requests
    ]


def _bought_lately(request: QuestionRequest, category_of: Callable[[str], str | None]) -> bool:
    recent = request.history.window(request.as_of, LABEL_DAYS, MAX_PURCHASES).product_ids
    category = category_of(request.product_id)
    return request.product_id in recent or (category is not None and category in map(category_of, recent))
