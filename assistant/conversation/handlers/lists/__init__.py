"""Requests about the shopping list."""
