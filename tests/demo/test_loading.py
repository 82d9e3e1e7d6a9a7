from datetime import timedelta

import polars as pl
import pytest
from sqlalchemy import func, select

from tact.assistant import clock, registry
from tact.assistant.demo import NAMED_CUSTOMERS, is_demo
from tact.assistant.errors import TactError
from tact.assistant.importing import import_frames
from tact.assistant.runtime import demo_loading
from tact.assistant.runtime.demo_loading import load_demo, needs_demo
from tests.support.server import serve, tact


def counts(shop):
    with shop.db.read() as connection:
        return [connection.scalar(select(func.count()).select_from(table)) for table in demo_loading.SHOP_TABLES]


@pytest.mark.parametrize("table", ["products", "customers"])
def test_a_real_shop_is_refused_and_left_alone(shop, table):
    import_frames(shop, {table: pl.DataFrame({"id": ["tea"], "name": ["Tea"]})})
    with pytest.raises(TactError, match="already holds a shop"):
        load_demo(shop)
    assert sum(counts(shop)) == 1
    assert not is_demo(shop)
    assert not needs_demo(shop)


def test_an_interrupted_demo_resumes_and_its_customers_meet_their_offers(shop, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    yesterday = clock.now() - timedelta(days=1)
    with monkeypatch.context() as patch:
        patch.setattr(clock, "now", lambda: yesterday)
        patch.setattr(demo_loading, "_advance", interrupt)
        with pytest.raises(KeyboardInterrupt):
            load_demo(shop)
    imported = counts(shop)
    assert all(imported)
    assert needs_demo(shop)

    assert "simulated" in tact(shop.home, "demo").stdout
    assert counts(shop) == imported
    assert not needs_demo(shop)
    load_demo(shop)
    assert [standing.serving for standing in registry.read(shop.home).values()] == [
        f"{model}-1" for model in registry.MODELS
    ]

    with serve(shop.home) as server:
        for customer_id, customer in NAMED_CUSTOMERS.items():
            for say, expected in customer.tries:
                offer = server.say(customer_id, say)["offer"]
                assert (offer and (offer["kind"], offer["product_id"])) == expected, f"{customer_id}: {say}"
