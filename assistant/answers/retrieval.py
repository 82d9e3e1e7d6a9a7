"""Finds what the shop wrote that answers a question. It is quoted whole, and nothing is ever concluded from it."""

from collections.abc import Sequence

from msgspec import Struct

from tact.assistant.answers.passages import DESCRIPTION, Passage, Passages, read_passages
from tact.assistant.answers.terms import terms
from tact.assistant.answers.topics import asks_for_a_particular, is_about, is_topic, topic_of, without_topic
from tact.assistant.catalog import Insurance, Item
from tact.assistant.encoder import load_encoder
from tact.assistant.language.lexicon import LANGUAGES, in_all_languages, load
from tact.assistant.rasa_runtime.sentence_encoder import Vectors
from tact.assistant.shop import Shop

THRESHOLD = 0.55  # below this chance of answering, a text is not quoted
MOST_QUOTED = 3
MOST_IN_OVERVIEW = 5
MOST_COMPARED = 12
LABELS = ("allergens", "ingredients")  # quoted in full, since a part of a label would mislead
OWN_LANGUAGE = 0.75  # how much better a text in another language must score to be quoted instead

_GENERAL = {term for language in LANGUAGES for term in terms(load(language, "answers")["general"])}
_INSURANCE = set(terms(" ".join(in_all_languages("catalog", "insurance"))))


class Answer(Struct, frozen=True):
    text: str
    topic: str  # of what is quoted: an allergy question may get the ingredients
    language: str  # of what is quoted, which is not the shopper's when the shop wrote nothing in theirs
    score: float = 1  # the chance that it answers; 1 for what the topic alone found


def find_answer(
    shop: Shop,
    item: Item,
    topic: str | None,
    question: str,
    vector: Vectors | None,
    language: str,
    threshold: float = THRESHOLD,
) -> Answer | None:
    """None when nothing answers. Without a `topic` it is read from the question; without a `vector` one is made."""
    passages = read_passages(shop, item)
    stated, topic = topic, topic or topic_of(question)
    on_topic = _in_one_language(_on_topic(passages.all, topic), language) if topic else []
    if topic in LABELS and (on_topic or stated):
        return _quote(on_topic)

    # Cover is a list of separate promises, and one about luggage says nothing of skiing.
    filed = on_topic if on_topic and on_topic[0].topic == topic != "cover" else []
    if 0 < len(filed) <= MOST_QUOTED:
        return _quote(filed)
    if _is_general(question, topic, item):
        described = [each for each in passages.all if each.topic == DESCRIPTION and topic in (None, "cover")]
        if whole := on_topic or _in_one_language(described, language):
            return _quote(whole[:MOST_IN_OVERVIEW])

    # A question on cooking is not answered by what the shop filed under storage.
    among = filed or [each for each in passages.all if not (stated and is_topic(each.topic)) or each.topic == stated]
    if not among:
        return None
    vector = load_encoder(shop.settings).encode([question])[0] if vector is None else vector
    best, chance = _best(passages, among, question, vector, language)
    return _quote([best], chance) if filed or chance >= threshold else None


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


def _is_general(question: str, topic: str | None, item: Item) -> bool:
    """Whether it asks for nothing but the topic, or the item: "what does it cover?", "tell me about the kettle"."""
    rest = set(terms(without_topic(question, topic or ""))) - set(terms(" ".join(item.names))) - _GENERAL
    if isinstance(item, Insurance):
        rest -= _INSURANCE
    return not rest and (topic is not None or not asks_for_a_particular(question))


def _best(
    passages: Passages, among: Sequence[Passage], question: str, vector: Vectors, language: str
) -> tuple[Passage, float]:
    scores, chances = passages.ranker.rank(question, vector)
    rows = {passage: row for row, passage in enumerate(passages.all)}
    best = max(among, key=lambda each: scores[rows[each]] + OWN_LANGUAGE * (each.language == language))
    return best, float(chances[rows[best]])


def _quote(passages: Sequence[Passage], score: float = 1) -> Answer | None:
    if not passages:
        return None
    first = passages[0]
    return Answer(" ".join(passage.text for passage in passages), first.topic, first.language, score)
