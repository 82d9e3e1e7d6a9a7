"""Zendesk Chat's export: one record for each chat, with its events nested under `history`."""

import json
from collections.abc import Iterator
from typing import Any

import polars as pl

from tact.assistant.errors import TactError
from tact.assistant.importing.directory import Directory
from tact.assistant.importing.formats.platform import Layout, derived_sheet, read_export
from tact.assistant.importing.sheet import ROW, Sheet
from tact.assistant.importing.source import Source, skip_where
from tact.assistant.importing.tables import SPECS, Kind
from tact.assistant.importing.values import Reading

_CHATS: Layout = {name: (Kind.TEXT, name) for name in ("id", "visitor", "history")}
_LINES: Layout = {
    "conversation_id": (Kind.TEXT, "id"),
    "email": (Kind.TEXT, "email"),
    "time": (Kind.TIME, "timestamp"),
    "speaker": (Kind.SPEAKER, "sender_type"),
    "text": (Kind.TEXT, "msg"),
}


def transcripts(sheet: Sheet, reading: Reading, directory: Directory) -> list[Source]:
    chats = read_export(sheet, _CHATS, reading, required=[]).unique("id", keep="last", maintain_order=True)
    schema = {header: pl.String for _, header, *_ in _LINES.values()} | {ROW: pl.Int64}
    messages = pl.DataFrame([m for chat in chats.iter_rows(named=True) for m in _messages(sheet, chat)], schema)
    lines = read_export(derived_sheet(sheet, messages), _LINES, reading, required=[])

    def batches() -> Iterator[pl.DataFrame]:
        yield lines.with_columns(
            skip_where(pl.col("email").is_null(), "the visitor gave no email, so is no customer"),
            customer_id=directory.customer(pl.col("email").str.to_lowercase()),
        )

    return [Source(sheet.name, SPECS["transcripts"], batches)]


def _messages(sheet: Sheet, chat: dict[str, Any]) -> list[dict[str, Any]]:
    """What people said, without joins, leaves and automated messages."""
    try:
        about = {"id": chat["id"], "email": json.loads(chat["visitor"] or "{}").get("email"), ROW: chat[ROW]}
        return [
            about | {name: str(event.get(name) or "") for name in ("timestamp", "sender_type", "msg")}
            for event in json.loads(chat["history"] or "[]")
            if event.get("type") == "chat.msg" and str(event.get("sender_type")).lower() in ("visitor", "agent")
        ]
    except (ValueError, AttributeError, TypeError) as error:
        raise TactError(
            f"{sheet.name}, row {chat[ROW]}: its visitor or history is not as Zendesk writes it."
        ) from error
