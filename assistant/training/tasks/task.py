"""What training needs to know about a model."""

from collections.abc import Sequence
from typing import Any, Protocol

from tact.assistant.registry.cards import Boundary
from tact.assistant.training.exams import Exam

MOST_CASES = 10_000  # more would slow the verdict without changing it
MOST_CUSTOMERS = 2500  # where each case is a ranking, or a conversation


class Task(Protocol):
    """Making one raises `NotEnoughDataError` when there is too little to hold any out."""

    boundary: Boundary
    learns_from: str  # such as "1,204 conversations"
    encoder: str | None  # the fingerprint of the encoder whose sentence vectors are in the data

    def data(self, boundary: Boundary | None) -> Any:
        """What the model's `fit` takes: the records before the boundary, or all of them."""

    def exam(self) -> Exam:
        """Cases from beyond the boundary, each seeing only what came before it."""

    def rule(self, requests: Sequence[Any]) -> Sequence[Any]:
        """The simple rule's answers, from the same records as the trial."""
