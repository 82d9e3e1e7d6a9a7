"""Finds what the shop wrote that answers a question. It is quoted whole, and nothing is ever concluded from it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from tact.assistant.answers.passages import DESCRIPTION, Passage, read_passages
from tact.assistant.answers.ranking import Ranked, chance
from tact.assistant.answers.terms import terms
from tact.assistant.answers.topics import asks_for, concepts, is_about, is_topic, topic_of, without_topic
from tact.assistant.catalog import Insurance, Item, Product
from tact.assistant.encoder import load_encoder
from tact.assistant.language.lexicon import LANGUAGES, in_all_languages, load
from tact.assistant.rasa_runtime.sentence_encoder import Vectors
from tact.assistant.shop import Shop

THRESHOLD = 0.6  # below this chance of answering, a text is not quoted
MOST_QUOTED = 3
MOST_IN_OVERVIEW = 5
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
    if topic in (None, "cover"):
        topic = _shops_own_topic(passages.all, question) or topic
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
    # Every term of an insurance speaks of cover, so those words tell none from another.
    asked = without_topic(question, "cover") if isinstance(item, Insurance) else question
    sharing = passages.sharing_a_word(asked)
    if candidates := [each for each in _without_translations(among, language) if each in sharing or _fits(each, topic)]:
        vector = load_encoder(shop.settings).encode([question])[0] if vector is None else vector
        ranked = passages.rank(asked, vector, candidates)
        # A fact on the topic that has the question's words says more than the description does.
        facts = {each: rank for each, rank in ranked.items() if each.topic == topic and each in sharing}
        least = 0 if filed else threshold
        if answer := _best(facts, language, least) or _best(ranked, language, least):
            return answer
    if isinstance(item, Product) and item.size and topic is None and asks_for("pack_size", question):
        return Answer(item.size_in(language), "size", language)
    return None


def _shops_own_topic(passages: Sequence[Passage], question: str) -> str | None:
    """A topic that Tact has no list for and the question names: "what is the excess?" asks for the deductible."""
    said, meant = set(terms(question)) - _GENERAL, concepts(question)
    for topic in dict.fromkeys(each.topic for each in passages if not is_topic(each.topic)):
        words = set(terms(topic))
        if (words and words <= said) or meant & concepts(topic):
            return topic
    return None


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
    # "Where is it from?" has no word of substance either.
    is_particular = asks_for("figure", question) or asks_for("circumstance", question)
    return not rest and (topic is not None or not is_particular)


def _without_translations(passages: Sequence[Passage], language: str) -> list[Passage]:
    """Another language is read only on a topic on which it says more than the shopper's."""
    counts = Counter((each.topic, each.language) for each in passages)
    return [
        each
        for each in passages
        if each.language == language or counts[each.topic, each.language] > counts[each.topic, language]
    ]


def _fits(passage: Passage, topic: str | None) -> bool:
    """Off the topic, likeness is not enough: any label resembles "how big is it", and any food "how do I cook it"."""
    if passage.topic in (topic, "cover"):
        return True
    return not is_topic(passage.topic) and (topic in (None, "cover") or is_about(passage.text, topic or ""))


def _best(ranked: Mapping[Passage, Ranked], language: str, threshold: float) -> Answer | None:
    best = max(ranked, key=lambda each: ranked[each].score + OWN_LANGUAGE * (each.language == language), default=None)
    if best and (sureness := chance(ranked[best], list(ranked.values()))) >= threshold:
        return _quote([best], sureness)
    return None


def _quote(passages: Sequence[Passage], score: float = 1) -> Answer | None:
    if not passages:
        return None
    first = passages[0]
    return Answer(" ".join(passage.text for passage in passages), first.topic, first.language, score)
