"""Tact as an Alexa custom skill."""
