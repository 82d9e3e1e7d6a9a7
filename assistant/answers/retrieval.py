"""Finds what the shop wrote that answers a question. It is quoted whole, and nothing is ever concluded from it."""

from collections.abc import Sequence

from msgspec import Struct

from tact.assistant.answers.passages import DESCRIPTION, Passage, Passages, read_passages
from tact.assistant.answers.ranking import THRESHOLD
from tact.assistant.answers.terms import terms
from tact.assistant.answers.topics import is_about, topic_of, without_topic
from tact.assistant.catalog import Insurance, Item
from tact.assistant.encoder import load_encoder
from tact.assistant.language.lexicon import LANGUAGES, in_all_languages, load
from tact.assistant.rasa_runtime.sentence_encoder import Vectors
from tact.assistant.shop import Shop

MOST_QUOTED = 3
MOST_COMPARED = 12
LABELS = ("allergens", "ingredients")  # quoted in full, since a part of a label would mislead
OTHER_LANGUAGE = 0.1  # how much better a text in another language must score to be quoted instead

_GENERAL = {term for language in LANGUAGES for term in terms(load(language, "answers")["general"])}
_INSURANCE = set(terms(" ".join(in_all_languages("catalog", "insurance"))))


class Answer(Struct, frozen=True):
    text: str
    topic: str  # of what is quoted: an allergy question may get the ingredients
    language: str  # of what is quoted, which is not the shopper's when the shop wrote nothing in theirs
    score: float = 1  # the chance that it answers; 1 for what the topic alone found


def find_answer(
    shop: Shop, item: Item, topic: str | None, question: str, vector: Vectors | None, language: str
) -> Answer | None:
    """None when nothing answers. Without a `topic` it is read from the question; without a `vector` one is made."""
    passages = read_passages(shop, item)
    if not passages.all:
        return None
    stated, topic = topic, topic or topic_of(question)
    named = set(terms(" ".join(item.names))) | (_INSURANCE if isinstance(item, Insurance) else set())
    asked = [term for term in terms(question) if term not in named]
    particular = set(terms(without_topic(question, topic or ""))) - named - _GENERAL

    on_topic = _in_one_language(_on_topic(passages.all, topic), language) if topic else []
    if topic in LABELS:
        return _quote(on_topic) if on_topic or stated else None
    # Cover is a list of separate promises, and one about luggage says nothing of skiing.
    if on_topic and (not particular or (topic != "cover" and len(on_topic) <= MOST_QUOTED)):
        return _quote(on_topic[: 2 * MOST_QUOTED])
    if not particular and topic in (None, "cover"):
        described = [passage for passage in passages.all if passage.topic == DESCRIPTION]
        return _quote(_in_one_language(described, language)[:MOST_QUOTED])
    if stated not in (None, "cover") and not on_topic:
        return None

    vector = load_encoder(shop.settings).encode([question])[0] if vector is None else vector
    among = on_topic if on_topic and topic != "cover" else passages.all
    best, score = _best(passages, among, asked, vector, language)
    return _quote([best], score) if score >= THRESHOLD or among is on_topic else None


def shared_answer(
    shop: Shop, items: Sequence[Item], topic: str | None, question: str, vector: Vectors | None, language: str
) -> Answer | None:
    """The answer that holds for every one of the items, so that nobody need be asked which size they mean."""
    if not 0 < len(items) <= MOST_COMPARED:
        return None
    answers = (find_answer(shop, item, topic, question, vector, language) for item in items)
    first = next(answers)
    return first if first and all(other and other.text == first.text for other in answers) else None


def _on_topic(passages: Sequence[Passage], topic: str) -> list[Passage]:
    filed = [passage for passage in passages if passage.topic == topic]
    if filed:
        return filed
    mentioning = [passage for passage in passages if is_about(passage.text, topic)]
    return mentioning + (_on_topic(passages, "ingredients") if topic == "allergens" else [])


def _in_one_language(passages: Sequence[Passage], language: str) -> list[Passage]:
    """The shopper's language, else the shop's. A warning that was left untranslated is not dropped."""
    by_language = {
        written: [passage for passage in dict.fromkeys(passages) if passage.language == written]
        for written in (language, *LANGUAGES)
    }
    own, fullest = by_language[language], max(by_language.values(), key=len)
    if own and own[0].topic == "allergens" and len(fullest) > len(own):
        return own + fullest
    return own or fullest


def _best(
    passages: Passages, among: Sequence[Passage], asked: list[str], vector: Vectors, language: str
) -> tuple[Passage, float]:
    scores = dict(zip(passages.all, passages.ranker.scores(asked, vector).tolist(), strict=True))
    best = max(among, key=lambda each: scores[each] + OTHER_LANGUAGE * (each.language == language))
    return best, scores[best]


def _quote(passages: Sequence[Passage], score: float = 1) -> Answer | None:
    if not passages:
        return None
    return Answer(" ".join(passage.text for passage in passages), passages[0].topic, passages[0].language, score)
