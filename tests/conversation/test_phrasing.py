from datetime import UTC

import pytest

from tact.assistant import clock
from tact.assistant.catalog import Catalog, Product
from tact.assistant.conversation.turn.phrasing import Phrasing
from tact.assistant.language.speech import speakable
from tact.assistant.lists.storage import ListItem


def spoken(product, item, language):
    words = Phrasing(Catalog([product]), language, voice=True, time=clock.now(), time_zone=UTC)
    return speakable(words.row(item), language)


@pytest.mark.parametrize(
    ("name", "size", "one", "two"),
    [
        ("Eggs", "12 pack", "one pack of 12 Eggs", "2 packs of 12 Eggs"),
        ("Eggs", "box of 6", "one pack of 6 Eggs", "2 packs of 6 Eggs"),
        ("Butter", "250 g", "one Butter 250 grams", "2 packs of Butter 250 grams"),
        ("Cookies", "200 g", "one pack of Cookies 200 grams", "2 packs of Cookies 200 grams"),
        ("Lemons", None, "Lemons", "2 Lemons"),
        ("Toaster", None, "one Toaster", "Toaster times 2"),
        ("Monitor", "32 inches", "one Monitor 32 inches", "Monitor 32 inches times 2"),
    ],
)
def test_a_count_is_spoken_as_a_person_would_say_it(name, size, one, two):
    product = Product("id", name, size=size)
    assert [spoken(product, ListItem("id", name, count), "en") for count in (1, 2)] == [one, two]


def test_a_pack_in_chinese():
    assert spoken(Product("id", "Eggs", "鸡蛋", size="12 pack"), ListItem("id", "Eggs", 2), "zh") == "2 份 12 件装鸡蛋"


@pytest.mark.parametrize(("litres", "said"), [(1, "1 litre of paraffin"), (2, "2 litres of paraffin")])
def test_a_unit_agrees_with_its_number(litres, said):
    assert spoken(Product("id", "Eggs"), ListItem(None, "paraffin", litres, "l"), "en") == said
