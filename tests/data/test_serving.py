"""The shop's data, changed under a real running Tact."""

import json

import pytest

from tact.assistant.backup import back_up, restore
from tact.assistant.keys import Role, create_key
from tests.data.desk import Desk
from tests.support.server import bearer, serve

THEIR_WORDS = ("Quartermaine", "zq@example", "velocipede", "pumpernickel", "marzipan", "xylophone")


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A server of its own, since a restore would undo what other tests have stored."""
    folder = tmp_path_factory.mktemp("served")
    with serve(folder / "home", offer_policy="always") as server:
        desk = Desk(server.shop, folder)
        desk.load_shop()
        yield server, desk


def test_answers_follow_an_import_a_push_and_a_restore(served):
    server, desk = served

    def price():
        return server.say("guest", "How much are the leeks?")["text"]

    desk.load("products.csv", "id,name,price\n1e5,Leeks,4.10\n")
    assert "4.10" in price()
    back_up(desk.shop, backup := desk.folder / "backup.zip")
    operator = bearer(create_key(desk.shop, Role.OPERATOR))
    server.post("/v1/tables/products", json={"id": "1e5", "price": 5.2}, headers=operator).raise_for_status()
    assert "5.20" in price()
    restore(desk.shop, backup)
    assert "4.10" in price()


def test_an_erasure_in_conversation_leaves_neither_name_nor_words(served):
    server, desk = served
    for words in ("add marzipan to my list", "do you sell a xylophone?", "how much is the rye loaf?"):
        server.say("c1", words, request_id=words)
    assert "xylophone" in json.dumps(server.get("/v1/customers/c1/data").json())
    assert desk.files_holding(*THEIR_WORDS)

    assert server.say("c1", "please delete all my data")["expects_answer"]
    server.say("c1", "yes")
    assert server.get("/v1/customers/c1/data").status_code == 404
    desk.load_shop()
    assert desk.files_holding(*THEIR_WORDS) == []
    assert not any(word in server.log.read_text() for word in THEIR_WORDS)
