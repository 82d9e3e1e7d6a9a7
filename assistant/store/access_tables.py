"""Who may call the server."""

from sqlalchemy import Column, Table, Text

from tact.assistant.store.schema import Instant, metadata

api_keys = Table(
    "api_keys",
    metadata,
    Column("id", Text, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("customer_id", Text),
    Column("created", Instant, nullable=False),
)
