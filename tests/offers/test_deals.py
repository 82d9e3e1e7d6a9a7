from datetime import timedelta
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st

from tact.assistant import clock
from tact.assistant.api.deals import router
from tact.assistant.catalog import Product
from tact.assistant.gateway.guarded import guarded_app
from tact.assistant.gateway.keys import Role, create_key
from tact.assistant.offers import Offer
from tact.assistant.offers.deals import personal_price
from tact.assistant.offers.till import open_deals
from tests.support.server import bearer


def test_a_running_deal_goes_to_a_regular_buyer_who_consents(floor):
    floor.bought("tea", times=2)
    floor.add("bread")
    assert floor.offer is None
    floor.bought("tea", days_ago=2)
    floor.bought("tea", "blank", times=3)
    floor.add("bread", "blank")
    assert floor.offer is None
    floor.turn(intent="list_read")
    assert floor.offer == Offer("deal", "tea", 3.0)


@pytest.mark.parametrize(
    ("discount", "product", "customer", "score", "kind"),
    [
        (0.3, "bread", "ann", 0.1, "deal"),
        (0.0, "bread", "ann", 0.1, None),  # the shop has not said so
        (0.3, "eggs", "ann", 0.1, None),  # no cost price
        (0.3, "butter", "ann", 0.1, None),  # no margin to give
        (0.3, "tea", "ann", 0.1, None),  # on a deal already
        (0.3, "bread", "blank", 0.1, None),
        (0.3, "bread", "ann", 0.9, "add_to_list"),  # they will buy it anyway
    ],
)
def test_who_gets_a_personal_deal(floor, models, discount, product, customer, score, kind):
    floor.configure(max_personal_discount=discount)
    models.question = score
    floor.ask(product, customer)
    assert (floor.offer and floor.offer.kind) == kind
    with floor.shop.db.read() as connection:
        assert len(open_deals(connection, customer, floor.time)) == (kind == "deal")


def situation(most, elasticity, currency="USD"):
    settings = SimpleNamespace(max_personal_discount=most, price_elasticity=elasticity)
    return SimpleNamespace(settings=settings, catalog=SimpleNamespace(currency=currency))


def test_the_personal_price_maximises_expected_profit():
    # With demand this low, profit is (price - cost) * price ** -2, which peaks at twice the cost.
    assert personal_price(situation(0.5, 2), Product("x", "X", price=10, cost=4), 0.001) == 8


@given(st.integers(1, 9999), st.floats(0, 1.2), st.floats(0, 1), st.floats(0, 0.99), st.floats(0.1, 20), st.booleans())
def test_a_personal_price_is_never_below_cost_nor_past_the_limit(units, cost, propensity, most, elasticity, in_yen):
    full = units if in_yen else units / 100
    product = Product("x", "X", price=full, cost=full * cost)
    price = personal_price(situation(most, elasticity, "JPY" if in_yen else "USD"), product, propensity)
    if price is not None:
        assert max(product.cost, full * (1 - most) - 1e-6) <= price < full
        assert price == round(price, 0 if in_yen else 2)


def test_the_till_reads_a_deal_and_redeems_it_once(floor, models):
    floor.configure(max_personal_discount=0.2)
    floor.time, models.question = clock.now() - timedelta(days=9), 0.1
    floor.ask("bread")
    floor.come_back(days=7)
    floor.ask("bread")
    app = guarded_app(floor.shop, "till", 1000)
    app.include_router(router)
    till = TestClient(app, headers=bearer(create_key(floor.shop, Role.INTEGRATION)))
    ann, old = (bearer(create_key(floor.shop, Role.CUSTOMER, each)) for each in ("ann", "old"))

    [deal] = till.get("/v1/customers/ann/deals", headers=ann).json()
    assert (deal["product_id"], deal["price"]) == ("bread", floor.offer.price) == ("bread", 1.6)
    assert till.get("/v1/customers/ann/deals", headers=old).status_code == 403
    redeem = f"/deals/{deal['id']}/redeem"
    assert till.post(f"/v1/customers/ann{redeem}", headers=ann).status_code == 403
    assert [till.post(f"/v1/customers/{who}{redeem}").status_code for who in ("old", "ann", "ann")] == [404, 204, 404]
    assert till.get("/v1/customers/ann/deals").json() == []
