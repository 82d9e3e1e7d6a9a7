"""Shoppers with known habits, over REST, through the real gateway, Rasa, actions and worker."""

import csv
import io
import json
from collections import Counter

import pytest

from tests.support.planted import NEWCOMERS_FROM, customer
from tests.support.server import tact

SHOPPERS = 120


def test_the_log_has_one_true_row_a_decision_and_the_report_matches(server, guest):
    def run(*words):
        done = tact(server.shop.home, *words)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("experiment", "start", guest, "--arms", "never,always")
    asked, counts = {}, Counter()
    try:
        for n in range(SHOPPERS):
            shopper = f"{guest}-{n}"
            reply = server.say(shopper, "how much is milk", request_id="first")
            assert server.say(shopper, "how much is milk", request_id="first") == reply
            arm = "always" if reply["offer"] else "never"
            takes_offer, adds_anyway = arm == "always" and n % 4 != 0, n % 8 == 0
            if arm == "always":
                server.say(shopper, "yes please" if takes_offer else "no thanks")
            server.say(shopper, "add milk" if adds_anyway else "add cat food")
            outcome = ("accepted" if takes_offer else "refused") if reply["offer"] else ""
            asked[reply["turn_id"]] = (shopper, arm, str(arm == "always").lower(), outcome, str(adds_anyway).lower())
            counts.update({(arm, "customers"): 1, (arm, "added"): takes_offer or adds_anyway})
            counts[arm, "accepted"] += takes_offer
    finally:
        run("experiment", "stop", guest)

    rows = [row for row in csv.DictReader(io.StringIO(run("export", "decisions"))) if row["experiment"] == guest]
    columns = ("customer_id", "arm", "shown", "outcome", "added_unprompted")
    assert [(row["turn_id"], tuple(map(row.get, columns))) for row in rows] == list(asked.items())
    report = json.loads(run("experiment", "report", guest, "--json"))
    assert {(arm, name): report["arms"][arm][name] for arm, name in counts} == counts
    assert report["comparisons"]["always"]["verdict"] == "better"


@pytest.mark.parametrize(("n", "offer"), [(NEWCOMERS_FROM + 31, "add_to_list"), (NEWCOMERS_FROM + 32, None)])
def test_the_trained_model_offers_milk_to_those_who_buy_it(server, n, offer):
    assert (server.say(customer(n), "how much is milk")["offer"] or {}).get("kind") == offer
