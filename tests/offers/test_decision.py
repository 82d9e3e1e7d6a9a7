from datetime import timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tact.assistant import offers
from tact.assistant.demo import NAMED_CUSTOMERS
from tact.assistant.experiments import lifecycle
from tact.assistant.insurance import leads
from tact.assistant.offers.explain import REASONS
from tact.assistant.store.shop_tables import customers, policies
from tests.offers.floor import CUSTOMERS, PRODUCTS, START


@pytest.mark.parametrize(("policy", "reason"), [("always", "shown"), ("never", "never")])
def test_always_and_never_ask_no_model_and_know_only_product_questions(floor, models, policy, reason):
    floor.configure(offer_policy=policy)
    assert [floor.ask("bread"), floor.turn(), floor.add("eggs")] == [reason, None, None]
    assert models.calls == []


def test_a_late_model_means_a_logged_silence(floor, models):
    models.is_down = True
    assert [floor.ask("bread"), floor.turn(), floor.add("eggs")] == ["model_unavailable"] * 3
    assert len(models.calls) == 3


def test_the_shop_may_set_its_own_threshold(floor):
    floor.configure(offer_threshold=0.95)
    assert floor.ask("bread") == "below_threshold"


def test_the_holdout_is_small_scored_and_spares_the_named_customers(floor, monkeypatch):
    floor.configure(holdout=0.05)
    reasons = [floor.ask("bread", f"c{n}") for n in range(200)]
    assert 3 <= reasons.count("holdout") <= 20
    held_out = floor.log().filter(arm="holdout")
    assert held_out.select("score", "probability", "shown").unique().rows() == [(0.9, 0.95, False)]

    monkeypatch.setattr("tact.assistant.offers.decision.draw", lambda *_: 0.0)
    assert floor.ask("bread") == "holdout"
    assert {floor.ask("bread", named) for named in NAMED_CUSTOMERS} == {"shown"}
    lifecycle.start(floor.shop, "test", ["model", "model"], START)
    assert floor.ask("bread") == "shown"


def test_a_random_arm_matches_the_models_rate_and_ignores_the_score(floor, models):
    for n in range(100):
        models.question = 0.9 if n % 5 == 0 else 0.1
        floor.ask("bread", f"before{n}")
    lifecycle.start(floor.shop, "test", ["never", "random"], START, weights=[0, 1])
    reasons = [floor.ask("bread", f"c{n}") for n in range(50)]
    assert set(reasons) == {"shown", "coin_toss"}
    assert floor.decision.probability == pytest.approx(0.2, abs=0.01)
    assert floor.ask("saffron") == "out_of_stock"


def test_the_log_is_joined_to_what_followed(floor, models):
    floor.configure(offers_per_session=9)
    floor.ask("bread", "blank")
    floor.answer("accepted")
    floor.ask("eggs", "blank")
    floor.answer("ignored")
    floor.add("eggs", "blank")
    floor.ask("jam", "blank")
    floor.bought("bread", "blank", days_ago=-27)
    floor.bought("eggs", "blank", days_ago=-29)
    floor.bought("jam", "blank", days_ago=1)
    models.dialogue = 0.8
    floor.turn()
    floor.answer("accepted")
    with floor.shop.db.write() as connection:
        leads.open_lead(connection, "ann", "pet", floor.time, consent="yes")
    for days, insurance in ((14, "pet"), (16, "travel")):
        floor.insert(policies, customer_id="ann", insurance_id=insurance, starts=START + timedelta(days=days))

    shown = floor.log().filter("shown")
    assert shown["product_id", "outcome", "added_unprompted", "bought", "lead", "policy", "premium"].rows() == [
        ("bread", "accepted", False, True, False, False, None),
        ("eggs", "ignored", True, False, False, False, None),
        ("jam", "ignored", False, False, False, False, None),
        ("pet", "accepted", False, False, True, True, 100),
    ]


def test_why_gives_the_scores_and_the_rule(floor, models):
    assert "no chance to offer" in offers.explain_last(floor.shop, "ann")
    models.question = 0.25
    floor.ask("bread", text="how much is bread")
    assert offers.explain_last(floor.shop, "ann").splitlines() == [
        'No offer after "how much is bread" (policy model).',
        "  Add to list: Bread",
        "    score 0.25, threshold 0.50 (spqi-1)",
        "    silent (below_threshold): the score is below the threshold",
        "  Insurance",
        "    score 0.00, threshold 0.50 (hconvonet-1)",
        "    silent (off_topic): this turn was about something else",
    ]


STEPS = st.tuples(
    st.sampled_from(["ask", "add", "talk"]),
    st.sampled_from(list(PRODUCTS)),
    st.sampled_from(list(CUSTOMERS)),
    st.floats(0, 1),
    st.sampled_from(["accepted", "refused", "ignored"]),
)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(STEPS, min_size=5, max_size=12))
def test_no_session_breaks_a_promise(floor, models, steps):
    floor.come_back(days=30)
    floor.configure(max_personal_discount=0.3)
    made = []
    for step, product, customer, score, answer in steps:
        models.question, models.dialogue, models.related, models.calls = score, score, {"jam": score}, []
        {"ask": floor.ask, "add": floor.add, "talk": lambda _, who: floor.turn(who)}[step](product, customer)
        assert len(models.calls) <= 1
        reasons = [proposal.reason for proposal in floor.decision.proposals]
        assert reasons.count(None) == bool(floor.offer)
        assert set(reasons) <= {None, *REASONS}
        if offer := floor.offer:
            assert offer.product_id not in ("saffron", "retired")
            assert offer.kind not in ("deal", "insurance") or customer != "blank"
            made.append((customer, offer.product_id))
            floor.answer(answer)
    assert len(made) == len(set(made))
    assert all(sum(who == customer for who, _ in made) <= 3 for customer in CUSTOMERS)


@pytest.mark.parametrize(
    ("customer", "text", "offered"),
    [
        ("ann", "I could not afford a big bill", "pet"),
        ("ann", "I worry about falling ill on holiday", "travel"),
        ("ann", "出国旅游怕生病", "travel"),
        ("pet holder", "I could not afford a big bill", "travel"),
        ("pet holder", "vets cost so much", None),
    ],
)
def test_insurance_is_for_what_the_customer_spoke_of(floor, models, customer, text, offered):
    floor.insert(customers, id="pet holder", **CUSTOMERS["ann"])
    floor.insert(policies, customer_id="pet holder", insurance_id="pet", starts=START - timedelta(days=1))
    models.dialogue = 0.8
    assert floor.turn(customer, text=text) == ("shown" if offered else "nothing_fits")
    assert (floor.offer and floor.offer.product_id) == offered
