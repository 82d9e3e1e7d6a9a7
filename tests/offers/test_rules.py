import pytest

from tact.assistant import offers
from tact.assistant.insurance import leads
from tact.assistant.offers import Offer
from tact.assistant.store.shop_tables import policies
from tests.offers.floor import START


@pytest.mark.parametrize("policy", ["model", "always"])
@pytest.mark.parametrize(
    ("product", "details", "reason"),
    [
        ("bread", {}, "shown"),
        ("bread", {"added": ["bread"]}, "on_the_list"),
        ("bread", {"reply_asks": True}, "reply_asks"),
        ("bread", {"sensitive": True}, "sensitive_session"),
        ("saffron", {}, "out_of_stock"),
        ("retired", {}, "not_for_sale"),
        (None, {"reply_asks": True}, "unknown_product"),
    ],
)
def test_every_product_question_is_logged_with_its_reason(floor, policy, product, details, reason):
    floor.configure(offer_policy=policy)
    assert floor.ask(product, **details) == reason
    assert floor.offer == (Offer("add_to_list", product) if reason == "shown" else None)


def test_a_product_is_offered_once_a_session_and_never_while_on_the_list(floor):
    assert [floor.ask("bread"), floor.ask("bread")] == ["shown", "already_offered"]
    floor.come_back(hours=1)
    assert floor.ask("bread") == "shown"
    floor.answer("accepted")
    floor.come_back(hours=1)
    assert floor.ask("bread") == "on_the_list"


def test_caps_by_session_and_by_week(floor):
    floor.configure(offers_per_week=4)
    assert [floor.ask(each) for each in ("bread", "eggs", "jam", "tea")] == ["shown"] * 3 + ["session_cap"]
    floor.come_back(days=1)
    assert [floor.ask("bread"), floor.ask("eggs")] == ["shown", "weekly_cap"]
    assert floor.ask("eggs", "blank") == "shown"
    floor.come_back(days=6)
    assert floor.ask("eggs") == "shown"


def test_each_refusal_lengthens_the_pause_until_an_offer_is_accepted(floor):
    assert floor.ask("bread") == "shown"
    for minutes in (10, 30, 90):
        floor.answer("refused")
        floor.come_back(minutes=minutes - 1)
        assert floor.ask("bread") == "refusal_pause"
        floor.come_back(minutes=1)
        assert floor.ask("bread") == "shown"
    floor.answer("accepted")
    assert floor.ask("eggs") == "shown"
    floor.answer("refused")
    floor.come_back(minutes=10)
    assert floor.ask("eggs") == "shown"


def test_an_opt_out_lasts_until_the_customer_takes_it_back(floor, models):
    models.dialogue = 0.9
    assert floor.turn(intent="stop_offers") == "opted_out"
    with floor.shop.db.write() as connection:
        offers.opt_out(connection, "ann", floor.time)
    floor.come_back(days=1000)
    assert [floor.ask("bread"), floor.turn()] == ["opted_out"] * 2
    assert models.calls == []
    with floor.shop.db.write() as connection:
        offers.opt_in(connection, "ann")
    assert floor.ask("bread") == "shown"


@pytest.mark.parametrize("policy", ["model", "always"])
def test_a_sensitive_remark_silences_the_rest_of_its_session(floor, policy):
    floor.configure(offer_policy=policy)
    floor.turn(sensitive=True)
    assert floor.ask("bread") == "sensitive_session"
    floor.come_back(hours=1)
    assert floor.ask("bread") == "shown"


@pytest.mark.parametrize(
    ("customer", "details", "reason"),
    [
        ("ann", {}, "shown"),
        ("blank", {}, "no_consent"),
        ("a guest", {}, "no_consent"),
        ("old", {}, "not_eligible"),
        ("ann", {"channel": "alexa"}, "muted_channel"),
        ("ann", {"intent": "greet"}, "off_topic"),
        ("ann", {"intent": "insurance_held"}, "off_topic"),
    ],
)
def test_insurance_needs_consent_eligibility_and_an_opening(floor, models, customer, details, reason):
    models.dialogue = 0.9
    assert floor.turn(customer, **details) == reason


def test_insurance_is_offered_once_a_session_and_not_again_after_a_no(floor, models):
    assert floor.turn() == "below_threshold"
    models.dialogue = 0.9
    assert floor.turn() == "shown"
    floor.answer("ignored")
    assert floor.turn() == "once_a_session"
    assert (bool(models.calls[-1].dialogue), models.calls[-1].insurance) == (True, None)
    floor.come_back(days=1)
    assert floor.turn() == "shown"
    floor.answer("refused")
    floor.come_back(days=20)
    assert floor.turn() == "refused_before"


def test_insurance_that_is_held_or_awaits_a_call_is_not_offered(floor, models):
    models.dialogue = 0.9
    floor.insert(policies, customer_id="ann", insurance_id="pet", starts=START)
    floor.turn()
    assert floor.offer == Offer("insurance", "travel")
    with floor.shop.db.write() as connection:
        leads.open_lead(connection, "ann", "travel", floor.time, consent="yes")
    floor.come_back(days=1)
    assert floor.turn() == "not_eligible"


def test_an_unlikely_buyer_gets_silence_and_no_other_pitch(floor, models):
    models.question, models.dialogue, models.related = 0.1, 0.9, {"butter": 0.9}
    floor.bought("tea", times=5)
    assert floor.ask("bread") == "below_threshold"
    assert floor.offer is None


def test_a_related_item_must_be_strong_and_pass_the_rules(floor, models):
    models.related = {"saffron": 0.9, "jam": 0.05}
    assert floor.add("bread") == "below_threshold"
    models.related = {"saffron": 0.9, "bread": 0.8, "butter": 0.7}
    floor.add("eggs")
    assert floor.offer == Offer("related", "butter")


def test_a_yes_is_not_answered_with_another_offer(floor, models):
    models.related = {"butter": 0.9}
    floor.ask("bread")
    floor.answer("accepted")
    assert floor.offer is None
    assert floor.decision.proposals[0].reason == "just_offered"


def test_a_switch_for_each_kind_and_channel(floor):
    floor.configure(mute_add_to_list="web, wyoming")
    assert [floor.ask("bread", channel="web"), floor.ask("bread", channel="alexa")] == ["muted_channel", "shown"]
    floor.configure(mute_add_to_list="all")
    assert floor.ask("eggs", channel="a bot of one's own") == "muted_channel"
