"""Replicas on PostgreSQL, when one of them or the database stops answering without dying."""

import asyncio
import contextlib
from concurrent.futures import ThreadPoolExecutor

import psutil
import psycopg
import pytest
from sqlalchemy.exc import DBAPIError

from tact.assistant.gateway.turns import TURNS_INSIDE_RASA
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop, get_property, set_property
from tests.deployment.faults import frozen, wait_until
from tests.support.planted import plant
from tests.support.server import serve


@pytest.fixture
def shared(tmp_path, postgres_url):
    shop = Shop(Settings(home=tmp_path, database_url=postgres_url))
    yield shop
    shop.db.close()


def locks_held(url):
    with psycopg.connect(url) as connection:
        ours = "database = (SELECT oid FROM pg_database WHERE datname = current_database())"
        return connection.execute(f"SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND {ours}").fetchone()[0]


def write(shop, value, then=lambda: None):
    with shop.db.write() as connection:
        set_property(connection, "list", value)
        then()


@pytest.mark.parametrize("stalls_in_its_write", [False, True])
def test_a_holder_that_wakes_after_its_lease_overwrites_nothing(shared, postgres_url, stalls_in_its_write):
    def overtake():
        wait_until(lambda: not locks_held(postgres_url))
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(write, shared, "newer").result()

    async def stall():
        async with shared.db.lock("amy", lease_s=2) as is_ours:
            assert is_ours
            if stalls_in_its_write:
                write(shared, "stale", then=overtake)
            else:
                overtake()
                write(shared, "stale")

    with pytest.raises(DBAPIError):
        asyncio.run(stall())
    with shared.db.read() as connection:
        assert get_property(connection, "list") == "newer"


def test_a_frozen_replica_holds_up_only_its_own_customers_and_only_for_a_while(shared, postgres_url):
    plant(shared)
    names = [f"held-{number}" for number in range(TURNS_INSIDE_RASA)]
    with (
        serve(shared.home, database_url=postgres_url, turn_deadline=10) as first,
        serve(shared.home, database_url=postgres_url) as second,
        ThreadPoolExecutor(2 * len(names)) as pool,
        contextlib.ExitStack() as thaw,
    ):

        def add_milk(server):
            return [pool.submit(server.send_message, name, "add milk", request_id="1") for name in names]

        with frozen(first.children("tact_rasa")):
            cut_off = add_milk(first)
            wait_until(lambda: locks_held(postgres_url) == len(names))
            thaw.enter_context(frozen([psutil.Process(first.process.pid)]))
        retries = add_milk(second)
        for _ in range(5):
            second.say("bystander", "hello")
        assert not any(retry.done() for retry in retries)

        assert {retry.result().status_code for retry in retries} == {200}
        second.say(names[0], "add dog food")
        thaw.close()
        assert {each.result().status_code for each in cut_off} == {503}
        first.say(names[0], "add one more milk")
        assert [second.shopping_list(name) for name in names[:2]] == [{"milk": 2, "dog-food": 1}, {"milk": 1}]


def test_a_database_that_does_not_answer_gets_503_and_the_health_routes_say_so(shared, postgres_url):
    plant(shared)
    with serve(shared.home, database_url=postgres_url) as server:
        with psycopg.connect(postgres_url) as other:
            other.execute("LOCK TABLE api_keys, properties")
            assert server.send_message("amy", "add milk", request_id="1").status_code == 503
            assert server.get("/health/live").status_code == 200
            ready = server.get("/health/ready")
            assert (ready.status_code, ready.json()["database"]) == (503, False)
        server.say("amy", "add milk", request_id="1")
        assert server.shopping_list("amy") == {"milk": 1}
