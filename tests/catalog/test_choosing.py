from datetime import timedelta

import polars as pl
import pytest

from tact.assistant import clock
from tact.assistant.catalog import Catalog, Deal, Product, choose, current_catalog, following, substitutes
from tact.assistant.importing import import_frames
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop

PRODUCTS = [
    ("milk-a", "Milk", "Milk", "1 L", 5),
    ("milk-b", "Milk", "Milk", "1000 ml", 5),
    ("milk-big", "Milk", "Milk", "2 L", 5),
    ("bread-a", "Bread", "Bakery", None, 5),
    ("bread-b", "Bread", "Bakery", None, 5),
    ("bread-gone", "Bread", "Bakery", None, 0),
    ("bagels", "Bagels", "Bakery", None, 5),
    ("rolls", "Rolls", "Bakery", None, 0),
    *((f"tea-{grams}", "Tea", "Tea", f"{grams} g", 5) for grams in range(100, 700, 100)),
]
BOUGHT = {
    "ann": ["milk-big", "milk-big", "milk-a", "bread-a"],
    "bob": ["milk-big", "milk-b", "bread-b", "bread-b"],
    "cat": ["milk-b", *["bread-gone"] * 3],
}


@pytest.fixture(scope="module")
def grocer(tmp_path_factory):
    shop, now = Shop(Settings(home=tmp_path_factory.mktemp("grocer"))), clock.now()
    lines = [(who, what, now - timedelta(days)) for who, ids in BOUGHT.items() for days, what in enumerate(ids, 1)]
    frames = {
        "products": pl.DataFrame(PRODUCTS, ["id", "name", "category", "size", "stock"], orient="row"),
        "purchases": pl.DataFrame(lines, ["customer_id", "product_id", "time"], orient="row"),
    }
    import_frames(shop, frames)
    yield shop
    shop.db.close()


def chosen(shop, customer, name):
    return choose(shop, customer, current_catalog(shop).find(name)[0])


@pytest.mark.parametrize(
    ("customer", "name", "product"),
    [
        ("guest", "bagels", "bagels"),
        ("ann", "milk", "milk-big"),
        ("ann", "1 litre milk", "milk-a"),
        ("ann", "bread", "bread-a"),
        ("guest", "bread", "bread-b"),  # the best seller that is in stock
    ],
)
def test_no_question_where_habit_or_likeness_decides(grocer, customer, name, product):
    assert chosen(grocer, customer, name).product.id == product


@pytest.mark.parametrize("customer", ["guest", "bob"])
def test_a_question_names_one_product_of_each_size(grocer, customer):
    choice = chosen(grocer, customer, "milk")
    assert choice.product is None
    assert sorted(product.id for product in choice.options) == ["milk-b", "milk-big"]


def test_a_long_choice_is_cut_and_says_so(grocer):
    choice = chosen(grocer, "guest", "tea")
    assert (len(choice.options), choice.more) == (4, True)


def test_substitutes_can_be_had_and_share_a_name_only_with_what_is_sold_out(grocer):
    def instead_of(product):
        return [each.id for each in substitutes(grocer, current_catalog(grocer).product(product))]

    assert instead_of("bread-a") == ["bagels"]
    assert instead_of("bread-gone") == ["bread-b", "bagels"]


def test_the_catalogue_follows_an_import(shop, monkeypatch):
    monkeypatch.setattr(following, "PATIENCE_S", 60)
    import_frames(shop, {"products": pl.DataFrame({"id": ["a"], "name": ["Bread"]})})
    assert not current_catalog(shop).find("rice")
    import_frames(shop, {"products": pl.DataFrame({"id": ["b"], "name": ["Rice"]})})
    assert current_catalog(shop).find("rice")[0].products[0].id == "b"


def test_the_price_is_the_lowest_in_force():
    now, day, bread = clock.now(), timedelta(1), Product("a", "Bread", price=3)
    deals = [Deal(2, None, now + day), Deal(1, now + day, now + 2 * day), Deal(4, None, None)]
    catalog = Catalog([bread], deals={"a": deals})
    assert [catalog.price(bread, now + days * day).amount for days in range(3)] == [2, 1, 3]
    assert (catalog.on_deal(now), catalog.on_deal(now + 2 * day)) == ([bread], [])
