"""Asks which of several products is meant."""

from collections.abc import Sequence

from tact.assistant.catalog import Product
from tact.assistant.catalog.sizes import size_of
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Edit


def ask_which(
    turn: Turn, options: Sequence[Product], edits: Sequence[Edit] = (), *, priced: bool = False, more: bool = False
) -> None:
    """The likeliest kind comes first, and each kind's sizes from small to large. `more` says that there are others."""
    kinds = [product.name for product in options]
    options = sorted(options, key=lambda each: (kinds.index(each.name), size_of(each) or ()))
    labels = [product.label(turn.language) for product in options]
    names = [turn.words.with_price(product) for product in options] if priced else labels
    turn.ask("which", "which_option", edits, options=turn.words.one_of(names, more=more))
    turn.buttons = labels
    turn.memory.options = [product.id for product in options]
    turn.focus_on([])
