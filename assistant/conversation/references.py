"""Which products a shopper means by "it", "the big one" or "the second"."""

from collections.abc import Collection, Sequence

from tact.assistant.catalog import Product, narrow
from tact.assistant.conversation.memory import Edit
from tact.assistant.conversation.turn import Turn
from tact.assistant.language.cues import Cue

_PLACES = {Cue.FIRST: 0, Cue.SECOND: 1, Cue.THIRD: 2, Cue.LAST: -1}


def described(turn: Turn, among: Sequence[Product], words: str, cues: Collection[Cue]) -> tuple[Product, ...]:
    """Those that the words single out, by kind, size or place among the options. Empty if they single out none."""
    if len(fitting := narrow(among, words)) < len(among):
        return fitting
    options = turn.products(turn.memory.options)
    for cue, place in _PLACES.items():
        if cue in cues and place < len(options) and options:
            return (options[place],)
    if Cue.OTHER in cues:
        return tuple(product for product in among if product.id not in turn.memory.focus)
    return ()


def nearby(turn: Turn) -> tuple[Product, ...]:
    """What a description may pick from: the options just read out, or else the other sizes of what is in focus."""
    memory = turn.memory
    if memory.options and set(memory.focus) <= set(memory.options):
        return turn.products(memory.options)
    focus = turn.products(memory.focus)
    families = [family for product in focus if len(family := turn.catalog.siblings(product)) > 1]
    return families[-1] if families else focus


def ask_which(turn: Turn, options: Sequence[Product], edits: Sequence[Edit] = (), *, priced: bool = False) -> None:
    labels = [product.label(turn.language) for product in options]
    names = [turn.words.with_price(product) for product in options] if priced else labels
    turn.ask("which", "which_option", edits, options=turn.words.one_of(names))
    turn.buttons = labels
    turn.memory.options = [product.id for product in options]
    turn.focus_on([])
