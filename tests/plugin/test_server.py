"""`tact actions`, in this process. test_stock_bot.py has Rasa itself as its client."""

import json
import sys
import uuid
import zlib
from concurrent.futures import ThreadPoolExecutor, wait
from subprocess import PIPE, Popen

import pytest
from fastapi.testclient import TestClient

from tact.actions.plugin_server import MAX_CALL_BYTES, plugin_app
from tact.assistant.gateway.keys import Role, create_key
from tact.assistant.importing import import_frames
from tact.assistant.runtime.listening import free_port
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tests.support.mock_site import mock_site
from tests.support.planted import frame
from tests.support.server import bearer

HOLDER = """
import asyncio, sys
from tact.assistant.store.database import Database

async def hold(url, customer_id):
    async with Database(url).turn_of(customer_id):
        print("held", flush=True)
        sys.stdin.read()

asyncio.run(hold(*sys.argv[1:]))
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    shop = Shop(Settings(home=tmp_path_factory.mktemp("home"), offer_policy="always"))
    import_frames(shop, {"products": frame("id name price", [("m", "Milk", 2), (17, "Bread", 3)])})
    yield shop
    shop.db.close()


def client_of(shop, forward_to=None):
    return TestClient(plugin_app(shop, forward_to), headers=bearer(create_key(shop, Role.INTEGRATION)))


def call(action, text="where is the milk", intent="ask_aisle", channel="rest", **slots):
    said = {"event": "user", "text": text, "input_channel": channel, "metadata": {}}
    message = {"text": text, "intent": {"name": intent, "confidence": 1}, "message_id": uuid.uuid4().hex}
    tracker = {"sender_id": uuid.uuid4().hex, "slots": slots, "latest_message": message, "events": [said]}
    return {"next_action": action, "tracker": tracker, "version": "3.6.21"}


@pytest.mark.parametrize(
    ("text", "slot", "offered"),
    [("where is the milk", None, "m"), ("where is the milk", 17, "17"), ("when do you open", None, None)],
)
def test_the_offer_is_for_the_product_in_the_slot_or_else_in_the_message(shop, text, slot, offered):
    result = client_of(shop).post("/webhook", json=call("action_tact_offer", text, tact_product=slot)).json()
    *said, last = result["responses"]
    assert (last["custom"]["tact"]["offer"] or {}).get("product_id") == offered
    assert len(said) == bool(offered)
    assert {event["name"]: event["value"] for event in result["events"]}.get("tact_product", slot) is None


def test_an_action_waits_while_another_process_has_the_customer(either):
    import_frames(either, {"products": frame("id name price", [("m", "Milk", 2)])})
    sent, client = call("action_tact_reply", "how much is milk", "ask_price"), client_of(either)
    command = [sys.executable, "-c", HOLDER, either.db.engine.url.render_as_string(False), sent["tracker"]["sender_id"]]
    with ThreadPoolExecutor() as pool, Popen(command, stdin=PIPE, stdout=PIPE) as holder:
        assert holder.stdout.readline() == b"held\n"
        response = pool.submit(client.post, "/webhook", json=sent)
        assert not wait([response], timeout=1).done
    assert "$2.00" in response.result().json()["responses"][0]["text"]


def test_other_channels_get_no_custom_message(shop):
    sent = call("action_tact_reply", "how much is milk", "ask_price", channel="slack")
    responses = client_of(shop).post("/webhook", json=sent).json()["responses"]
    assert "$2.00" in responses[0]["text"]
    assert not any(response["custom"] for response in responses)


def test_an_unknown_action_is_forwarded_without_the_key_and_its_rejection_comes_back(shop):
    rejection, sent = {"action_name": "action_aisle", "error": "no"}, call("action_aisle")
    with mock_site(400, json.dumps(rejection).encode()) as site:
        client = client_of(shop, site.address)
        packed = zlib.compress(json.dumps(sent).encode())
        response = client.post("/webhook", content=packed, headers={"Content-Encoding": "deflate"})
    assert (response.status_code, response.json()) == (400, rejection)
    ((headers, body),) = site.requests
    assert json.loads(body) == sent
    assert "Authorization" not in headers


@pytest.mark.parametrize(("is_forwarding", "status"), [(False, 404), (True, 503)])
def test_an_action_that_nobody_serves_is_named(shop, is_forwarding, status):
    client = client_of(shop, f"http://127.0.0.1:{free_port()}" if is_forwarding else None)
    response = client.post("/webhook", json=call("action_aisle"))
    assert (response.status_code, "action_aisle" in response.text) == (status, True)


def test_bad_calls_are_refused(shop):
    client, deflated = client_of(shop), {"Content-Encoding": "deflate"}
    assert client.post("/webhook", json={"next_action": "action_tact_reply"}).status_code == 400
    assert client.post("/webhook", content=b"[" * 100_000).status_code == 400
    assert client.post("/webhook", content=b"{}", headers=deflated).status_code == 400
    assert client.post("/webhook", json=call("action_tact_reply", "milk " * 801)).status_code == 413
    swollen = zlib.compress(b" " * 2 * MAX_CALL_BYTES, 1)
    assert client.post("/webhook", content=swollen, headers=deflated).status_code == 413
