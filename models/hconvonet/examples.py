"""Training examples. A live dialogue is unfinished, so each conversation is learnt from as a run of prefixes."""

from collections.abc import Sequence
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

PREFIXES = 4
MIN_CUSTOMERS = 10  # of each outcome
HELD_OUT_SHARE = 0.2


@dataclass(frozen=True)
class Examples:
    """`whole` and `rows` have an entry for each conversation; the rest, for each prefix."""

    prefixes: Batch
    labels: NDArray[np.bool_]
    weights: NDArray[np.float64]  # a conversation's sum to 1, and a longer prefix, which tells more, has more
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
        prefixes = [prefix for run in runs for prefix in run]
        lengths = np.array([len(prefix) for prefix in prefixes]) ** 2
        return cls(
            prefixes=Batch(prefixes, features[owner], values[owner]),
            labels=outcomes["label"].cast(bool).to_numpy()[owner],
            weights=lengths / np.bincount(owner, lengths)[owner],
            held_out=held_out[owner],
            whole=[run[-1] for run in runs if run],
            rows=[range(end - count, end) for count, end in zip(counts, counts.cumsum(), strict=True) if count],
        )

    def batch(self, rows: Sequence[int]) -> Batch:
        dialogues, features, values = self.prefixes
        return Batch([dialogues[row] for row in rows], features[rows], values[rows])


def _prefixes(dialogue: Sequence[tuple[str, str]], listener: Listener) -> list[Sequence[Utterance]]:
    """What is heard after each of a few evenly spaced lines. The last is the whole conversation.

    Each comes with the agent's lines, as a call does, and without them, as a live chat does.
    """
    ends = np.linspace(0, len(dialogue), PREFIXES + 1).round().astype(int)
    calls = [tuple(heard) for end in ends if (heard := listener.hear(dialogue[:end]))]
    chats = [tuple(utterance for utterance in call if utterance.from_customer) for call in calls]
    return list(dict.fromkeys(chats + calls))


def _held_out_customers(outcomes: pl.DataFrame) -> list[str]:
    """The latest of those who bought, and of those who did not. No one is on both sides."""
    customers = outcomes.group_by("customer_id").agg(pl.col("time").max(), pl.col("label").cast(bool).any())
    buyers, others = customers.filter("label"), customers.filter(~pl.col("label"))
    require("customers who talked and then took a policy", buyers.height, MIN_CUSTOMERS)
    require("customers who talked and took no policy", others.height, MIN_CUSTOMERS)
    return [id_ for group in (buyers, others) for id_ in split_by_time(group, HELD_OUT_SHARE)[1]["customer_id"]]
