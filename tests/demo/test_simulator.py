from datetime import UTC, date, datetime, timedelta

import polars as pl
import pytest
from polars import col
from polars.testing import assert_frame_equal

from tact.assistant.demo import NAMED_CUSTOMERS
from tact.assistant.demo.simulator import demo_shoppers, simulate
from tact.assistant.demo.world import load_world
from tact.assistant.insurance import Applicant, age_on, eligibility

TODAY = date(2028, 2, 29)


@pytest.fixture(scope="module")
def frames():
    return simulate(TODAY)


def test_every_item_has_a_name_and_facts_in_both_languages(frames):
    items = pl.concat([frames[table]["id", "name_zh", "description"] for table in ("products", "insurance")])
    assert items.height >= 150 + 12
    assert items["id"].is_unique().all()
    assert items.null_count().row(0) == (0, 0, 0)
    languages = frames["facts"].group_by("product_id", "topic").agg(col("language").sort().str.join(" "))
    assert set(languages.filter(col("topic") != "description")["language"]) == {"en zh"}
    assert set(languages.filter(topic="description", language="zh")["product_id"]) == set(items["id"])


def test_history_moves_with_the_day_and_ends_before_it(frames):
    later = simulate(TODAY + timedelta(days=400))
    for table in ("purchases", "questions", "transcripts"):
        assert_frame_equal(frames[table].with_columns(col("time") + timedelta(days=400)), later[table])
        assert frames[table]["time"].max() < datetime(2028, 2, 29, tzinfo=UTC)


def test_purchases_follow_the_hidden_habits(frames):
    shoppers = demo_shoppers()
    recent = frames["purchases"].filter(col("time") >= datetime(2028, 2, 1, tzinfo=UTC))
    bought = set(recent["customer_id", "product_id"].rows())
    ids, products = shoppers.people["id"], load_world().products["id"]
    chance = shoppers.chance_to_buy(28)
    rows, columns = ((chance > 0.4) & (chance < 0.6)).nonzero()
    share = pl.Series([pair in bought for pair in zip(ids.gather(rows), products.gather(columns), strict=True)]).mean()
    assert share == pytest.approx(0.5, abs=0.05)


def test_agents_sell_their_speciality(frames):
    sold = frames["policies"].join(demo_shoppers().people, left_on="customer_id", right_on="id")
    by_chance = 1 / frames["insurance"].height
    assert (sold["insurance_id"] == sold["speciality"]).mean() > 2 * by_chance


def test_policies_go_only_to_the_eligible_and_never_to_the_named(frames):
    class Terms:
        def __init__(self, row):
            self.min_age, self.max_age = float(row["min_age"]), row["max_age"] and float(row["max_age"])
            self.regions = row["regions"].split("|") if row["regions"] else []

    terms = {row["id"]: Terms(row) for row in frames["insurance"].iter_rows(named=True)}
    sold = frames["policies"].join(frames["customers"], left_on="customer_id", right_on="id")
    assert set(sold["insurance_id"]) == set(terms)
    assert set(sold["customer_id"]).isdisjoint(NAMED_CUSTOMERS)
    for insurance_id, born, starts, region in sold["insurance_id", "birth_date", "starts", "region"].rows():
        assert eligibility(terms[insurance_id], Applicant(age_on(born, starts.date()), region)).possible
