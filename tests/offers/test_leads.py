from datetime import timedelta

import pytest

from tact.assistant.errors import NotFoundError
from tact.assistant.insurance import leads
from tact.assistant.store.shop_tables import customers
from tests.offers.floor import START, Floor


def test_one_open_lead_for_a_customer_and_product(floor, models):
    models.dialogue = 0.8
    floor.turn()
    with floor.shop.db.write() as connection:
        leads.open_lead(connection, "ann", "pet", floor.time, consent="yes", words="vets cost so much")
        later = floor.time + timedelta(hours=1)
        leads.open_lead(connection, "ann", "pet", later, consent="make that tonight", call_when="tonight")
        leads.set_phone(connection, "ann", "555 0100")
    columns = ("status", "insurance_name", "words", "score", "consent", "consented", "call_when", "phone")
    assert leads.leads_frame(floor.shop)[columns].rows() == [
        ("new", "Pet insurance", "vets cost so much", 0.8, "yes", floor.time, "tonight", "555 0100")
    ]


def test_withdrawing_drops_the_number_and_only_new_consent_reopens(floor):
    with floor.shop.db.write() as connection:
        for customer, insurance in (("ann", "pet"), ("ann", "travel"), ("old", "pet")):
            leads.open_lead(connection, customer, insurance, START, consent="yes", phone="555 0100")
        assert leads.withdraw(connection, "ann", START, "pet") == ["pet"]
        with pytest.raises(NotFoundError):
            leads.set_status(connection, 1, "contacted", START)
        leads.set_status(connection, 2, "won", START)
        assert leads.open_leads(connection, "ann") == []
        leads.open_lead(connection, "ann", "pet", START, consent="on second thoughts, yes")
        assert [lead["customer_id"] for lead in leads.queue(connection, 10)] == ["old", "ann"]
    assert leads.leads_frame(floor.shop)["status", "phone"].row(0) == ("withdrawn", None)


def test_agents_get_no_way_to_reach_a_customer_who_withdrew(either):
    Floor(either).insert(customers, id="ann", phone="555 0199", email="ann@shop.example")
    with either.db.write() as connection:
        for insurance in ("pet", "travel"):
            leads.open_lead(connection, "ann", insurance, START, consent="yes")
        leads.withdraw(connection, "ann", START, "pet")
    assert leads.leads_frame(either)["status", "phone", "email"].rows() == [
        ("withdrawn", None, None),
        ("new", "555 0199", "ann@shop.example"),
    ]
