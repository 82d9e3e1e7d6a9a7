"""Which products a shopper means by "it", "the big one" or "the second"."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from tact.assistant.catalog import Product, name_key, narrow
from tact.assistant.conversation.hearing.cues import PLACES, Cue
from tact.assistant.conversation.turn import Turn

T = TypeVar("T")


def described(turn: Turn, among: Sequence[Product], words: str, cues: Collection[Cue]) -> tuple[Product, ...]:
    """Those that the words single out, by kind, size or place among the options. Empty if they single out none."""
    if len(fitting := narrow(among, words)) < len(among):
        return fitting
    if chosen := by_place(turn.products(turn.memory.options), cues):
        return (chosen,)
    if Cue.OTHER in cues:
        return tuple(product for product in among if product.id not in turn.memory.focus)
    return ()


def by_place(options: Sequence[T], cues: Collection[Cue]) -> T | None:
    places = (place for cue, place in PLACES.items() if cue in cues and place < len(options))
    return next((options[place] for place in places if options), None)


def is_in_a_name(text: str, products: Sequence[Product]) -> bool:
    """Whether the words may describe one of these, as "strawberry" does where a yogurt is being chosen."""
    words = set(name_key(text))
    names = (f"{name} {product.size or ''}" for product in products for name in product.names)
    return any(words <= set(name_key(name)) for name in names)


def nearby(turn: Turn) -> tuple[Product, ...]:
    """What a description may pick from: the options just read out, or else the other sizes of what is in focus."""
    memory = turn.memory
    if memory.options and set(memory.focus) <= set(memory.options):
        return turn.products(memory.options)
    focus = turn.products(memory.focus)
    families = [family for product in focus if len(family := turn.catalog.siblings(product)) > 1]
    return families[-1] if families else focus
