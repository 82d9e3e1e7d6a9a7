"""Tact's models as a PyTorch library, with no Rasa, HTTP or database in it."""
