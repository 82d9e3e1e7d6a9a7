import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import msgspec
import psutil
import pytest

from tact.assistant import registry
from tact.assistant.errors import UnavailableError
from tact.assistant.predictions import Unavailable, Wanted, connection, predict
from tact.assistant.runtime.listening import free_port
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tact.assistant.training.pipeline import train
from tact.assistant.worker import wire
from tact.assistant.worker.answering import answer_calls
from tact.assistant.worker.kinds import Kind
from tact.assistant.worker.shelf import Shelf
from tact.models.item_item.messages import RelatedRequest
from tact.models.item_item.model import ItemItem
from tests.support.planted import END, customer
from tests.support.server import environment
from tests.support.worker import running_worker, wait_for_port, worker_command

MILK = Wanted(customer(1), END, question=("milk", "is the milk fresh", None))


def ask(product="milk", version=None, model="item_item"):
    return wire.Ask(model, msgspec.Raw(wire.encode(RelatedRequest([product]))), version)


def call(shelf, *asks):
    return wire.decode_reply(answer_calls(shelf, [wire.encode(asks)])[0])


@pytest.fixture
def shelf(trained):
    with closing(Shelf(trained.home, "cpu")) as shelf:
        yield shelf


def test_a_bad_request_fails_alone(shelf, monkeypatch):
    alone, score = call(shelf, ask()), ItemItem.score

    def fragile(model, requests):
        assert all(request.goes_with != ["poison"] for request in requests)
        return score(model, requests)

    monkeypatch.setattr(ItemItem, "score", fragile)
    bad = [ask("poison"), ask(model="spqi"), ask(model="oracle"), ask(version="../item_item-1"), ask(version="spqi-1")]
    garbled, mixed = map(wire.decode_reply, answer_calls(shelf, [b"\xc1", wire.encode([*bad, ask()])]))
    assert [type(outcome) for outcome in garbled + mixed] == [wire.Fault] * 6 + [wire.Answer]
    assert mixed[-1:] == alone


def test_the_old_version_answers_until_the_new_one_has_loaded(trained, shelf, monkeypatch):
    go_on, load = threading.Event(), Kind.load

    def slowly(*arguments):
        assert threading.current_thread() is threading.main_thread() or go_on.wait(60)
        return load(*arguments)

    monkeypatch.setattr(Kind, "load", slowly)
    train(trained, ["item_item"])
    assert call(shelf, ask())[0].version == "item_item-1"
    go_on.set()
    while (version := call(shelf, ask())[0].version) != "item_item-2":
        assert version == "item_item-1"
    while isinstance(pinned := call(shelf, ask(version="item_item-1"))[0], wire.Fault):
        assert pinned.loading
    assert [pinned.version, call(shelf, ask())[0].version] == ["item_item-1", "item_item-2"]
    registry.roll_back(trained.home, "item_item")
    assert call(shelf, ask())[0].version == "item_item-1"


def test_a_damaged_version_costs_only_its_own_answers(trained):
    (registry.version_folder(trained.home, "spqi-1") / "model.json").write_text("{")
    with closing(Shelf(trained.home, "cpu")) as shelf:
        with pytest.raises(UnavailableError, match="spqi-1 did not load"):
            shelf.take("spqi", None)
        assert call(shelf, ask())[0].version == "item_item-1"


def pointed_at(shop, port, **settings):
    return Shop(Settings(home=shop.home, worker_url=f"http://127.0.0.1:{port}", **settings))


def test_a_silent_worker_is_waited_for_once(trained, monkeypatch):
    monkeypatch.setattr(connection, "BACK_OFF_S", 600)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        shop = pointed_at(trained, silent.getsockname()[1], worker_deadline=0.05)
        assert predict(shop, MILK).question == Unavailable("the worker is late")
        assert predict(shop, MILK).question == Unavailable("the worker failed a moment ago")


def test_turns_that_arrive_during_a_call_share_the_next(trained, monkeypatch):
    client, sizes = connection.WorkerClient(pointed_at(trained, free_port(), worker_deadline=60)), []

    def echo(body, deadline):
        while not sizes and len(client._waiting) + len(wire.decode_call(body)) < 8:
            time.sleep(0.001)
        sizes.append(len(wire.decode_call(body)))
        return wire.encode([wire.Fault(one.version) for one in wire.decode_call(body)])

    monkeypatch.setattr(client, "_post", echo)
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda name: client.call([ask(version=name)]), "abcdefgh"))
    assert replies == [[wire.Fault(name)] for name in "abcdefgh"]
    assert sizes == [1, 7]


def test_a_restarted_worker_is_found_again(shop):
    port = free_port()
    client = connection.WorkerClient(pointed_at(shop, port))
    for _ in range(2):
        with running_worker(shop.home, port):
            assert client.call([ask()]) == [wire.Fault("item_item is not among the trained models")]


def test_a_damaged_registry_costs_only_the_offer(trained):
    (registry.models_folder(trained.home) / "registry.json").write_text("{")
    assert "registry.json is damaged" in predict(trained, MILK).question.reason


def test_a_dead_worker_costs_only_the_trained_models(trained):
    shop = pointed_at(trained, free_port())
    assert isinstance(predict(shop, MILK).question, Unavailable)
    registry.roll_back(shop.home, "spqi")
    assert predict(shop, MILK).question.source.startswith("rule:")


@pytest.mark.parametrize("victim", ["parent", "supervisor"])
def test_nothing_outlives_a_killed_process(shop, victim):
    port = free_port()
    script = f"import subprocess; subprocess.run({worker_command(port)})"
    with subprocess.Popen([sys.executable, "-c", script], env=environment(shop.home)) as parent:
        wait_for_port(port, parent)
        top = psutil.Process(parent.pid)
        family = top.children(recursive=True)
        (top if victim == "parent" else top.children()[0]).send_signal(signal.SIGKILL)
    _, left = psutil.wait_procs(family, timeout=30)
    assert len(family) >= 3
    assert [process for process in left if process.status() != psutil.STATUS_ZOMBIE] == []
