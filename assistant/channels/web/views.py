"""What the page shows besides a reply."""

from typing import Any

from sqlalchemy import select

from tact.assistant import clock
from tact.assistant.catalog import current_catalog
from tact.assistant.conversation.turn.phrasing import Phrasing
from tact.assistant.conversation.turn.session import SESSION_GAP, current_session
from tact.assistant.demo import NAMED_CUSTOMERS, is_demo
from tact.assistant.language.text import language_of_tag
from tact.assistant.lists.storage import load_items
from tact.assistant.shop import Shop
from tact.assistant.store.conversation_tables import turns

TURNS_SHOWN = 30


def opening_view(shop: Shop, customer_id: str) -> dict[str, Any]:
    """A page that is loaded again goes on where it was. What was said on other channels is not shown."""
    now = clock.now()
    here = (turns.c.customer_id == customer_id, turns.c.channel == "web", turns.c.time > now - SESSION_GAP)
    newest = select(turns.c.message, turns.c.reply).where(*here).order_by(turns.c.time.desc()).limit(TURNS_SHOWN)
    with shop.db.read() as connection:
        language = language_of_tag(current_session(connection, customer_id, "", now).language)
        earlier = [row._asdict() for row in connection.execute(newest)]
    demo = is_demo(shop)
    named = NAMED_CUSTOMERS.get(customer_id) if demo else None
    return {
        "language": language,
        "demo": demo,
        "suggestions": [each.say for each in named.tries] if named else [],
        "turns": earlier[::-1],
        "list": list_rows(shop, customer_id, language or "en"),
    }


def list_rows(shop: Shop, customer_id: str, language: str) -> list[dict[str, Any]]:
    words = Phrasing(current_catalog(shop), language, voice=False, time=clock.now(), time_zone=shop.settings.time_zone)
    with shop.db.read() as connection:
        items = load_items(connection, customer_id)
    return [
        {
            "name": words.name_of(item),
            "quantity": item.quantity,
            "unit": item.unit and words(f"unit_{item.unit}"),
            "is_note": item.product_id is None,
        }
        for item in items
    ]
