"""The whole schema, for code that walks every table."""

from tact.assistant.store import access_tables, conversation_tables, offer_tables, shop_tables
from tact.assistant.store.schema import metadata

__all__ = ["access_tables", "conversation_tables", "metadata", "offer_tables", "shop_tables"]
