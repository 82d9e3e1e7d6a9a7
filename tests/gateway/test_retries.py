"""A retry is answered from the record, so these need no Rasa."""

import json

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import insert

from tact.assistant import clock
from tact.assistant.api.app import gateway_app
from tact.assistant.gateway.access import REST_WEBHOOK
from tact.assistant.gateway.keys import Role, temporary_key
from tact.assistant.gateway.messages import Message
from tact.assistant.gateway.rasa_client import NOT_UNDERSTOOD
from tact.assistant.gateway.turns import Gateway
from tact.assistant.store.conversation_tables import turns
from tests.support.server import bearer


@pytest.fixture
def client(shop):
    shared = {"customer_id": "amy", "session_id": "s", "time": clock.now(), "channel": "rest", "language": "en"}
    with shop.db.write() as connection:
        for request_id, text in (("1", "add milk"), ("2", NOT_UNDERSTOOD)):
            turn = {"id": Message("amy", text, "rest", request_id).turn_id, "message": text, "intent": "any"}
            connection.execute(insert(turns), shared | turn | {"reply": [{"text": "As before."}]})
    with temporary_key(shop, Role.INTEGRATION) as key:
        yield TestClient(gateway_app(Gateway(shop, None, None), None), headers=bearer(key))


def body(message, request_id="1", **metadata):
    return {"sender": "amy", "message": message, "metadata": {"request_id": request_id, **metadata}}


@pytest.mark.parametrize("sent", [body(" add milk\n"), body("/affirm", "2"), body("add milk", voice=None)])
def test_the_same_message_gets_the_same_reply(client, sent):
    assert client.post(REST_WEBHOOK, json=sent).json() == [{"recipient_id": "amy", "text": "As before."}]


def test_another_message_under_a_used_id_is_refused_and_not_dropped(client):
    response = client.post(REST_WEBHOOK, json=body("add eggs"))
    assert response.status_code == 409
    assert "request_id" in response.json()["detail"]


@pytest.mark.parametrize("headers", [{}, {"Content-Type": "application/x-www-form-urlencoded"}])
def test_json_is_read_whatever_its_content_type(client, headers):
    contents = (json.dumps(body("add milk")), "{not json", b"\xff", "[" * 100_000)
    statuses = [client.post(REST_WEBHOOK, content=each, headers=headers).status_code for each in contents]
    assert statuses == [200, 422, 422, 422]
