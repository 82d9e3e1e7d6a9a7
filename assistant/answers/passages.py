"""What the shop wrote about one product or insurance: its facts, and its description sentence by sentence."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from sqlalchemy import bindparam, literal, null, select, union_all

from tact.assistant.answers.ranking import Ranker
from tact.assistant.answers.sentences import sentences
from tact.assistant.answers.topics import usual_topic
from tact.assistant.catalog import Insurance, Item
from tact.assistant.encoder import load_encoder
from tact.assistant.language.lexicon import LANGUAGES
from tact.assistant.language.text import detect_language, language_of_tag
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tact.assistant.store.shop_tables import facts, products

DESCRIPTION = "description"
MOST_SENTENCES = 100  # of one description; each is encoded while the first shopper to ask waits
REMEMBERED = 2000  # items whose vectors are kept

_WRITTEN = union_all(
    select(facts.c.id, facts.c.topic, facts.c.text, facts.c.language).where(facts.c.product_id == bindparam("id")),
    select(literal(0), literal(DESCRIPTION), products.c.description, null()).where(products.c.id == bindparam("id")),
).order_by("id")

Rows = tuple[tuple[str, str, str | None], ...]  # topic, text and language tag


class Passage(NamedTuple):
    topic: str
    text: str
    language: str


class Passages:
    def __init__(self, settings: Settings, names: tuple[str, ...], rows: Rows) -> None:
        self._settings, self._names = settings, names
        found = (
            Passage(usual_topic(topic), text, language_of_tag(tag) or detect_language(text, LANGUAGES[0]))
            for topic, written, tag in rows
            for text in (sentences(written)[:MOST_SENTENCES] if topic == DESCRIPTION else [written])
        )
        self.all = list(dict.fromkeys(found))

    @cached_property
    def ranker(self) -> Ranker:
        """Built only when a question needs more than its topic."""
        return Ranker([passage.text for passage in self.all], self._names, load_encoder(self._settings))


def read_passages(shop: Shop, item: Item) -> Passages:
    """The texts are read each time, and only what is computed from them is cached, so no answer is ever stale."""
    with shop.db.read() as connection:
        rows = [(topic, text, tag) for _, topic, text, tag in connection.execute(_WRITTEN, {"id": item.id}) if text]
    if isinstance(item, Insurance) and item.description:
        rows.append((DESCRIPTION, item.description, None))
    return shop.part(_cache)(tuple(item.names), tuple(rows))


def _cache(shop: Shop) -> Callable[[tuple[str, ...], Rows], Passages]:
    return lru_cache(REMEMBERED)(partial(Passages, shop.settings))
