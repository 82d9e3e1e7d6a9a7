"""Training examples. A live dialogue is unfinished, so each conversation is learnt from as a run of prefixes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tact.models.errors import require
from tact.models.hconvonet.hearing import Listener, Utterance
from tact.models.hconvonet.messages import IntentRequest
from tact.models.hconvonet.network import Batch
from tact.models.profiles import ProfileReader
from tact.models.splits import split_by_time

MAX_PREFIXES = 8
MIN_CUSTOMERS = 10  # of each outcome
HELD_OUT_SHARE = 0.2


@dataclass(frozen=True)
class Examples:
    """`prefixes`, `labels`, `weights` and `held_out` have a row for each prefix; `whole` and `rows`, for each conversation."""

    prefixes: Batch
    labels: NDArray[np.bool_]
    weights: NDArray[np.float64]  # a conversation's prefixes sum to 1
    held_out: NDArray[np.bool_]
    whole: list[Sequence[Utterance]]
    rows: list[range]

    @classmethod
    def of(
        cls, outcomes: pl.DataFrame, requests: Sequence[IntentRequest], listener: Listener, profiles: ProfileReader
    ) -> Self:
        runs = [_prefixes(request.dialogue, listener) for request in requests]
        counts = np.array([len(run) for run in runs], dtype=np.int64)
        held_out = outcomes["customer_id"].is_in(_held_out_customers(outcomes.filter(counts > 0))).to_numpy()
        features, values = profiles.read([request.profile for request in requests])
        owner = np.repeat(np.arange(len(runs)), counts)
        return cls(
            prefixes=Batch([prefix for run in runs for prefix in run], features[owner], values[owner]),
            labels=outcomes["label"].cast(bool).to_numpy()[owner],
            weights=1 / counts[owner],
            held_out=held_out[owner],
            whole=[run[-1] for run in runs if run],
            rows=[range(end - count, end) for count, end in zip(counts, counts.cumsum(), strict=True) if count],
        )

    def batch(self, rows: Sequence[int]) -> Batch:
        dialogues, features, values = self.prefixes
        return Batch([dialogues[row] for row in rows], features[rows], values[rows])


def _prefixes(dialogue: Sequence[tuple[str, str]], listener: Listener) -> list[Sequence[Utterance]]:
    """What is heard after each of a few evenly spaced lines, the last among them."""
    ends: Iterable[int] = np.linspace(0, len(dialogue), MAX_PREFIXES + 1).round().astype(int)
    return list(dict.fromkeys(heard for end in ends if (heard := tuple(listener.hear(dialogue[:end])))))


def _held_out_customers(outcomes: pl.DataFrame) -> list[str]:
    """The latest of those who bought, and of those who did not. No one is on both sides."""
    customers = outcomes.group_by("customer_id").agg(pl.col("time").max(), pl.col("label").cast(bool).any())
    buyers, others = customers.filter("label"), customers.filter(~pl.col("label"))
    require("customers who talked and then took a policy", buyers.height, MIN_CUSTOMERS)
    require("customers who talked and took no policy", others.height, MIN_CUSTOMERS)
    return [id_ for group in (buyers, others) for id_ in split_by_time(group, HELD_OUT_SHARE)[1]["customer_id"]]
