from datetime import timedelta

import polars as pl
import pytest
from sqlalchemy import insert

from tact.assistant.importing import import_frames
from tact.assistant.store.conversation_tables import turns
from tact.assistant.store.offer_tables import decisions
from tact.assistant.training.holdout import BY_CUSTOMER
from tact.assistant.training.records import Records
from tact.assistant.training.tasks import questions
from tact.assistant.training.tasks.conversations import ConversationTask
from tact.assistant.training.tasks.insurance import InsuranceTask
from tact.assistant.training.tasks.products import ProductTask
from tact.assistant.training.tasks.questions import QuestionTask
from tact.models.contract import silent
from tact.models.spqi.config import SPQIConfig
from tests.support.planted import END, customer, frame, plant, tables


def task(kind, shop):
    return kind(Records(shop), 0, silent)


def log_turn(shop, name, who, days_before_end, arm):
    common = {"customer_id": who, "session_id": name, "time": END - timedelta(days_before_end)}
    common |= {"channel": "rest", "intent": "ask_price"}
    turn = {"id": name, "language": "en", "product_id": "milk", "message": name, "reply": []}
    decision = {"turn_id": name, "arm": arm, "kind": "add_to_list", "probability": 0, "shown": False, "reason": ""}
    with shop.db.write() as connection:
        connection.execute(insert(turns), common | turn)
        connection.execute(insert(decisions), common | decision | {"proposals": []})


@pytest.fixture
def logged(trained, monkeypatch):
    monkeypatch.setattr(questions, "SPQIConfig", lambda: SPQIConfig(min_questions=1))
    for n in range(0, 40, 2):
        log_turn(trained, f"held out {n}", customer(n), 30, "holdout")
    log_turn(trained, "control", customer(1), 30, "never")
    log_turn(trained, "prompted", customer(3), 30, "model")
    log_turn(trained, "guest", "stranger", 30, "never")
    log_turn(trained, "fresh", customer(5), 10, "never")
    return trained


@pytest.mark.parametrize(
    ("kind", "heard"),
    [(QuestionTask, lambda data: data.questions["question"]), (ConversationTask, lambda data: data.lines["text"])],
)
def test_logged_turns_join_once_mature_if_no_offer_could_sway_them(logged, kind, heard):
    def joined():
        return set(heard(task(kind, logged).data(None))) & {"held out 0", "control", "prompted", "guest", "fresh"}

    assert joined() == {"held out 0", "control"}
    import_frames(logged, {"purchases": frame("customer_id product_id time", [("x", "milk", END + timedelta(18))])})
    assert joined() == {"held out 0", "control", "fresh"}


@pytest.mark.parametrize(("days_later", "label"), [(-1, False), (0, True), (15, True), (16, False)])
def test_a_policy_counts_from_the_day_of_the_call_for_15_days(trained, days_later, label):
    call = END - timedelta(days=40, hours=-10)
    lines = frame("conversation_id customer_id time speaker text", [("probe", "probe", call, "customer", "hello")])
    policy = frame("customer_id insurance_id starts", [("probe", "pet", (call + timedelta(days_later)).date())])
    import_frames(trained, {"transcripts": lines, "policies": policy})
    outcomes = task(ConversationTask, trained).data(None).outcomes
    assert outcomes.filter(conversation_id="probe")["label"].to_list() == [label]


def test_no_trial_learns_from_what_it_is_examined_on(trained):
    for kind in QuestionTask, ProductTask:
        one = task(kind, trained)
        assert one.data(one.boundary).purchases["time"].max() <= one.exam().cases["time"].min()
    talks, cover = task(ConversationTask, trained), task(InsuranceTask, trained)
    assert not set(talks.data(talks.boundary).lines["conversation_id"]) & set(talks.exam().cases["conversation_id"])
    assert not set(cover.data(cover.boundary).policies["customer_id"]) & set(cover.exam().cases["customer_id"])


def test_ten_weeks_of_purchases_are_split_by_customer(shop):
    plant(shop, purchases=tables()["purchases"].filter(pl.col("time") > str(END - timedelta(weeks=10))))
    short = task(QuestionTask, shop)
    examined = set(short.exam().cases["customer_id"])
    assert short.boundary == BY_CUSTOMER
    assert len(examined) > 20
    assert not examined & set(short.data(short.boundary).purchases["customer_id"])
