"""Random orders, against a dictionary that says what the list should be. Intents are given, so Rasa is not needed."""

import uuid
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tact.actions.plugin import reply
from tact.assistant.conversation.answering import answer_message
from tact.assistant.conversation.committing import UNDO_DEPTH
from tact.assistant.conversation.hearing.clauses import Verb
from tact.assistant.conversation.hearing.message import Message
from tact.assistant.conversation.turn.memory import Edit, Memory, Question
from tact.assistant.lists import read_list

# By the key of its row, what a shopper calls it in each language. The last is not sold.
THINGS = {
    "butter": ("butter", "黄油"),
    "oat": ("oat milk", "燕麦奶"),
    "crisps": ("salt and vinegar crisps", "盐醋薯片"),
    "salmon": ("salmon", "三文鱼"),
    "shampoo": ("shampoo", "shampoo"),
}
ORDERS = {
    "list_add": ("add {count} more {name}", "再加{count}份{name}"),
    "list_change": ("change the {name} to {count}", "把{name}改成{count}份"),
    "list_remove": ("take the {name} off my list", "把{name}删掉"),
    "undo": ("undo", "撤销"),
}
things, counts, languages = st.sampled_from([*THINGS]), st.integers(1, 20), st.sampled_from([0, 1])


class Shopper:
    def __init__(self, shop):
        self.shop, self.id, self.memory = shop, uuid.uuid4().hex, Memory()

    def say(self, intent, text):
        """The list afterwards."""
        message = Message(
            turn_id=uuid.uuid4().hex, customer_id=self.id, text=text, intent=intent, confidence=0.9, channel="rest"
        )
        self.memory = answer_message(self.shop, message, self.memory, lambda turn: reply(None, turn)).memory
        with self.shop.db.read() as connection:
            rows = read_list(connection, self.id)
        found = {row["product_id"] or row["name"]: row["quantity"] for row in rows}
        assert len(found) == len(rows)
        return found


@given(st.lists(st.tuples(st.sampled_from([*ORDERS]), things, counts, languages), min_size=3, max_size=8))
def test_edits_and_undo(grocer, orders):
    shopper, expected, history = Shopper(grocer), {}, []
    for intent, key, count, language in orders:
        before = dict(expected)
        if intent == "undo":
            expected = history.pop() if history else expected
        elif intent == "list_remove":
            expected.pop(key, None)
        elif intent == "list_add" or key in expected:
            expected[key] = count + expected.get(key, 0) * (intent == "list_add")
        else:
            continue
        if intent != "undo" and expected != before:
            history = [*history, before][-UNDO_DEPTH:]
        text = ORDERS[intent][language].format(count=count, name=THINGS[key][language])
        assert shopper.say(intent, text) == expected, text


@given(st.dictionaries(things, counts, min_size=2), st.sampled_from([" ", ", ", " and "]))
def test_several_things_in_one_breath_are_one_step(grocer, wanted, joint):
    shopper = Shopper(grocer)
    text = "add " + joint.join(f"{count} {THINGS[key][0]}" for key, count in wanted.items())
    assert shopper.say("list_add", text) == wanted
    assert shopper.say("list_add", text) == wanted
    assert shopper.say("undo", "undo") == {}


@pytest.mark.parametrize(
    ("intent", "text", "expected"),
    [
        ("list_change", "make that two", {"flour-large": 2}),
        ("deny", "no, the small one", {"flour-small": 1}),
        ("list_remove", "take that off", {}),
        ("deny", "no thanks", {"flour-large": 1}),
        ("affirm", "yes, two", {"flour-large": 1, "butter": 2}),
    ],
)
def test_an_offer_does_not_take_over_a_correction(grocer, intent, text, expected):
    shopper = Shopper(grocer)
    shopper.say("list_add", "add the 3 kg flour")
    shopper.memory.question = Question("edit", [Edit(Verb.ADD, ["butter"])], offer_turn_id=shopper.memory.turn_id)
    shopper.memory.focus = ["butter"]
    assert shopper.say(intent, text) == expected


@pytest.mark.parametrize("mark", ["", "- ", "• ", "{}. ", "{}) "])
def test_each_line_of_a_pasted_list_keeps_its_own_amount(grocer, mark):
    lines = ["butter x3", "oat milk", "2 salmon"]
    text = "\n".join(mark.format(number) + line for number, line in enumerate(lines, 1))
    assert Shopper(grocer).say("list_add", text) == {"butter": 3, "oat": 1, "salmon": 2}


WORDS = (
    "add no not yes the 2 0 1/0 kg half of and , ? butter flour it both all instead small 把 不要 改成 三斤 半 苹果 了"
)


@given(
    st.lists(
        st.tuples(
            st.sampled_from([*ORDERS, "affirm", "deny", "inform"]),
            st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=7),
        ),
        max_size=4,
    )
)
def test_any_jumble_leaves_a_sound_list(grocer, messages):
    shopper = Shopper(grocer)
    for intent, words in messages:
        assert all(0 < quantity < 1000 for quantity in shopper.say(intent, " ".join(words)).values())


def test_a_message_and_a_list_have_limits(grocer):
    shopper, names = Shopper(grocer), ["zq" + "".join(letters) for letters in product("bdfghjkmnpvw", repeat=3)]

    def order(count):
        return shopper.say("list_add", "add " + ", ".join(names.pop() for _ in range(count)) + " to my list")

    assert order(51) == {}
    assert [len(order(50)) for _ in range(5)] == [50, 100, 150, 200, 200]
