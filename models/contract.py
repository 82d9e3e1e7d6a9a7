"""What every model can do."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol, Self, TypeVar

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, its steps done and its steps in all. A stage that stops early ends on done == all."""

Data_contra = TypeVar("Data_contra", contravariant=True)
Config_contra = TypeVar("Config_contra", contravariant=True)
Request_contra = TypeVar("Request_contra", contravariant=True)
Result_co = TypeVar("Result_co", covariant=True)


def silent(stage: str, done: int, total: int) -> None:
    """The progress callback that shows nothing."""


class Model(Protocol[Data_contra, Config_contra, Request_contra, Result_co]):
    """Data is Polars frames with text ids. Requests and results are msgspec Structs that need no torch."""

    @classmethod
    def fit(
        cls,
        data: Data_contra,
        config: Config_contra | None = None,
        *,
        seed: int = 0,
        device: str | None = None,
        progress: Progress = silent,
    ) -> Self:
        """The same data and seed give the same model on the CPU. Raises `NotEnoughDataError`."""

    def score(self, requests: Sequence[Request_contra]) -> Sequence[Result_co]:
        """One result a request, whatever else is in the batch. With nothing to go on, a result has `cold` set."""

    def save(self, folder: Path) -> None:
        """Writes JSON and safetensors, never a pickle."""

    @classmethod
    def load(cls, folder: Path, device: str | None = None) -> Self:
        """Raises `ModelFileError` unless the folder holds this kind of model in a format that this release reads."""
