"""Offers and what followed from them."""
