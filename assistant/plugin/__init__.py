"""Tact inside someone else's Rasa bot, and the names that it has there."""

REPLY, OFFER = "action_tact_reply", "action_tact_offer"
ASKED, MEMORY, PRODUCT = "tact_asked", "tact_memory", "tact_product"  # slots
