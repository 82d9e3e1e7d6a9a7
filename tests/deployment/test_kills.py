"""SIGKILL under load: nothing confirmed is lost, and nothing retried is applied twice."""

import contextlib
import time

import psutil

from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tests.deployment.shoppers import Shoppers
from tests.support.planted import plant
from tests.support.server import serve, survivors

NAMES = ["ann", "bo", "cy", "di"]


def kill(processes):
    assert processes
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    assert not survivors(processes)


def wait_for_successor(server, word):
    """mosec's server outlives its worker for a moment, so the health route alone cannot tell old from new."""
    deadline = time.monotonic() + 60
    while not server.children(word):
        assert time.monotonic() < deadline, f"{word} was not started again"
        time.sleep(0.05)


def quantities(server):
    return {name: server.shopping_list(name)["milk"] for name in NAMES}


def test_each_process_is_killed_in_turn_and_then_all_at_once(trained):
    with contextlib.ExitStack() as exits:

        def start(port=None):
            return exits.enter_context(serve(trained.home, port=port, rate_limit=0))

        server = start()
        with Shoppers(server.key, [server.port], NAMES).shopping() as shoppers:
            for word, part in (("tact_rasa", "rasa"), ("multiprocessing.spawn", "worker"), ("bin/mosec", "worker")):
                kill(server.children(word))
                wait_for_successor(server, word)
                server.wait_until_ready(part)
                shoppers.wait_for_progress()

            orphans = server.children()
            kill([psutil.Process(server.process.pid)])
            assert not survivors(orphans)
            server = start(server.port)
            shoppers.wait_for_progress()

            kill([psutil.Process(server.process.pid), *server.children()])
            server = start(server.port)
            shoppers.wait_for_progress()

        assert shoppers.retries
        assert quantities(server) == shoppers.confirmed


def test_two_replicas_share_one_conversation_and_one_may_die(tmp_path, postgres_url):
    plant(Shop(Settings(home=tmp_path, database_url=postgres_url)))
    settings = {"database_url": postgres_url, "rate_limit": 0}
    with serve(tmp_path, **settings) as first, serve(tmp_path, **settings) as second:
        first.say("eve", "what does the milk cost")
        second.say("eve", "add it")
        assert first.shopping_list("eve") == {"milk": 1}
        assert first.say("eve", "clear my list")["expects_answer"]
        second.say("eve", "yes")
        assert first.shopping_list("eve") == {}

        # Two clients for each customer, one on each replica, send the same turns at the same time.
        twins = [Shoppers(first.key, ports, NAMES) for ports in ([first.port, second.port], [second.port, first.port])]
        with twins[0].shopping(), twins[1].shopping():
            twins[0].wait_for_progress(10)
            kill([psutil.Process(first.process.pid), *first.children()])
            twins[0].wait_for_progress(10)

        assert quantities(second) == {name: max(twin.confirmed[name] for twin in twins) for name in NAMES}
