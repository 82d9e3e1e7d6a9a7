"""A large shop's training and scoring read only a part of its records."""

from datetime import timedelta

import polars as pl
import pytest

from tact.assistant.importing import import_frames
from tact.assistant.training import batch, records
from tact.assistant.training.holdout import BY_CUSTOMER, held_out
from tact.assistant.training.records import Records
from tact.assistant.training.tasks import conversations, insurance, questions
from tact.models.contract import silent
from tact.models.spqi.config import SPQIConfig
from tact.models.spqi.data import Shopping
from tests.support.planted import CUSTOMERS, END, customer, frame, plant


def test_the_sample_is_whole_customers_and_some_of_them_can_be_held_out(trained, monkeypatch):
    every = Records(trained).purchases
    monkeypatch.setattr(records, "MOST_LINES", every.height // 4)
    monkeypatch.setattr(records, "IDS_A_QUERY", 7)
    sample = Records(trained).purchases
    assert sample["customer_id"].n_unique() == CUSTOMERS // 4
    assert sample.height == every.join(sample, "customer_id", "semi").height
    assert 0.05 < held_out(sample, BY_CUSTOMER).mean() < 0.4


def test_those_who_asked_are_read_whether_or_not_they_are_in_the_sample(trained, monkeypatch):
    asked = [(customer(n), "milk", END - timedelta(30 + n % 40), "fresh?") for n in range(CUSTOMERS)]
    import_frames(trained, {"questions": frame("customer_id product_id time question", asked)})
    lines = Records(trained).purchases.height
    monkeypatch.setattr(records, "MOST_LINES", lines // 4)
    monkeypatch.setattr(questions, "SPQIConfig", lambda: SPQIConfig(min_questions=1))
    assert questions.QuestionTask(Records(trained), 0, silent).data(None).purchases.height == lines


@pytest.mark.parametrize("days_back", [[], [999], [30.5], [-9, 30, 999]])
def test_a_few_questions_are_scored_as_if_every_purchase_were_read(trained, days_back):
    rows = [(customer(3), "milk", END - timedelta(days), "fresh?") for days in days_back]
    schema = {"customer_id": str, "product_id": str, "time": pl.Datetime("us", "UTC"), "question": str}
    asked, whole = pl.DataFrame(rows, schema, orient="row"), Records(trained)
    expected = Shopping(whole.purchases, whole.products).requests(asked)
    assert list(batch.question_requests(trained, asked)) == list(expected)


@pytest.mark.parametrize(("limit", "most"), [("MOST_CONVERSATIONS", 60), ("MOST_LINES", 121)])
def test_only_the_newest_whole_conversations_are_read(shop, monkeypatch, limit, most):
    plant(shop)
    every = conversations.ConversationTask(Records(shop), 0, silent).data(None)
    monkeypatch.setattr(conversations, limit, most)
    kept = conversations.ConversationTask(Records(shop), 0, silent).data(None)
    assert every.outcomes.height == 160
    assert kept.outcomes["time"].to_list() == every.outcomes["time"].tail(60).to_list()
    assert kept.lines.height == 120


def test_only_the_latest_policyholders_are_read(shop, monkeypatch):
    plant(shop)
    every = insurance.InsuranceTask(Records(shop), 0, silent).data(None)
    monkeypatch.setattr(insurance, "MOST_HOLDERS", 30)
    kept = insurance.InsuranceTask(Records(shop), 0, silent).data(None)
    assert kept.policies.rows() == every.policies.tail(30).rows()
    assert set(kept.purchases["customer_id"]) == set(kept.policies["customer_id"])
