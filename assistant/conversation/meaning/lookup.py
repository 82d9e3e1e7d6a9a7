"""Which of the shop's facts a question asks for."""

from tact.assistant.answers import Answer, find_answer, topic_of
from tact.assistant.catalog import Item
from tact.assistant.conversation.hearing.intents import TOPICS
from tact.assistant.conversation.turn import Turn
from tact.assistant.conversation.turn.memory import Enquiry

ALLERGENS = "allergens"


def topic_asked(enquiry: Enquiry) -> str | None:
    """A word about allergy outweighs the intent."""
    worded = topic_of(enquiry.text)
    return worded if worded == ALLERGENS else TOPICS.get(enquiry.intent)


def look_up(turn: Turn, item: Item, enquiry: Enquiry) -> Answer | None:
    """Where the classifier wavered between topics, the one on which the shop has a fact is taken."""
    answer = _on_its_topic(turn, item, enquiry)
    if answer or enquiry.text != turn.text or turn.topic or topic_asked(enquiry) == ALLERGENS:
        return answer
    rivals = (each for each in turn.message.rivals if each in TOPICS and each != enquiry.intent)
    return next(filter(None, (_on_its_topic(turn, item, Enquiry(each, enquiry.text)) for each in rivals)), None)


def _on_its_topic(turn: Turn, item: Item, enquiry: Enquiry) -> Answer | None:
    vector = turn.message.vector if enquiry.text == turn.text else None
    topic, worded = topic_asked(enquiry), topic_of(enquiry.text)
    answer = find_answer(turn.shop, item, topic, enquiry.text, vector, turn.language)
    is_of_allergy = topic == ALLERGENS and (turn.is_sure or turn.memory.allergy)
    if answer is None and topic not in (None, worded) and not is_of_allergy:
        # Only the classifier named the topic, and it sees no catalogue: the words may fit a description instead.
        answer = find_answer(turn.shop, item, None, enquiry.text, vector, turn.language)
        return answer if answer and (answer.score < 1 or (worded and not turn.is_sure)) else None
    return answer


def description_of(turn: Turn, item: Item) -> Answer | None:
    return find_answer(turn.shop, item, None, "", turn.message.vector, turn.language)
