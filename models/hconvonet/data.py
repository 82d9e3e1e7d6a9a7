"""What HConvoNet learns from."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from tact.models.hconvonet.messages import IntentRequest
from tact.models.profiles import profiles_by
from tact.models.words import WordVectors


@dataclass(frozen=True)
class Conversations:
    """Finished conversations and how each ended.

    - `outcomes`: conversation_id, customer_id, time, label (true if a policy followed).
    - `lines`: conversation_id, speaker, text, in spoken order.
    - `profiles`: conversation_id and a column for each field, as it stood at the time. Null is unknown.
    - `word_vectors`: where word vectors start from. Without it they start at random.
    - `ordinary_talk`: things that shoppers say with no thought of insurance, such as "how much is milk".
    """

    outcomes: pl.DataFrame
    lines: pl.DataFrame
    profiles: pl.DataFrame | None = None
    word_vectors: WordVectors | None = None
    ordinary_talk: Sequence[str] = ()

    def requests(self) -> list[IntentRequest]:
        """Each conversation of `outcomes`, whole, as a live turn would present it."""
        dialogues: dict[str, list[tuple[str, str]]] = {key: [] for key in self.outcomes["conversation_id"]}
        for key, speaker, text in self.lines.select("conversation_id", "speaker", "text").iter_rows():
            if key in dialogues:
                dialogues[key].append((speaker, text))
        profiles = profiles_by("conversation_id", self.profiles)
        return [IntentRequest(dialogue, profiles.get(key, {})) for key, dialogue in dialogues.items()]
