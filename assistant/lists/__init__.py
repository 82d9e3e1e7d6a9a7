"""The shopping list."""

from tact.assistant.lists.storage import read_list

__all__ = ["read_list"]
