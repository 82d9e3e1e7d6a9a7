"""docs/plugin.md, block by block, on the bot that `rasa init` makes. Only the ports and the epochs differ."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import httpx
import pytest
from sqlalchemy import select

from tact.assistant.gateway.messages import Reply
from tact.assistant.runtime.listening import free_port
from tact.assistant.runtime.rasa_environment import rasa_python
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tact.assistant.store.offer_tables import decisions
from tests.support.planted import customer
from tests.support.server import START_LIMIT_S, TACT, environment

PAGE = Path(__file__).parents[2] / "docs/plugin.md"
# Rasa's default components for intents and stories. Two more that it adds by default decide neither.
CONFIG = """
recipe: default.v1
assistant_id: stock
language: en
pipeline:
  - name: WhitespaceTokenizer
  - name: CountVectorsFeaturizer
  - {name: CountVectorsFeaturizer, analyzer: char_wb, min_ngram: 1, max_ngram: 4}
  - {name: DIETClassifier, epochs: 30, learning_rate: 0.005, number_of_transformer_layers: 0, random_seed: 1}
  - {name: FallbackClassifier, threshold: 0.3, ambiguity_threshold: 0.1}
policies:
  - name: MemoizationPolicy
  - name: RulePolicy
  - {name: TEDPolicy, max_history: 5, epochs: 30, constrain_similarities: true, random_seed: 1}
"""
BUYERS, OTHERS = map(customer, range(161, 200, 2)), map(customer, range(160, 200, 2))


class Bot(httpx.Client):
    def say(self, sender, text, **metadata):
        sent = {"sender": sender, "message": text, "metadata": metadata}
        return Reply(self.post("/webhooks/rest/webhook", json=sent).raise_for_status().json())


@pytest.fixture(scope="module")
def folder(stock_bot, trained_home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugged")
    shutil.copytree(stock_bot, folder / "bot")
    shutil.copytree(trained_home, folder / "home")
    (folder / "bot/config.yml").write_text(CONFIG)
    return folder


@pytest.fixture(scope="module")
def plugged(folder):
    ports = {port: str(free_port()) for port in ("5005", "5055", "5056")}
    page = re.sub("|".join(ports), lambda port: ports[port[0]], PAGE.read_text())
    add, endpoints, train, start, offer_rule = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    path = os.pathsep.join([str(rasa_python(Settings()).parent), str(Path(TACT).parent), os.environ["PATH"]])
    variables = environment(folder / "home", holdout=0) | {"PATH": path, "RASA_TELEMETRY_ENABLED": "false"}
    place = {"cwd": folder / "bot", "env": variables, "text": True}

    def run(commands):
        done = subprocess.run(["sh", "-ec", commands], capture_output=True, **place)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    variables["TACT_KEY"] = run(add + "echo $TACT_KEY").split()[-1]
    (folder / "bot/endpoints.yml").write_text(endpoints)
    aisles = folder / "bot/data/aisles.yml"
    aisles.write_text(aisles.read_text().partition("- rule:")[0] + offer_rule)
    run(train)

    with contextlib.ExitStack() as exits:
        log = exits.enter_context((folder / "log").open("w"))
        servers = []
        for line in f"{start.strip()} --enable-api".splitlines():  # for Rasa's own test of the stories
            servers.append(subprocess.Popen(["sh", "-c", line], stdout=log, stderr=log, process_group=0, **place))
            exits.callback(stop, servers[-1])
        bot = exits.enter_context(Bot(base_url=f"http://127.0.0.1:{ports['5005']}", timeout=120, trust_env=False))
        for port, route in zip(ports.values(), ("/status", "/health", "/health/ready"), strict=True):
            deadline = time.monotonic() + START_LIMIT_S
            while not answers(bot, f"http://127.0.0.1:{port}{route}"):
                is_starting = time.monotonic() < deadline and all(server.poll() is None for server in servers)
                assert is_starting, (folder / "log").read_text()
                time.sleep(0.2)
        yield bot


def answers(client, address):
    with contextlib.suppress(httpx.TransportError):
        return client.get(address).is_success


def stop(process):
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)
    process.wait(30)


def test_its_own_test_stories_pass(plugged, folder):
    stories = (folder / "bot/tests/test_stories.yml").read_text()
    headers = {"Content-Type": "application/x-yaml"}
    response = plugged.post("/model/test/stories?e2e=true", content=stories, headers=headers)  # intents count too
    result = response.raise_for_status().json()
    assert (result["accuracy"], len(result["actions"])) == (1, 35), result["report"]


def test_its_own_skills_answer_as_before(plugged, guest):
    assert plugged.say(guest, "hello").text == "Hey! How are you?"
    assert plugged.say(guest, "I am sad").lines[-1] == "Did that help you?"
    assert plugged.say(guest, "no").text == "Bye"
    assert plugged.say(guest, "are you a bot?").text == "I am a bot, powered by Rasa."


def test_it_answers_about_products_and_offers_to_those_whom_spqi_picks(plugged, folder):
    buyer, other = next(BUYERS), next(OTHERS)
    quiet, offered = plugged.say(other, "how much is milk"), plugged.say(buyer, "how much is milk")
    assert "$2.00" in quiet.text
    assert quiet.about["offer"] is None
    assert offered.about["offer"] == {"kind": "add_to_list", "product_id": "milk"}
    plugged.say(buyer, "yes please")
    assert "milk" in plugged.say(buyer, "what's on my list").text

    shop = Shop(Settings(home=folder / "home"))
    with shop.db.read() as connection:
        logged = connection.execute(select(decisions).where(decisions.c.customer_id == buyer, decisions.c.shown)).one()
    shop.db.close()
    assert logged.outcome == "accepted"
    assert logged.source.startswith("spqi")


def test_an_offer_can_follow_its_own_answer(plugged):
    buyer = next(BUYERS)
    assert plugged.say(next(OTHERS), "which aisle is the milk in").text == "That is in aisle 4."
    reply = plugged.say(buyer, "which aisle is the milk in")
    assert reply.lines[0] == "That is in aisle 4."
    assert reply.about["offer"] == {"kind": "add_to_list", "product_id": "milk"}
    assert "milk" in plugged.say(buyer, "yes").text


def test_a_question_of_tacts_that_was_ignored_takes_no_later_yes(plugged, guest):
    plugged.say(guest, "add milk")
    assert plugged.say(guest, "clear my list").about["expects_answer"]
    plugged.say(guest, "hello")
    assert plugged.say(guest, "I am sad").lines[-1] == "Did that help you?"
    assert plugged.say(guest, "yes").text == "Great, carry on!"
    assert "milk" in plugged.say(guest, "what's on my list").text

    plugged.say(guest, "clear my list")
    plugged.say(guest, "yes")
    assert "milk" not in plugged.say(guest, "what's on my list").text


def test_metadata_cannot_fetch_another_customers_reply(plugged, guest):
    earlier = plugged.say(guest, "add milk").about["turn_id"]
    reply = plugged.say(f"{guest}-b", "what's on my list", turn_id=earlier, language={"not": "text"})
    assert reply.about["turn_id"] != earlier
    assert "milk" not in reply.text
