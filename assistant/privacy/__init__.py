"""A customer's right to see their data, and to have it erased. Turns import this, so it loads nothing heavy."""

from tact.assistant.privacy.records import erase, personal_data, require_id

__all__ = ["erase", "personal_data", "require_id"]
