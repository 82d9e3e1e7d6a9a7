"""What the shop wrote about one product or insurance: its facts, and its description sentence by sentence."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import compress
from typing import NamedTuple

from sqlalchemy import bindparam, select

from tact.assistant.answers.ranking import Ranked, Ranker
from tact.assistant.answers.sentences import sentences
from tact.assistant.answers.topics import usual_topic
from tact.assistant.catalog import Insurance, Item
from tact.assistant.encoder import load_encoder
from tact.assistant.language.lexicon import LANGUAGES
from tact.assistant.language.text import detect_language, language_of_tag
from tact.assistant.rasa_runtime.sentence_encoder import Vectors
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tact.assistant.store.prepared import Prepared
from tact.assistant.store.shop_tables import facts, products

DESCRIPTION = "description"
MOST_SENTENCES = 100  # of one description; each is encoded while the first shopper to ask waits
REMEMBERED = 2000  # items whose vectors are kept

_DESCRIPTION = Prepared(select(products.c.description).where(products.c.id == bindparam("id")))
_FACTS = Prepared(
    select(*facts.c["topic", "text", "language"]).where(facts.c.product_id == bindparam("id")).order_by(facts.c.id)
)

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

    def sharing_a_word(self, question: str) -> set[Passage]:
        return set(compress(self.all, self._ranker.shares_a_word(question))) if self.all else set()

    def rank(self, question: str, vector: Vectors, candidates: Sequence[Passage]) -> dict[Passage, Ranked]:
        row_of = {passage: row for row, passage in enumerate(self.all)}
        ranked = self._ranker.rank(question, vector, [row_of[passage] for passage in candidates])
        return dict(zip(candidates, ranked, strict=True))

    @cached_property
    def _ranker(self) -> Ranker:
        """Built only when a question needs more than its topic."""
        return Ranker([passage.text for passage in self.all], self._names, load_encoder(self._settings))


def read_passages(shop: Shop, item: Item) -> Passages:
    """The texts are read each time, and only what is computed from them is cached, so no answer is ever stale."""
    with shop.db.read() as connection:
        rows = _FACTS.all(connection, {"id": item.id})
        if isinstance(item, Insurance):
            rows.append((DESCRIPTION, item.description, None))
        else:
            rows.insert(0, (DESCRIPTION, _DESCRIPTION.scalar(connection, {"id": item.id}), None))
    return shop.part(_cache)(tuple(item.names), tuple((topic, text, tag) for topic, text, tag in rows if text))


def _cache(shop: Shop) -> Callable[[tuple[str, ...], Rows], Passages]:
    return lru_cache(REMEMBERED)(partial(Passages, shop.settings))
