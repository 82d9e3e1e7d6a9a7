"""Tact inside someone else's Rasa bot."""
