from dataclasses import replace
from datetime import timedelta

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tact.models.history import histories
from tact.models.item_item.config import ItemItemConfig
from tact.models.item_item.data import Sales
from tact.models.item_item.deals import Option, best_deal, expected_profit
from tact.models.item_item.messages import RelatedRequest
from tact.models.item_item.model import ItemItem
from tact.models.item_item.rule import RecentPopularity
from tests.models import item_item_toy as toy
from tests.models.item_item_toy import GARDEN, KITCHEN, having
from tests.models.spqi_toy import frame

# C[a, a] = 3, C[b, b] = 2, C[a, b] = 2, C[a, c] = 1, C[b, c] = 1, and nobody buys d with anything.
BY_HAND = frame(
    [
        (customer, product, 0)
        for customer, basket in zip("wxyz", ["ab", "abc", "aa", "d"], strict=True)
        for product in basket
    ]
)
STORES = [
    Option("1", 2, 0.2),
    Option("2", 2, 0.2),
    Option("3", 5, 0.2, {1: 0.05, 2: 0.075, 3: 0.10}),
    Option("4", 6, 0.2, {1: 0.25, 2: 0.30, 3: 0.35, 4: 0.80}),
    Option("5", 4, 0.2, {1: 0, 2: 0}),
]


@pytest.fixture(scope="module")
def model():
    return ItemItem.fit(toy.data(), toy.config())


@pytest.fixture(scope="module")
def article():
    return ItemItem.fit(Sales(BY_HAND, toy.PRODUCTS), ItemItemConfig.paper())


def ranking(model, request):
    return dict(model.score([request])[0].ranking)


def trips(baskets, categories=None):
    """A model of one trip a customer, among two hundred customers who each buy two other things."""
    filler = [[f"x{n % 20}", f"y{n // 10}"] for n in range(200)]
    rows = [(f"c{n}", product, 0) for n, basket in enumerate([*baskets, *filler]) for product in basket]
    products = pl.DataFrame(list((categories or {}).items()), {"id": pl.String, "category": pl.String}, orient="row")
    return ItemItem.fit(Sales(frame(rows), products))


def test_the_articles_formula(article):
    assert ranking(article, RelatedRequest(["b"])) == pytest.approx({"a": 2 / 2, "c": 1 / 2})
    assert ranking(article, having("a", "b", "a")) == pytest.approx({"c": 1 / 3 + 1 / 2})


def test_five_asked_for_and_two_qualify(article, model):
    assert list(ranking(article, RelatedRequest(["a"], top=5))) == ["b", "c"]
    assert list(ranking(trips([["tea", "milk", "sugar"]] * 20), RelatedRequest(["tea"], top=5))) == ["milk", "sugar"]
    assert set(ranking(model, having(*KITCHEN, *GARDEN, top=5))) == {"pasta", "pesto"}


def test_a_companions_score_is_its_chance_above_what_is_usual():
    model = trips([["tea", "milk"]] * 15 + [["tea", "x0"]] + [["tea"]] * 4)
    by_chance = 16 * 15 / 416  # the other places in tea's trips, times milk's share of the other lines
    assert ranking(model, RelatedRequest(["tea"])) == pytest.approx({"milk": (15 - by_chance) / (20 + 1)})


def test_pasta_goes_with_pesto_and_chance_pairs_go_with_nothing(model):
    assert list(ranking(model, RelatedRequest(["pasta"]))) == ["pesto"]
    assert ranking(model, RelatedRequest([KITCHEN[0]])) == {}


def test_one_households_habit_is_no_evidence():
    data = toy.data()
    habit = frame([("c0", product, day) for day in range(100) for product in (KITCHEN[0], GARDEN[0])])
    model = ItemItem.fit(replace(data, purchases=pl.concat([data.purchases, habit])), toy.config())
    assert ranking(model, RelatedRequest([KITCHEN[0]])) == {}


def test_the_same_category_is_a_last_resort():
    categories = {"plain": "yogurt", "peach": "yogurt", "honey": "spreads"}
    asked = RelatedRequest(["plain"])
    assert list(ranking(trips([["plain", "peach", "honey"]] * 20, categories), asked)) == ["honey"]
    assert list(ranking(trips([["plain", "peach"]] * 20, categories), asked)) == ["peach"]


def test_a_shop_of_single_product_orders_pairs_by_customer():
    rows = [(f"c{n}", f"{product}{n % 5}", day) for n in range(100) for day, product in enumerate(["printer", "ink"])]
    model = ItemItem.fit(Sales(frame(rows), toy.PRODUCTS))
    assert list(ranking(model, RelatedRequest(["printer3"]))) == ["ink3"]


@pytest.mark.parametrize("kind", [KITCHEN, GARDEN])
def test_a_customer_is_shown_what_their_like_buy(model, kind):
    shown = ranking(model, having(*kind[:4], exclude=["pasta", "pesto"], top=5))
    assert len(shown) == 5
    assert set(shown) <= set(kind[4:])
    assert list(shown.values()) == sorted(shown.values(), reverse=True)


def test_a_crowd_chooses_among_the_best_sellers_with_the_same_scores(monkeypatch, tmp_path):
    monkeypatch.setattr("tact.models.item_item.signals.BEST_SELLERS", 10)
    asked, whole = having(*KITCHEN[:4], top=99), ItemItem.fit(toy.data(), toy.config())
    monkeypatch.setattr("tact.models.item_item.model.CROWD", 100)
    ItemItem.fit(toy.data(), toy.config()).save(tmp_path)
    crowded = ItemItem.load(tmp_path)
    every, few = ranking(whole, asked), ranking(crowded, asked)
    assert len(every) == 22
    assert 6 <= len(few) <= 10
    assert few == pytest.approx({product: every[product] for product in few}, rel=1e-4)
    assert ranking(crowded, RelatedRequest(["pasta"])) == ranking(whole, RelatedRequest(["pasta"]))


def tried_next(signal, baskets, products):
    rows = [(f"c{n}", product, 0) for n, basket in enumerate(baskets) for product in basket]
    model = ItemItem.fit(Sales(frame(rows), products), ItemItemConfig(signals=(signal,)))
    return lambda had: next(iter(ranking(model, having(had))))


def test_another_size_of_what_a_customer_buys_comes_first():
    products = pl.DataFrame({"id": ["a", "b", "c", "d"], "name": ["Tea", "Jam", "Jam", "Tea"], "category": "Food"})
    best = tried_next("category", ["a", "b", "c", "d"] * 5, products)
    assert [best("a"), best("c")] == ["d", "b"]


def test_neighbours_alone_find_what_the_same_customers_buy():
    best = tried_next("neighbours", ["ad", "bc"] * 10, toy.PRODUCTS)
    assert [best("a"), best("c")] == ["d", "b"]


def test_scores_are_the_chance_of_a_first_purchase_in_28_days(model):
    purchases = toy.data().purchases
    cut_off = purchases["time"].max() - timedelta(28)
    past = purchases.filter(pl.col("time") <= cut_off)
    tried = purchases.join(past, ["customer_id", "product_id"], "anti").n_unique(["customer_id", "product_id"])
    results = model.score([RelatedRequest(history=history, top=99) for _, history in histories(past)])
    assert sum(score for result in results for _, score in result.ranking) == pytest.approx(tried, rel=0.3)


@given(st.sets(st.sampled_from([*KITCHEN, "moon-rock"])), st.sets(st.sampled_from(KITCHEN)), st.integers(0, 15))
def test_filters_hold(model, allowed, excluded, top):
    shown = ranking(model.restricted_to(allowed), having(KITCHEN[0], exclude=list(excluded), top=top))
    qualified = allowed - excluded - {KITCHEN[0], "moon-rock"}
    assert set(shown) <= qualified
    assert len(shown) == min(top, len(qualified))


def test_a_guest_gets_what_is_popular(model, article):
    assert set(ranking(model, having(top=2))) == {"pasta", "pesto"}
    assert ranking(article, having(top=1)) == {"a": 3 / 4}


def test_purchases_given_twice_change_nothing(model):
    data = toy.data()
    twice = ItemItem.fit(replace(data, purchases=pl.concat([data.purchases.reverse(), data.purchases])), toy.config())
    assert twice.score(toy.requests()) == model.score(toy.requests())


def test_a_mistyped_year_does_not_make_the_rest_look_old(model):
    data = toy.data()
    stray = frame([("c0", "pasta", 30_000)])
    mistyped = ItemItem.fit(replace(data, purchases=pl.concat([data.purchases, stray])), toy.config())
    assert ranking(mistyped, having(top=3)) == pytest.approx(ranking(model, having(top=3)), rel=0.1)


def test_the_rule_counts_the_customers_of_the_last_28_days():
    rows = [("a", "old", 0), ("b", "old", 0), ("a", "tea", 30), ("a", "tea", 31), ("a", "jam", 40), ("b", "jam", 40)]
    rule = RecentPopularity.fit(frame(rows))
    assert rule.score([having(), having("jam")])[0].ranking == [("jam", 1), ("tea", 0.5)]
    assert ranking(rule, having("jam")) == {"tea": 0.5}


def test_the_articles_ice_cream_stores():
    assert expected_profit(STORES) == pytest.approx(3.8)
    assert expected_profit(STORES, STORES[3], 2) == pytest.approx(3.625)  # the article slips, and prints 4.1
    deal = best_deal(STORES)
    assert (deal.product_id, deal.discount, deal.expected_profit) == ("4", 1, pytest.approx(4.0375))


def test_no_deal_when_none_pays():
    assert best_deal([STORES[0], STORES[4]]) is None
    assert best_deal([]) is None


@given(
    st.lists(
        st.builds(
            Option,
            st.uuids().map(str),
            st.floats(-5, 10),
            st.floats(0, 1),
            st.dictionaries(st.floats(0, 12), st.floats(0, 1)),
        ),
        max_size=4,
    )
)
def test_a_deal_pays_and_never_goes_below_cost(options):
    if deal := best_deal(options):
        assert 0 < deal.discount <= next(one.profit for one in options if one.product_id == deal.product_id)
        assert deal.expected_profit > expected_profit(options)
