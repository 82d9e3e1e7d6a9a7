"""Stores a home as this version writes it, with what it held and scored: `python -m tests.stored.keep NAME`."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import polars as pl

from tact.assistant import clock
from tact.assistant.experiments import lifecycle
from tact.assistant.exporting import LOGS, table_frames
from tact.assistant.gateway.keys import Role, create_key
from tact.assistant.importing.tables import SPECS
from tact.assistant.insurance.leads import open_lead
from tact.assistant.lists.storage import load_items
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tact.assistant.training import batch
from tact.assistant.training.pipeline import train
from tests.support.planted import END, KEEN, customer, plant
from tests.support.server import tact

SHOPPER = customer(163)
TALK = ["what does the milk cost", "yes", "add candles", *KEEN[:2]]
EXPECTED = "expected.json"


def tables(shop):
    return {name: pl.concat(table_frames(shop, name)) for name in (*SPECS, *LOGS)}


def shopping_list(shop):
    with shop.db.read() as connection:
        return [[item.name, item.quantity] for item in load_items(connection, SHOPPER)]


def scores(shop):
    ids = [customer(n) for n in range(160, 168)]
    asked = pl.DataFrame({"customer_id": ids, "product_id": "milk", "time": END, "question": "is it fresh"})
    said = asked.select("customer_id", "time", conversation_id="customer_id", speaker=pl.lit("customer"))
    return {
        "spqi": batch.score_questions(shop, asked).to_list(),
        "hconvonet": batch.score_transcripts(shop, said.with_columns(text=pl.lit(KEEN[0])))["probability"].to_list(),
        "hcdir": pl.concat(batch.recommend_insurance(shop, 1))["score"].to_list(),
        "item_item": pl.concat(batch.recommend_products(shop, 1))["score"].to_list(),
    }


def keep(name, home):
    shop = Shop(Settings(home=home))
    plant(shop)
    train(shop)
    lifecycle.start(shop, "kept", ["model", "threshold:0.1"], clock.now())
    tact(home, "chat", "--customer", SHOPPER, stdin="\n".join(TALK)).check_returncode()
    with shop.db.write() as connection:
        open_lead(connection, SHOPPER, "pet", clock.now(), consent="yes please", phone="555 0100")
    expected = {
        "time": clock.now().isoformat(),
        "key": create_key(shop, Role.CUSTOMER, SHOPPER),
        "tables": {name: json.loads(frame.write_json()) for name, frame in tables(shop).items()},
        "list": shopping_list(shop),
        "scores": scores(shop),
    }
    (home / EXPECTED).write_text(json.dumps(expected))
    shop.db.close()
    shutil.make_archive(Path(__file__).with_name(name), "xztar", home)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        keep(sys.argv[1], Path(folder))
