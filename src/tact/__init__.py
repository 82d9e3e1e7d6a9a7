"""Tact: a Rasa shop assistant that knows when to speak up."""
