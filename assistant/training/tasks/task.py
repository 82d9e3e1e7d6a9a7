"""What training needs to know about a model."""

from collections.abc import Sequence
from typing import Any, Protocol

from tact.assistant.training.cards import Boundary
from tact.assistant.training.exams import Exam, Rival

MOST_CASES = 10_000  # more would slow the verdict without changing it


class Task(Protocol):
    """Making one raises `NotEnoughDataError` when there is too little to hold any out."""

    boundary: Boundary
    learns_from: str  # such as "1,204 conversations"
    encoder: str | None  # the fingerprint of the encoder whose sentence vectors are in the data

    def data(self, boundary: Boundary | None) -> Any:
        """What the model's `fit` takes: the records before the boundary, or all of them."""

    def exam(self) -> Exam:
        """Cases from beyond the boundary, each seeing only what came before it."""

    def rule(self, requests: Sequence[Any]) -> Rival:
        """The simple rule's answers, from the same records as the trial."""


def counted(count: int, plural: str) -> str:
    return f"{count:,} {plural}"
