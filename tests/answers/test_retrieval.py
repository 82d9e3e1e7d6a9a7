import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tact.assistant.answers import find_answer
from tact.assistant.catalog import current_catalog
from tact.assistant.importing import import_frames
from tact.assistant.language.text import detect_language
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop

SLOTS, TRAY, LEAD = "It has four wide slots.", "The crumb tray slides out for cleaning.", "The lead is 90 cm long."
LABEL, TRACES, CHINESE_LABEL = "Contains oats and milk.", "May contain hazelnuts.", "含燕麦和牛奶。"
ENERGY, CHINESE_ENERGY, KEEPING = "410 kcal per 100 g.", "每100克含410千卡。", "Keep in a cool, dry place."
RECIPE, ORIGIN = "Tomatoes, basil and cashews.", "Liguria."
CROWNS, BRACES, EXCESS = "Pays 70% of fillings and crowns.", "Braces are not covered.", "You pay $75 each time."
FACTS = [
    ("bar", "Allergy advice", LABEL),
    ("bar", "Allergy advice", TRACES),
    ("bar", "allergens", CHINESE_LABEL),
    ("bar", "nutrition", ENERGY),
    ("bar", "nutrition", CHINESE_ENERGY),
    ("bar", "storage", KEEPING),
    ("pesto", "ingredients", RECIPE),
    ("pesto", "origin", ORIGIN),
    ("dental", "cover", CROWNS),
    ("dental", "exclusions", BRACES),
    ("dental", "deductible", EXCESS),
]
PRODUCTS = [
    ("toaster", "Toaster", None, f"{SLOTS} {TRAY} {LEAD}"),
    ("bar", "Flapjack", "4 pack", "Baked slowly with golden syrup."),
    ("flask", "保温杯", None, "可保温18小时。"),
    ("pesto", "Pesto", None, "Lovely with a bowl of hot pasta."),
]
DENTAL = "Help with the bill for a crown or any other treatment."

ANSWERED = {
    "by its topic": ("bar", "storage", "where should it live", KEEPING),
    "by a topic's word": ("bar", None, "how many calories", ENERGY),
    "in the shopper's language": ("bar", None, "热量是多少", CHINESE_ENERGY),
    "in the only language written": ("bar", "storage", "怎么保存", KEEPING),
    "the whole label": ("bar", "allergens", "does it contain milk", f"{LABEL} {TRACES}"),
    "an untranslated warning": ("bar", "allergens", "有过敏原吗", f"{CHINESE_LABEL} {LABEL} {TRACES}"),
    "ingredients for want of a label": ("pesto", "allergens", "any nuts in it", RECIPE),
    "one sentence": ("toaster", None, "how many slots does the toaster have", SLOTS),
    "in other words": ("toaster", None, "how long is the cord", LEAD),
    "across languages": ("toaster", None, "电源线多长", LEAD),
    "the whole description": ("toaster", None, "tell me about the toaster", f"{SLOTS} {TRAY} {LEAD}"),
    "the pack's size": ("bar", None, "what size is it", "4 pack"),
    "the shop's own topic": ("pesto", None, "which country is it from", ORIGIN),
    "such a topic in another word": ("dental", "cover", "what's the excess", EXCESS),
    "a term before the description": ("dental", "cover", "does it pay for a crown", CROWNS),
    "an exclusion": ("dental", "cover", "does it cover braces", BRACES),
    "all of the cover": ("dental", "cover", "what does it cover", f"{CROWNS} {BRACES}"),
}
UNANSWERED = {
    "nothing written": ("toaster", None, "does the toaster have a guarantee"),
    "a figure for something else": ("flask", None, "保修几年"),
    "no label": ("toaster", "allergens", "does it contain nuts"),
    "a fact on another topic": ("bar", "cooking", "how do I keep it warm"),
    "a description on another topic": ("pesto", "cooking", "how do I cook it"),
    "a label that only resembles the question": ("bar", None, "how heavy is it"),
    "cover that is not mentioned": ("dental", "cover", "does it cover glasses"),
    "in Chinese": ("dental", "cover", "出国看病能报销吗"),
}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    shop = Shop(Settings(home=tmp_path_factory.mktemp("answers")))
    frames = {
        "products": pl.DataFrame(PRODUCTS, ["id", "name", "size", "description"], orient="row"),
        "insurance": pl.DataFrame({"id": ["dental"], "name": ["Dental insurance"], "description": [DENTAL]}),
        "facts": pl.DataFrame(FACTS, ["product_id", "topic", "text"], orient="row"),
    }
    import_frames(shop, frames)
    item = current_catalog(shop).item
    yield lambda key, topic, text: find_answer(shop, item(key), topic, text, None, detect_language(text, "en"))
    shop.db.close()


@pytest.mark.parametrize(("item", "topic", "question", "text"), ANSWERED.values(), ids=ANSWERED)
def test_what_answers_is_quoted(ask, item, topic, question, text):
    assert ask(item, topic, question).text == text


@pytest.mark.parametrize(("item", "topic", "question"), UNANSWERED.values(), ids=UNANSWERED)
def test_nothing_is_quoted_that_does_not_answer(ask, item, topic, question):
    assert ask(item, topic, question) is None


@given(
    st.sampled_from([None, "allergens", "storage", "cooking", "cover"]),
    st.sampled_from([case[2] for case in (*ANSWERED.values(), *UNANSWERED.values())]) | st.text(max_size=20),
)
def test_any_question_gets_the_product_s_own_whole_sentences_or_nothing(ask, topic, question):
    answer = ask("toaster", topic, question)
    assert answer is None or answer.text in (SLOTS, TRAY, LEAD, f"{SLOTS} {TRAY} {LEAD}")


def test_a_changed_description_is_quoted_at_once(shop):
    for length in (90, 120):
        text = f"The cord is {length} cm long."
        import_frames(shop, {"products": pl.DataFrame({"id": ["a"], "name": ["Iron"], "description": [text]})})
        iron = current_catalog(shop).product("a")
        assert find_answer(shop, iron, None, "how long is the cord", None, "en").text == text


CORD = "The cord is 90 cm long."
MODELS = [f"The cord of model {number} is {number + 50} cm long." for number in range(10, 70)]
OTHER_MATTERS = [f"Programme {number} steams linen." for number in range(10, 70)]
RIVALS = {
    "one of many alike, alone": (MODELS[:1], MODELS[:1]),
    "two that both answer": ([CORD, "It has a cord 90 cm long."], [CORD, "It has a cord 90 cm long."]),
    "one that stands out of many": ([CORD, *OTHER_MATTERS], [CORD]),
    "many alike": (MODELS, [None]),
}


@pytest.mark.parametrize(("texts", "expected"), RIVALS.values(), ids=RIVALS)
def test_only_a_crowd_of_close_rivals_silences_a_text(shop, texts, expected):
    products = pl.DataFrame({"id": ["a"], "name": ["Iron"], "description": [" ".join(texts)]})
    import_frames(shop, {"products": products})
    answer = find_answer(shop, current_catalog(shop).product("a"), None, "how long is the cord", None, "en")
    assert (answer and answer.text) in expected
