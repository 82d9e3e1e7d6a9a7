"""A customer's right to see their data, and to have it erased. Turns import this, so it loads nothing heavy."""

from tact.assistant.privacy.records import erase, erase_between_turns, personal_data, require_id

__all__ = ["erase", "erase_between_turns", "personal_data", "require_id"]
