from datetime import timedelta

import polars as pl
import pytest
from sqlalchemy import func, select, update

from tact.assistant import offers
from tact.assistant.errors import TactError
from tact.assistant.experiments import lifecycle
from tact.assistant.experiments.measures import MEASURES
from tact.assistant.experiments.planner import plan
from tact.assistant.experiments.report import COUNTS, analyse, report
from tact.assistant.experiments.what_if import what_if
from tact.assistant.insurance import leads
from tact.assistant.privacy.expiry import expire_logs
from tact.assistant.shop import Shop
from tact.assistant.store.conversation_tables import list_adds, list_items, turns, unanswered
from tact.assistant.store.gateway_tables import dialogue_states
from tact.assistant.store.offer_tables import asked_products, assignments, decisions
from tact.assistant.store.shop_tables import policies
from tests.offers.floor import START, Floor


def analysed(**arms):
    """Each arm is (customers, those who added, those who opted out)."""
    rows = [
        dict.fromkeys((*MEASURES, "phase", "prior_purchases", "prior_habit"), 0)
        | {"arm": arm, "asked": START, "time": START}
        | {"added": int(n < added), "opt_outs": int(n < opted_out)}
        for arm, (customers, added, opted_out) in arms.items()
        for n in range(customers)
    ]
    experiment = lifecycle.Experiment("test", list(arms), [[0.5, 0.5]], "added", START, None, True, False, None)
    return analyse(
        experiment, pl.DataFrame(rows), pl.DataFrame({"arm": "never", "crossovers": 0} | dict.fromkeys(COUNTS, 0))
    )


@pytest.mark.parametrize(
    ("never", "always", "verdict"),
    [
        ((500, 50, 0), (500, 150, 1), "better"),
        ((500, 150, 0), (500, 50, 0), "worse"),
        ((500, 50, 0), (500, 150, 50), "mixed"),
        ((500, 50, 0), (500, 50, 50), "worse"),
        ((500, 50, 0), (500, 60, 0), "too early"),
        ((3, 3, 0), (0, 0, 0), "too early"),
        ((1000, 100, 0), (800, 400, 0), "withheld"),
    ],
)
def test_verdicts(never, always, verdict):
    result = analysed(never=never, always=always)
    assert result.comparisons["always"].verdict == verdict
    assert ("more customers are needed" in result.grounds("always")) == (verdict == "too early")
    assert ("sample ratio mismatch" in " ".join(result.warnings())) == (verdict == "withheld")


def test_an_interval_for_a_share_ends_at_a_hundred_points():
    result = analysed(never=(40, 5, 0), always=(40, 33, 0))
    assert result.change("always", "added").endswith("to +100.0)")


def test_too_early_says_how_many_more_as_the_planner_would():
    more = analysed(never=(500, 50, 0), always=(500, 60, 0)).comparisons["always"].more_customers
    assert 1000 + more == pytest.approx(2 * plan(0.10, 0.12).read_daily, rel=0.05)


@pytest.mark.parametrize(("weights", "closed"), [([1, 1, 0], "always"), ([0, 1, 1], "never")])
def test_no_more_customers_are_asked_for_while_an_arm_gets_none(shop, weights, closed):
    lifecycle.start(shop, "test", ["never", "model", "always"], START, weights=weights)
    result = report(shop, "test", START)
    assert result.comparisons["always"].more_customers is None
    assert f"“{closed}” has no share of new customers" in result.grounds("always")
    assert ("more customers are needed" in result.grounds("model")) == (closed == "always")
    lifecycle.reweight(shop, "test", [1, 1, 1])
    assert "more customers are needed" in report(shop, "test", START).grounds("always")


def test_an_opt_out_counts_when_it_was_first_said(floor):
    def opt_out(customer):
        floor.turn(customer, "stop_offers")
        with floor.shop.db.write() as connection:
            offers.opt_out(connection, customer, floor.time)

    opt_out("before")
    lifecycle.start(floor.shop, "test", ["never", "always"], floor.time, weights=[0, 1])
    for customer in ("before", "during", "also during"):
        opt_out(customer)
    lifecycle.stop(floor.shop, "test", floor.time)
    opt_out("during")
    opt_out("also during")
    assert report(floor.shop, "test", floor.time).arms["always"].opt_outs == 2


def test_a_customer_keeps_one_arm_and_any_crossover_is_reported(floor):
    def arms(floor, channel):
        return [floor.ask("bread", f"c{n}", channel=channel) and floor.decision.arm for n in range(40)]

    lifecycle.start(floor.shop, "test", ["never", "always"], START)
    first = arms(floor, "web")
    assert 12 <= first.count("always") <= 28
    lifecycle.reweight(floor.shop, "test", [0, 1])
    floor.shop.db.close()
    floor.shop = Shop(floor.shop.settings)
    assert arms(floor, "alexa") == first
    assert {floor.ask("bread", f"new{n}") for n in range(10)} == {"shown"}
    result = report(floor.shop, "test", floor.time)
    assert (result.crossovers, result.sample_ratio_mismatch) == (0, False)

    with floor.shop.db.write() as connection:
        connection.execute(update(decisions).where(decisions.c.turn_id == floor.turn_id).values(arm="never"))
    crossed = report(floor.shop, "test", floor.time)
    assert crossed.crossovers == 1
    assert "more than one arm" in crossed.warnings()[0]
    assert crossed.arms == result.arms


def test_an_add_counts_for_any_product_that_the_question_was_about(floor):
    lifecycle.start(floor.shop, "test", ["never", "always"], floor.time, weights=[1, 0])
    floor.ask("bread", "named two", also_about=["bread", "eggs"])
    floor.ask(None, "was asked which", also_about=["eggs", "jam"])
    floor.turn("asked nothing", also_about=["eggs"])
    for customer in ("named two", "was asked which", "asked nothing"):
        floor.add("eggs", customer)
    arm = report(floor.shop, "test", floor.time).arms["never"]
    assert (arm.enrolled, arm.customers, arm.added, arm.decisions) == (3, 2, 2, 2)


def test_the_report_counts_customers_by_assigned_arm(either, models):
    floor = Floor(either).stock()
    floor.ask("jam", "before it began")
    lifecycle.start(floor.shop, "test", ["never", "model"], floor.time, weights=[0, 1])
    for product in ("bread", "eggs"):
        floor.ask(product, "takes both")
        floor.answer("accepted")
    floor.bought("bread", "takes both", days_ago=-3)
    floor.ask("bread", "adds something else")
    floor.add("eggs", "adds something else")
    floor.add("bread", "added before asking")
    floor.ask("bread", "added before asking")
    floor.ask(None, "was asked which")
    floor.turn("ann")
    with floor.shop.db.write() as connection:
        for _ in range(2):
            leads.open_lead(connection, "ann", "pet", floor.time, consent="yes")
        offers.opt_out(connection, "was asked which", floor.time)
    floor.insert(policies, customer_id="ann", insurance_id="pet", starts=START.replace(hour=0))
    floor.insert(policies, customer_id="ann", insurance_id="travel", starts=START - timedelta(days=2))
    floor.ask("bread", "adds after it stopped")
    models.is_down = True
    floor.ask("bread", "timed out")
    floor.insert(list_adds, customer_id="timed out", product_id="bread", turn_id="later", time=floor.time)
    lifecycle.stop(floor.shop, "test", floor.time)
    floor.add("bread", "adds after it stopped")

    arm = report(floor.shop, "test", floor.time).arms["model"]
    assert (arm.enrolled, arm.customers, arm.added, arm.adds, arm.purchases) == (7, 6, 2, 3, 1)
    assert (arm.prompts, arm.accepted, arm.adds_per_prompt, arm.timeouts) == (4, 2, 0.5, 1)
    assert (arm.leads, arm.policies, arm.premium, arm.opt_outs) == (1, 1, 100, 1)
    assert floor.log()["bought"].sum() == 1
    assert "cannot support" in " ".join(what_if(floor.shop, 0.1).describe())


def test_the_what_if_starts_from_the_shops_threshold_and_not_from_an_arms(floor):
    lifecycle.start(floor.shop, "test", ["model", "threshold:0.1"], floor.time, weights=[1, 0])
    floor.ask("bread", "first")
    lifecycle.reweight(floor.shop, "test", [0, 1])
    floor.ask("bread", "last")
    found = what_if(floor.shop, 0.95)
    assert (found.current, found.questions, found.prompts) == (0.5, 2, -1000)
    assert "prompts" not in " ".join(found.describe())  # two questions say too little


@pytest.mark.parametrize(
    ("name", "arms", "weights"),
    [
        ("test", ["always"], None),
        ("test", ["always", "sometimes"], None),
        ("test", ["model", "threshold:2"], None),
        ("test", ["model", "random:nan"], None),
        ("test", ["model", "version:spqi-9"], None),
        ("test", ["always", "never"], [1]),
        ("test", ["always", "never"], [0, 0]),
        ("test", ["always", "never"], [1, float("nan")]),
        ("../test", ["always", "never"], None),
    ],
)
def test_a_bad_experiment_is_refused_and_leaves_nothing(shop, name, arms, weights):
    with pytest.raises(TactError):
        lifecycle.start(shop, name, arms, START, weights=weights)
    with shop.db.read() as connection:
        assert lifecycle.newest_first(connection) == []


def test_one_runs_at_a_time_and_a_name_is_used_once(shop):
    assert lifecycle.start(shop, "first", ["model", "model"], START).arms == ["model", "model#2"]
    assert report(shop, "first", START).comparisons["model#2"].verdict == "too early"
    with pytest.raises(TactError, match="first is running"):
        lifecycle.start(shop, "second", ["never", "model"], START)
    lifecycle.stop(shop, "first", START)
    with pytest.raises(TactError, match="another name"):
        lifecycle.start(shop, "first", ["never", "model"], START)
    assert lifecycle.start(shop, "second", ["never", "model"], START).running


def test_logs_expire_but_not_under_an_experiment_and_its_report_stays(floor):
    def rows():
        with floor.shop.db.read() as connection:
            tables = (turns, unanswered, dialogue_states, decisions, list_adds, assignments, asked_products, list_items)
            return [connection.scalar(select(func.count()).select_from(table)) for table in tables]

    floor.configure(offer_policy="always")
    floor.ask("eggs")
    floor.insert(unanswered, customer_id="ann", time=START, subject="Eggs", topic="other", question="whose?")
    floor.insert(dialogue_states, customer_id="ann", turn_id=floor.turn_id, time=START, state={})
    floor.come_back(days=1)
    lifecycle.start(floor.shop, "test", ["always", "always"], floor.time)
    floor.ask("bread")
    floor.answer("accepted")
    assert expire_logs(floor.shop, START + timedelta(days=179)) == 0

    floor.come_back(days=200)
    expire_logs(floor.shop, floor.time)
    assert rows() == [0, 0, 0, 1, 1, 1, 1, 1]
    lifecycle.stop(floor.shop, "test", floor.time)
    before = report(floor.shop, "test", floor.time)
    floor.come_back(days=29)
    floor.ask("jam")
    expire_logs(floor.shop, floor.time)
    assert rows() == [1, 0, 0, 1, 0, 0, 0, 1]
    assert report(floor.shop, "test", floor.time) == before
