"""The shop's data, changed under a real running Tact. The server is shared, so each test leaves its shop as it was."""

import json

from tact.assistant.backup import back_up, restore
from tact.assistant.gateway.keys import Role, create_key
from tests.data.desk import Desk
from tests.support.server import bearer

THEIR_WORDS = ("Quartermaine", "zq@example", "velocipede", "frangipane", "glockenspiel")


def test_answers_follow_an_import_a_push_and_a_restore(server, guest, tmp_path):
    def price():
        return server.say(guest, "How much is the samphire?")["text"]

    desk, operator = Desk(server.shop, tmp_path), bearer(create_key(server.shop, Role.OPERATOR))
    back_up(desk.shop, backup := tmp_path / "backup.zip")
    desk.load("products.csv", "id,name,price\n1e5,Samphire,4.10\n")
    assert "4.10" in price()
    server.post("/v1/tables/products", json={"id": "1e5", "price": 5.2}, headers=operator).raise_for_status()
    assert "5.20" in price()
    restore(desk.shop, backup)
    assert "$" not in price()


def test_an_erasure_in_conversation_leaves_neither_name_nor_words(server, guest, tmp_path):
    desk = Desk(server.shop, tmp_path)
    desk.write("old/customers.csv", f"id,name,email\n{guest},Zebulon Quartermaine,zq@example.org\n")
    desk.write("old/questions.csv", f"customer_id,product_id,time,question\n{guest},1,2020-01-01,Any velocipede?\n")
    desk.load_folder("old")
    for words in ("add frangipane to my list", "do you sell a glockenspiel?"):
        server.say(guest, words, request_id=words)
    held = json.dumps(server.get(f"/v1/customers/{guest}/data").json())
    assert all(word in held for word in THEIR_WORDS)
    assert desk.files_holding(*THEIR_WORDS)

    assert server.say(guest, "please delete all my data")["expects_answer"]
    server.say(guest, "yes")
    desk.load_folder("old")
    assert server.get(f"/v1/customers/{guest}/data").status_code == 404
    assert desk.files_holding(guest, *THEIR_WORDS) == []
    assert not any(word in server.log.read_text() for word in THEIR_WORDS)
