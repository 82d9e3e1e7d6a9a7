"""The shop has one currency. Files may name it, and may not contradict it."""

from sqlalchemy import Connection, select

from tact.assistant.errors import TactError
from tact.assistant.importing.vocabulary import CURRENCY_SIGNS, currency_codes
from tact.assistant.shop import DEFAULT_CURRENCY, Shop, get_property
from tact.assistant.store.shop_tables import products


def new_currency(shop: Shop, named: dict[str, str], brings_prices: bool) -> str | None:
    """The currency to store for the shop, if it is new. `named` has a file for each word.

    The setting is stored with the prices, so that they keep their currency in a shell that lacks it.
    """
    if not named and not (brings_prices and shop.settings.currency):
        return None
    with shop.db.read() as connection:
        stored = get_property(connection, "currency")
        current = shop.settings.currency or stored
        if not current and brings_prices and _has_prices(connection):
            current = DEFAULT_CURRENCY  # the stored prices have been quoted in it
    for word in sorted(named, key=lambda word: word in CURRENCY_SIGNS):
        codes = CURRENCY_SIGNS.get(word, [word])
        if codes[0] not in currency_codes():
            raise TactError(f"{named[word]} names {word!r} as its currency, which is not an ISO 4217 code.")
        current = current or codes[0]
        if current not in codes:
            raise TactError(
                f"{named[word]} has amounts in {word}, but the shop's currency is {current}, and Tact does not"
                f" convert. If all the shop's prices are in {codes[0]}, set TACT_CURRENCY={codes[0]}."
            )
    return current if current != stored else None


def _has_prices(connection: Connection) -> bool:
    return connection.scalar(select(products.c.id).where(products.c.price.is_not(None)).limit(1)) is not None
