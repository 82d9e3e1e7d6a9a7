"""Which version of a model answers for a shop."""

from tact.assistant.registry import Follower, Registry
from tact.assistant.registry.cards import Card
from tact.assistant.shop import Shop


def current_registry(shop: Shop) -> Registry:
    return shop.part(_follower).current()


def serving(shop: Shop, model: str) -> Card | None:
    """None means the simple rule."""
    standing = current_registry(shop)[model]
    card = standing.card(standing.serving)
    return card if card and usable(shop, card) else None


def usable(shop: Shop, card: Card) -> bool:
    """Another encoder's vectors would mean nothing to a model that learnt from this one's."""
    return card.encoder is None or card.encoder == shop.part(_fingerprint)


def _follower(shop: Shop) -> Follower:
    return Follower(shop.home)


def _fingerprint(shop: Shop) -> str:
    from tact.assistant.encoder import encoder_fingerprint

    return encoder_fingerprint(shop.settings)
