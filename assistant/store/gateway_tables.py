"""What the gateway keeps: who may call it, and where each conversation stands."""

from sqlalchemy import JSON, Column, Table, Text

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

# Short-lived secrets for one customer: a web chat's token, or the code that links a speaker.
passes = Table(
    "passes",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("purpose", Text, nullable=False),
    Column("customer_id", Text, nullable=False),
    Column("expires", Instant, nullable=False, index=True),
)

alexa_links = Table(
    "alexa_links",
    metadata,
    Column("speaker", Text, primary_key=True),
    Column("customer_id", Text, nullable=False, index=True),
    Column("time", Instant, nullable=False),
)

# Requests that are recent enough to be replayed.
alexa_requests = Table(
    "alexa_requests",
    metadata,
    Column("id", Text, primary_key=True),
    Column("expires", Instant, nullable=False, index=True),
)

# Rasa's slots and open form, as they were after one turn. They count only while it is the customer's newest.
dialogue_states = Table(
    "dialogue_states",
    metadata,
    Column("customer_id", Text, primary_key=True),
    Column("turn_id", Text, nullable=False),
    Column("time", Instant, nullable=False),
    Column("state", JSON, nullable=False),
)
