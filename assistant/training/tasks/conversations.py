"""HConvoNet's task: does a policy follow a conversation within 15 days?"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

import polars as pl
import yaml
from polars import col
from sqlalchemy import Select, func, literal, select

from tact.assistant.paths import DATA
from tact.assistant.predictions.customers import intent_request
from tact.assistant.registry.cards import Boundary
from tact.assistant.store.conversation_tables import turns
from tact.assistant.store.offer_tables import decisions
from tact.assistant.store.shop_tables import customers, transcripts
from tact.assistant.training.exams import Exam, YesNoExam
from tact.assistant.training.holdout import before, find_boundary, held_out
from tact.assistant.training.records import UNPROMPTED, Records, text_frame
from tact.assistant.training.tasks.task import MOST_CUSTOMERS
from tact.models.contract import Progress
from tact.models.errors import require
from tact.models.hconvonet import rule
from tact.models.hconvonet.data import Conversations
from tact.models.hconvonet.messages import CUSTOMER

LABEL_DAYS = 15
FEWEST_CONVERSATIONS = 50
MOST_CONVERSATIONS, MOST_LINES = 10_000, 150_000  # of the newest calls, and as many of the newest chats
LINE_COLUMNS = ("conversation_id", "customer_id", "time", "speaker", "text")

_CALLS = select(*transcripts.c[LINE_COLUMNS]).order_by(transcripts.c.id)
_CHATS = (
    select(
        ("chat " + turns.c.session_id).label("conversation_id"),
        *turns.c["customer_id", "time"],
        literal(CUSTOMER).label("speaker"),
        turns.c.message.label("text"),
    )
    .join_from(turns, customers, customers.c.id == turns.c.customer_id)  # a guest's policies are not on record
    .where(turns.c.session_id.in_(select(decisions.c.session_id).where(UNPROMPTED)))
    .order_by(turns.c.time, turns.c.id)
)


class ConversationTask:
    encoder: str | None = None  # the word vectors are stored in the model

    def __init__(self, records: Records, seed: int, progress: Progress) -> None:
        self._records = records
        calls, chats = map(self._labelled, (_CALLS, _CHATS))
        self._all = pl.concat([calls, chats])
        what = f"conversations that the purchases or policies outlast by {LABEL_DAYS} days"
        require(what, self._all.height, FEWEST_CONVERSATIONS)
        self._people = records.people(self._all["customer_id"])
        self.boundary = find_boundary(self._all)
        parts = {"calls": calls.height, "logged chats": chats.height}
        self.learns_from = " and ".join(f"{count:,} {what}" for what, count in parts.items() if count)

    def data(self, boundary: Boundary | None) -> Conversations:
        kept = before(self._all, boundary)
        profiles = [
            self._people[customer_id].profile(time) | {"conversation_id": key}
            for key, customer_id, time in kept.select("conversation_id", "customer_id", "time").iter_rows()
        ]
        return Conversations(
            outcomes=kept.select("conversation_id", "customer_id", "time", "label"),
            lines=kept.select("conversation_id", "speaker", "text").explode("speaker", "text"),
            profiles=text_frame(profiles) if profiles else None,
            word_vectors=self._records.word_vectors,
            ordinary_talk=ordinary_talk(),
        )

    def exam(self) -> Exam:
        """Each conversation is heard twice, halfway and whole, since live turns score it as it runs."""
        late = self._all.filter(held_out(self._all, self.boundary)).tail(MOST_CUSTOMERS)
        heard = [late.with_columns(heard=col("text").list.len().truediv(part).ceil().cast(int)) for part in (2, 1)]
        cases = pl.concat(heard).rename({"label": "truth"})
        requests = [
            intent_request(self._people[case["customer_id"]], case["time"], dialogue_of(case)[: case["heard"]])
            for case in cases.iter_rows(named=True)
        ]
        return YesNoExam(cases, requests, "half and whole conversations", lift=True)

    def rule(self, requests: Sequence[Any]) -> Sequence[Any]:
        return rule.score(requests)

    def _labelled(self, lines: Select[*tuple[Any, ...]]) -> pl.DataFrame:
        """A policy often has a date and no time, so one dated on the day of the conversation counts."""
        end = self._records.insurance_end
        mature = _newest(lines, end - timedelta(LABEL_DAYS)) if end else lines.limit(0)
        talks = conversations(self._records.read(mature))
        talks = talks.filter(col("text").list.len().cum_sum(reverse=True) <= MOST_LINES)
        zone = self._records.shop.settings.time_zone.key
        day = col("began").dt.convert_time_zone(zone).dt.truncate("1d").dt.convert_time_zone("UTC")
        deadline = col("time") + timedelta(LABEL_DAYS)
        sold = talks.join(self._records.policies, "customer_id").filter(col("starts").is_between(day, deadline))
        return talks.with_columns(label=col("conversation_id").is_in(sold["conversation_id"].implode()))


def _newest(lines: Select[*tuple[Any, ...]], until: datetime) -> Select[*tuple[Any, ...]]:
    """Only the lines of the latest conversations to have ended by then."""
    every = lines.order_by(None).subquery().c
    ended = func.max(every.time)
    over = select(every.conversation_id).group_by(every.conversation_id).having(ended <= until)
    chosen = over.order_by(ended.desc(), every.conversation_id).limit(MOST_CONVERSATIONS)
    return lines.where(lines.selected_columns.conversation_id.in_(chosen))


def conversations(lines: pl.DataFrame) -> pl.DataFrame:
    """A row for each conversation, by the `time` of its last line. Lines whose times tie keep their order."""
    grouped = lines.sort("time", maintain_order=True).group_by("conversation_id")
    talks = grouped.agg(col("customer_id").first(), col("time").max(), "speaker", "text", began=col("time").min())
    return talks.sort("time", "conversation_id")


def dialogue_of(conversation: dict[str, Any]) -> list[tuple[str, str]]:
    return list(zip(conversation["speaker"], conversation["text"], strict=True))


def ordinary_talk() -> list[str]:
    """The bot's examples of plain shopping talk, which a live chat is full of and a call with an agent is not."""
    return [
        line.removeprefix("- ")
        for file in sorted((DATA / "nlu").rglob("*.yml"))
        for entry in yaml.load(file.read_text(encoding="utf-8"), yaml.CSafeLoader)["nlu"]
        if not entry["intent"].startswith(("small_talk", "insurance_"))
        for line in entry["examples"].splitlines()
    ]
