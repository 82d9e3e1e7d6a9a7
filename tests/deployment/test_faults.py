"""What a caller sees while a part is slow, down or full."""

import contextlib
import resource
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tact.assistant.gateway.messages import Reply
from tact.assistant.offers import explain_last
from tests.deployment.faults import frozen, wait_until
from tests.support.planted import customer
from tests.support.server import TACT, environment, serve

PRICE = "what does the milk cost"


@pytest.fixture(scope="module")
def impatient(trained_home, tmp_path_factory):
    home = shutil.copytree(trained_home, tmp_path_factory.mktemp("faults") / "home")
    with serve(home, turn_deadline=3, worker_deadline=0.5, rate_limit=20, holdout=0) as server:
        yield server


def health(server):
    return server.get("/health/ready").json()


def assert_apology(response):
    reply = Reply(response.json())
    assert (response.status_code, reply.failed) == (503, True)
    assert reply.text


def test_a_stuck_worker_costs_only_the_offer(impatient):
    assert impatient.say(customer(1), PRICE)["offer"]
    with frozen(impatient.children("multiprocessing.spawn")):
        reply = impatient.say(customer(3), PRICE)
        assert health(impatient) == {"ready": True, "rasa": True, "database": True, "worker": False}
    assert "2.00" in reply["text"]
    assert reply["offer"] is None
    assert "model_unavailable" in explain_last(impatient.shop, customer(3))
    assert 'tact_missed_predictions_total{model="spqi"} 1.0' in impatient.get("/metrics").text


def test_a_stuck_rasa_gets_an_apology_in_the_callers_language_and_the_retry_counts_once(impatient, guest):
    impatient.say(guest, "add milk")
    with frozen(impatient.children("tact_rasa")), ThreadPoolExecutor() as pool:
        probe = pool.submit(impatient.get, "/health/ready")
        chinese = pool.submit(impatient.send_message, f"{guest}-zh", "你好")
        assert_apology(impatient.send_message(guest, "add one more milk", request_id="late"))
        assert Reply(chinese.result().json()).about["language"] == "zh"
        assert (probe.result().status_code, probe.result().json()["rasa"]) == (503, False)
    impatient.say(guest, "add one more milk", request_id="late")
    assert impatient.shopping_list(guest) == {"milk": 2}


def test_a_locked_database_confirms_nothing_and_loses_nothing(impatient, guest):
    with contextlib.closing(sqlite3.connect(impatient.shop.db.file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert_apology(impatient.send_message(guest, "add two milks", request_id="locked"))
        assert impatient.shopping_list(guest) == {}
        wait_until(lambda: not health(impatient)["database"])  # the turn is late before its write has given up
    assert "RasaException" not in impatient.log.read_text()
    impatient.say(guest, "add two milks", request_id="locked")
    assert impatient.shopping_list(guest) == {"milk": 2}


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="only Linux can limit a running process")
def test_a_full_disk_fails_the_action_with_an_apology_and_loses_nothing(impatient, guest):
    impatient.say(guest, "add milk")
    process = psutil.Process(impatient.process.pid)
    unlimited = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (0, unlimited[1]))
    try:
        assert_apology(impatient.send_message(guest, "add dog food", request_id="full"))
        assert health(impatient) == {"ready": False, "rasa": True, "database": False, "worker": True}
    finally:
        process.rlimit(resource.RLIMIT_FSIZE, unlimited)
    assert health(impatient)["ready"]
    assert impatient.shopping_list(guest) == {"milk": 1}
    impatient.say(guest, "add dog food", request_id="full")
    assert impatient.shopping_list(guest) == {"milk": 1, "dog-food": 1}


def test_a_turn_in_progress_does_not_undo_an_erasure(impatient):
    shopper = customer(5)
    impatient.say(shopper, "add dog food")
    with ThreadPoolExecutor() as pool, frozen(impatient.children("tact_rasa")):
        assert_apology(impatient.send_message(shopper, "add milk"))  # late, and still to finish
        erasure = pool.submit(impatient.delete, f"/v1/customers/{shopper}/data")
        assert_apology(impatient.send_message(shopper, "hello"))
    assert erasure.result().status_code in (200, 503)
    if erasure.result().status_code == 503:
        impatient.delete(f"/v1/customers/{shopper}/data").raise_for_status()
    assert impatient.get(f"/v1/customers/{shopper}/data").status_code == 404


def test_the_erasing_command_waits_for_a_turn_in_progress(impatient):
    shopper = customer(7)
    impatient.say(shopper, "add dog food")
    with frozen(impatient.children("tact_rasa")):
        assert_apology(impatient.send_message(shopper, "add milk"))  # late, and still to finish
        words, variables = [TACT, "customer", "erase", shopper], environment(impatient.shop.home)
        erasure = subprocess.Popen(words, env=variables, stdin=subprocess.DEVNULL)
        with pytest.raises(subprocess.TimeoutExpired):
            erasure.wait(3)
    assert erasure.wait() == 0
    assert impatient.get(f"/v1/customers/{shopper}/data").status_code == 404


def test_a_flood_from_one_customer_gets_429_and_others_are_served(impatient, guest):
    with ThreadPoolExecutor(8) as pool:
        statuses = [response.status_code for response in pool.map(impatient.send_message, [guest] * 40, ["hi"] * 40)]
    assert set(statuses) == {200, 429}
    assert impatient.say(f"{guest}-b", "hi")["text"]
