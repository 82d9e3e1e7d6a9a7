"""The whole schema, for code that walks every table."""

from tact.assistant.store import conversation_tables, gateway_tables, offer_tables, shop_tables
from tact.assistant.store.schema import metadata

__all__ = ["conversation_tables", "gateway_tables", "metadata", "offer_tables", "shop_tables"]
