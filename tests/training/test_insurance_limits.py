"""A big shop trains the insurance models on its newest records alone."""

import pytest

from tact.assistant.training.records import Records
from tact.assistant.training.tasks import conversations, insurance
from tact.models.contract import silent
from tests.support.planted import plant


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
