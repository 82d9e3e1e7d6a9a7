import pytest
from hypothesis import given
from hypothesis import strategies as st

from tact.assistant.catalog import Catalog, Insurance, Product

MILK, EGGS = {"milk-1l", "milk-2l"}, {"eggs-6", "eggs-12"}

NAMED = {
    "a shelf's word": ("how much is milk", MILK),
    "the longest name": ("how much is milk chocolate", {"chocolate"}),
    "an alias": ("any oat drink?", {"oat"}),
    "a singular": ("add an apple", {"apples"}),
    "another country's word": ("do you sell eggplants", {"aubergine"}),
    "spoken order": ("cheddar cheese please", {"cheddar"}),
    "a variety": ("how much is cheddar", {"cheddar"}),
    "a brand": ("do you have nutella", {"spread"}),
    "without its form": ("how do I cook salmon", {"salmon"}),
    "an and within a name": ("add salt and vinegar crisps", {"crisps"}),
    "signs": ("price of m&ms", {"sweets"}),
    "transcribed punctuation": ("Add, oat milk.", {"oat"}),
    "a dropped letter": ("how much is cofee", {"coffee"}),
    "swapped letters": ("add braed", {"bread"}),
    "the wrong letter doubled": ("add cofffe", {"coffee"}),
    "a character of the same sound": ("三文渔多少钱", {"salmon"}),
    "a word of the same sound": ("add some leaks", {"leeks"}),
    "that word in its own sense": ("does the kettle leak", {"kettle"}),
    "spoken letters": ("add double A batteries", {"batteries"}),
    "a missing space": ("add oatmilk", {"oat"}),
    "a space too many": ("add corn flakes", {"flakes"}),
    "a size": ("add a two litre milk", {"milk-2l"}),
    "a size in other units": ("add milk 1000 ml", {"milk-1l"}),
    "an adjective of size": ("a big bottle of milk", {"milk-2l"}),
    "a model number": ("is the iphone 15 any good", {"phone"}),
    "an aisle": ("what produce do you have", {"apples", "tomatoes", "aubergine"}),
    "a verb after it": ("does the kettle whistle", {"kettle"}),
    "a quality after it": ("is the salmon wild caught", {"salmon"}),
    "a denial after it": ("is the bread milk free", {"bread"}),
    "one of its parts": ("does the speaker battery last long", {"speaker"}),
    "one of its properties": ("what's the kettle warranty", {"kettle"}),
    "traditional characters": ("燕麥奶多少錢", {"oat"}),
    "no spaces": ("想买鸡蛋", EGGS),
    "a numeral in a name": ("来三份三文鱼", {"salmon"}),
    "mixed languages": ("加 2 盒 oat milk", {"oat"}),
    "a Chinese synonym": ("西红柿怎么卖", {"tomatoes"}),
    "a Chinese size": ("两升的牛奶", {"milk-2l"}),
    "a count as a reply words it": ("要12件装的鸡蛋", {"eggs-12"}),
    "a name that ends in a measure": ("音箱电池能用多久", {"speaker"}),
    "an insurance by another word": ("tell me about holiday cover", {"trip"}),
    "an insurance by what it insures": ("给猫买保险", {"pet"}),
}
NOT_SOLD = {
    "another kind": ["goat milk", "frozen salmon", "decaf coffee", "cherry tomatoes", "羊奶", "燕麦片"],
    "a name within it": ["apple pie", "bread knife", "apple danish", "coffee cups", "苹果汁", "面包机", "苹果酵素"],
    "a dish with an and": ["mac and cheese"],
    "the same words in another order": ["chocolate milk"],
    "an ingredient": ["salt", "olive oil", "hazelnuts", "lemongrass", "花生"],
    "the end of a compound": ["butter"],
    "what is absent": ["gluten"],
    "what an accessory is for": ["printer"],
    "an accessory": ["iphone 15 case", "speaker battery", "水壶滤芯"],
    "another model": ["iphone 14", "triple A batteries"],
    "a word that looks like a typo": ["toffee", "pineapples"],
    "what is not for sale": ["caviar"],
    "another insurance": ["car insurance"],
}
FRAMES = ["{}", "how much is {}?", "add {} please", "is the {} in stock", "do you sell {}"]
CHINESE_FRAMES = ["{}", "{}多少钱", "加两个{}", "{}加一个", "有没有{}"]


def found(catalog, text):
    return [
        {item.id for item in (*mention.products, *mention.insurances)}
        for mention in catalog.find(text)
        if mention.known and not mention.incidental
    ]


@pytest.mark.parametrize(("text", "ids"), NAMED.values(), ids=NAMED)
def test_a_product_is_found(catalog, text, ids):
    assert found(catalog, text) == [ids]


@pytest.mark.parametrize("names", NOT_SOLD.values(), ids=NOT_SOLD)
def test_what_only_resembles_a_product_is_not_taken_for_it(catalog, names):
    texts = [frame.format(name) for name in names for frame in (FRAMES if name.isascii() else CHINESE_FRAMES)]
    assert {text: ids for text in texts if (ids := found(catalog, text))} == {}


@pytest.mark.parametrize(
    "text", ["is the apple danish vegan", "how long does the coffee liquor keep", "苹果酵素有糖吗"]
)
def test_all_of_a_question_s_subject_is_its_name(catalog, text):
    assert found(catalog, text) == []


def test_an_unknown_name_comes_with_what_it_resembles(catalog):
    (mention,) = catalog.find("do you sell goat milk")
    assert (mention.text, mention.known) == ("goat milk", False)
    assert {item.id for item in mention.near} == MILK


def test_a_spoken_list_needs_no_commas(catalog):
    assert found(catalog, "add eggs bread apples and coffee") == [EGGS, {"bread"}, {"apples"}, {"coffee"}]


@pytest.mark.parametrize("text", ["does the bread contain milk", "is there milk in the bread", "面包里有牛奶吗"])
def test_what_a_product_may_hold_is_not_the_subject(catalog, text):
    assert found(catalog, text) == [{"bread"}]


def test_a_size_that_is_not_sold_is_left_to_be_read_as_an_amount(catalog):
    (mention,) = catalog.find("3 litre milk")
    assert (mention.text, {product.id for product in mention.products}) == ("milk", MILK)


def test_new_prices_keep_the_index_and_new_names_do_not():
    first = Catalog([Product("a", "Bread", price=1)])
    dearer = Catalog([Product("a", "Bread", price=2)], earlier=first)
    assert dearer.find("bread")[0].products[0].price == 2
    renamed = Catalog([Product("a", "Rice")], earlier=dearer)
    assert (found(renamed, "bread"), found(renamed, "rice")) == ([], [{"a"}])


@given(st.data(), st.sampled_from(FRAMES), st.sampled_from([str, str.upper, str.lower]))
def test_every_name_finds_its_product(catalog, data, frame, case):
    product = data.draw(st.sampled_from([each for each in catalog.products if each.for_sale]))
    (ids,) = found(catalog, case(frame.format(data.draw(st.sampled_from(product.names)))))
    assert product.id in ids
    assert {catalog.product(each).name for each in ids} == {product.name}


PIECES = [
    "milk",
    "oat",
    "free",
    "of",
    "and",
    "the",
    "is",
    "2",
    "1/2",
    "litre",
    "牛",
    "奶",
    "的",
    "两",
    "升",
    ",",
    "'",
    " ",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12), st.sampled_from(["", " "]))
def test_mentions_are_pieces_of_any_text_in_order(catalog, pieces, between):
    text, end = between.join(pieces), 0
    for mention in catalog.find(text, strangers=True):
        assert end <= mention.start < mention.end
        assert mention.text == text[mention.start : mention.end]
        end = mention.end


def test_a_dish_does_not_hide_the_shelf_that_bears_its_last_word():
    shelves = Catalog([Product("brie", "Brie", category="Cheese"), Product("pie", "Ham and cheese", category="Pies")])
    assert "brie" in found(shelves, "how much is cheese")[0]


def test_a_question_by_repetition_names_nothing(catalog):
    assert [mention.text for mention in catalog.find("面包到底软不软", strangers=True)] == ["面包"]


@pytest.mark.parametrize(("kinds", "wider"), [(3, 0), (30, 30)])
def test_a_plain_name_gives_way_to_habit_only_within_a_wide_range(kinds, wider):
    soups = [Product(str(number), "Tomato soup", category="Soup") for number in range(kinds)]
    (mention,) = Catalog([Product("plain", "Soup"), *soups]).find("soup")
    assert ([product.id for product in mention.products], len(mention.wider)) == (["plain"], wider)


def test_an_insurance_is_not_found_by_a_part_of_what_it_insures():
    bikes = Catalog([], [Insurance("bike", "Bicycle insurance", "自行车保险")])
    assert [found(bikes, text) for text in ("car insurance", "给单车买保险")] == [[], [{"bike"}]]
