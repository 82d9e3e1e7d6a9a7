"""Conversations whose outcome is obvious: those who speak of a worry buy."""

import random
from datetime import UTC, datetime, timedelta

import polars as pl

from tact.models.hconvonet.config import HConvoNetConfig
from tact.models.hconvonet.data import Conversations
from tact.models.hconvonet.messages import IntentRequest
from tact.models.schedule import Schedule

WORRIED = ["what if the roof leaks", "my dog keeps falling ill", "a flood would ruin us", "我担心住院的费用"]
CONTENT = ["lovely weather today", "my garden looks fine", "we are off to lunch", "今天天气很好"]
SHOPPING = ["how much is the milk", "add dog food to my list", "what if I freeze the bread", "牛奶多少钱"]
START = datetime(2025, 1, 1, tzinfo=UTC)


def data(customers=80):
    dice = random.Random(0)
    outcomes, lines, profiles = [], [], []
    for n in range(customers):
        buys = n % 2 == 0
        outcomes.append((f"t{n}", f"c{n}", START + timedelta(days=n), buys))
        profiles.append((f"t{n}", str(dice.randint(20, 70)), dice.choice(["north", "south"])))
        for _ in range(dice.randint(1, 3)):
            lines += [
                (f"t{n}", "agent", "tell me more"),
                (f"t{n}", "customer", dice.choice(WORRIED if buys else CONTENT)),
            ]
    return Conversations(
        outcomes=pl.DataFrame(outcomes, ["conversation_id", "customer_id", "time", "label"], orient="row"),
        lines=pl.DataFrame(lines, ["conversation_id", "speaker", "text"], orient="row"),
        profiles=pl.DataFrame(profiles, ["conversation_id", "age", "region"], orient="row"),
        ordinary_talk=SHOPPING,
    )


def config():
    return HConvoNetConfig(word_width=8, hidden=8, schedule=Schedule(epochs=6, batch_size=16, learning_rate=0.02))


def saying(*lines, **profile):
    return IntentRequest([("customer", line) for line in lines], profile)


def requests():
    return [saying(*WORRIED, age="30"), saying(CONTENT[0], region="north"), saying(CONTENT[1], WORRIED[3], age="?")]


def unknown_request():
    return saying("flurb zibble", planet="mars")


def empty_request():
    return saying()
