"""What conversations leave behind."""

from sqlalchemy import JSON, Column, Double, Index, Table, Text

from tact.assistant.store.schema import Instant, Serial, metadata

turns = Table(
    "turns",
    metadata,
    Column("id", Text, primary_key=True),
    Column("customer_id", Text, nullable=False),
    Column("session_id", Text, nullable=False),
    Column("time", Instant, nullable=False),
    Column("channel", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("intent", Text, nullable=False),
    Column("product_id", Text),  # set when the turn is a question about one product
    Column("message", Text, nullable=False),
    Column("reply", JSON, nullable=False),  # the REST channel's messages, less `recipient_id`; answers a retry
    Index(None, "customer_id", "time"),
)

list_items = Table(
    "list_items",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("customer_id", Text, nullable=False, index=True),
    Column("product_id", Text),  # null for a note
    Column("name", Text, nullable=False),
    Column("quantity", Double, nullable=False),
    Column("unit", Text),
)

# Every product put on a list, whatever became of it. Experiments count these.
list_adds = Table(
    "list_adds",
    metadata,
    Column("customer_id", Text, nullable=False),
    Column("product_id", Text, nullable=False),
    Column("turn_id", Text, nullable=False),
    Column("time", Instant, nullable=False),
    Index(None, "customer_id", "time", "product_id"),
)

unanswered = Table(
    "unanswered",
    metadata,
    Column("customer_id", Text, nullable=False, index=True),
    Column("time", Instant, nullable=False),
    Column("product_id", Text),  # null when the shop has no such product
    Column("subject", Text, nullable=False),  # the product's name, or the words that matched none
    Column("topic", Text, nullable=False),
    Column("question", Text, nullable=False),
)
