import re
from collections import defaultdict

import pytest
import yaml

from tact.assistant.language.lexicon import LANGUAGES
from tact.assistant.paths import DATA, DOMAIN

FEWEST_EXAMPLES = 10
NEW_SENTENCES = {
    "how much is a jar of harissa": "ask_price",
    "how much is a second-hand tractor worth in poland": "out_of_scope",
    "take the anchovies off my shopping list": "list_remove",
    "take the budget meeting off my calendar": "out_of_scope",
    "did i put leeks on my list": "list_read",
    "how long does brie keep once opened": "ask_storage",
    "how long does a tortoise live": "out_of_scope",
    "um so how do i uh cook gnocchi": "ask_cooking",
    "山竹多少钱一斤": "ask_price",
    "請問榨菜怎麼保存": "ask_storage",
    "把 brie 从清单里删掉": "list_remove",
    "把明天的演唱会从日历里删掉": "out_of_scope",
}


@pytest.fixture(scope="module")
def examples():
    return [
        (file.parent.name, entry["intent"], line.removeprefix("- "))
        for file in (DATA / "nlu").rglob("*.yml")
        for entry in yaml.load(file.read_bytes(), yaml.CSafeLoader)["nlu"]
        for line in entry["examples"].splitlines()
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_teaches_every_intent(examples, language):
    taught = [intent for written_in, intent, _ in examples if written_in == language]
    assert set(taught) == set(yaml.load(DOMAIN.read_bytes(), yaml.CSafeLoader)["intents"])
    assert min(map(taught.count, set(taught))) >= FEWEST_EXAMPLES


def test_no_example_has_two_intents(examples):
    intents = defaultdict(set)
    for _, intent, text in examples:
        intents[re.sub(r"[\s.,，。]", "", text.lower())].add(intent)
    assert {text: found for text, found in intents.items() if len(found) > 1} == {}


@pytest.mark.parametrize(("text", "intent"), NEW_SENTENCES.items())
def test_sentences_that_are_no_example(examples, server, guest, text, intent):
    assert text not in {example for _, _, example in examples}
    assert server.say(guest, text)["intent"] == intent
