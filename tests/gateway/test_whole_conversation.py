"""Through the real gateway, Rasa, actions and worker."""

import csv
import io

from tests.support.planted import KEEN, NEWCOMERS_FROM, buys_milk, customer, has_dog
from tests.support.server import tact

NEWCOMERS = range(NEWCOMERS_FROM, NEWCOMERS_FROM + 20)
REGULAR = customer(next(n for n in NEWCOMERS if buys_milk(n) and has_dog(n)))
OTHER = customer(next(n for n in NEWCOMERS if not buys_milk(n) and not has_dog(n)))


def test_each_model_changes_what_is_said_and_every_decision_is_logged(server):
    silent = server.say(OTHER, "what does the milk cost")
    assert "2.00" in silent["text"]
    assert silent["offer"] is None

    offered = server.say(REGULAR, "what does the milk cost")
    assert offered["offer"] == {"kind": "add_to_list", "product_id": "milk"}
    server.say(REGULAR, "sure")
    assert server.shopping_list(REGULAR) == {"milk": 1}

    def insurance_offered(who):  # these lines name nothing to insure, so the choice is HCDIR's
        return [offer["product_id"] for line in KEEN[1:] if (offer := server.say(who, line)["offer"])]

    assert insurance_offered(REGULAR) == ["pet"]
    assert insurance_offered(OTHER) == ["travel"]

    log = csv.DictReader(io.StringIO(tact(server.shop.home, "export", "decisions").stdout))
    shown = {row["turn_id"]: row["shown"] for row in log}
    assert (shown[silent["turn_id"]], shown[offered["turn_id"]]) == ("false", "true")
