"""Reads a sentence against the index: `spelling`, `scanning`, `stretches`, and last `mentions`."""
