import re
import stat

import httpx
import psutil
import pytest

from tact.assistant.gateway.access import REST_WEBHOOK
from tact.assistant.gateway.keys import Role, create_key, find_key
from tests.support.server import bearer, tact


@pytest.fixture
def stranger(server):
    with httpx.Client(base_url=server.base_url, trust_env=False) as client:
        yield client


def test_a_key_is_created_listed_without_its_secret_and_revoked(server, stranger, guest):
    home = server.shop.home
    secret = tact(home, "key", "create").stdout.strip()
    key_id = find_key(server.shop, secret).id
    listing = tact(home, "key", "list").stdout
    assert re.search(f"{key_id} .* integration", listing)
    assert secret not in listing
    assert not any(secret.encode() in file.read_bytes() for file in home.glob("tact.db*"))

    assert stranger.get(f"/v1/customers/{guest}/list", headers=bearer(secret)).status_code == 200
    tact(home, "key", "revoke", key_id)
    assert stranger.get(f"/v1/customers/{guest}/list", headers=bearer(secret)).status_code == 401


def test_a_customers_key_speaks_for_them_alone(server, stranger, guest):
    own = bearer(create_key(server.shop, Role.CUSTOMER, guest))
    assert stranger.post(REST_WEBHOOK, json={"message": "add milk"}, headers=own).status_code == 200
    assert stranger.get(f"/v1/customers/{guest}/list", headers=own).json()[0]["product_id"] == "milk"
    assert stranger.post(REST_WEBHOOK, json={"sender": "other", "message": "hi"}, headers=own).status_code == 403


def test_a_key_in_the_address_works_for_rasas_clients_only(server, stranger, guest):
    token = {"token": server.key}
    assert stranger.post(REST_WEBHOOK, params=token, json={"sender": guest, "message": "hi"}).status_code == 200
    assert stranger.get(f"/v1/customers/{guest}/list", params=token).status_code == 401


def test_a_key_for_an_unknown_customer_is_refused(shop):
    done = tact(shop.home, "key", "create", "--customer", "nobody")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "nobody" in done.stderr


def test_a_new_home_is_its_owners_alone(tmp_path):
    home = tmp_path / "home"
    tact(home, "key", "create")
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (home, *home.rglob("*"))} == {0}


def test_a_running_home_is_its_owners_alone_and_every_port_is_on_loopback(server):
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in server.shop.home.glob("tact.db*")} == {0}
    processes = [psutil.Process(server.process.pid), *server.children()]
    sockets = [each for process in processes for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    assert {each.raddr.ip for each in sockets if each.raddr} == {"127.0.0.1"}
