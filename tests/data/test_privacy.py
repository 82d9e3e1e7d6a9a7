import random
import time
from datetime import UTC, date, datetime

import polars as pl
import pytest
from sqlalchemy import insert, select

from tact.assistant.errors import NotFoundError, UnavailableError
from tact.assistant.importing import import_frames, import_paths
from tact.assistant.privacy import erase, personal_data, require_id
from tact.assistant.privacy.scrubbing import cleaning_due, scrub
from tact.assistant.shop import Shop
from tact.assistant.store.frames import INSTANT, count_rows, dtype_of
from tact.assistant.store.shop_tables import customers
from tact.assistant.store.tables import metadata
from tests.data.desk import Desk, skipped
from tests.support.planted import customer

THEIR_WORDS = ("Quartermaine", "zq@example", "7946 0001", "velocipede", "pumpernickel")
SAMPLES = {
    pl.Boolean: True,
    pl.Int64: 900,
    pl.Float64: 1.0,
    pl.Date: date(2026, 1, 1),
    INSTANT: datetime(2026, 1, 1, tzinfo=UTC),
}
PERSONAL = [table for table in metadata.tables.values() if "customer_id" in table.c]
IMPERSONAL = {"properties", "products", "facts", "deals", "insurance", "experiments", "erasures", "alexa_requests"}


def test_a_table_either_names_its_customer_or_is_known_to_hold_none():
    assert set(metadata.tables) - {table.name for table in PERSONAL} == {"customers", *IMPERSONAL}


def test_erasure_covers_every_table_that_names_a_customer(any_desk):
    any_desk.load_shop()
    with any_desk.shop.db.write() as connection:
        for table in PERSONAL:
            row = {
                column.name: SAMPLES.get(type(kind := dtype_of(column.type)), SAMPLES.get(kind, "velocipede"))
                for column in table.c
            }
            connection.execute(insert(table).values(row | {"customer_id": "c1"}))
    assert set(personal_data(any_desk.shop, "c1")) == {"customers", *(table.name for table in PERSONAL)}
    others, version = personal_data(any_desk.shop, "c2"), any_desk.property("purchases_version")

    erase(any_desk.shop, "c1")
    with pytest.raises(NotFoundError):
        personal_data(any_desk.shop, "c1")
    with any_desk.shop.db.read() as connection:
        assert sum(count_rows(connection, table) for table in PERSONAL) == 1
    assert personal_data(any_desk.shop, "c2") == others
    assert any_desk.property("purchases_version") != version
    assert any_desk.files_holding(*THEIR_WORDS) == []


def test_trained_models_keep_nothing_of_them(trained, tmp_path):
    desk = Desk(trained, tmp_path)
    assert desk.files_holding(customer(5))
    erase(trained, customer(5), wait=True)
    assert desk.files_holding(customer(5)) == []


def test_the_files_are_cleaned_once_an_older_reader_has_finished(desk):
    desk.load_shop()
    with desk.shop.db.read() as reader:
        reader.exec_driver_sql("BEGIN")
        reader.execute(select(customers)).all()
        erase(desk.shop, "c1")
        assert desk.files_holding(*THEIR_WORDS)
    deadline = time.monotonic() + 20
    while desk.files_holding(*THEIR_WORDS) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert desk.files_holding(*THEIR_WORDS) == []


def test_no_copy_stays_in_pages_that_were_split_and_merged(desk):
    dice = random.Random(0)
    people = [f"person{n:04}x" for n in range(600)]
    for _ in range(6):
        ids = dice.sample(people, 300)
        names = [f"name-of-{person}{'.' * dice.randrange(200)}" for person in ids]
        bought = pl.DataFrame({"customer_id": ids, "product_id": names, "time": "2026-01-01"})
        import_frames(desk.shop, {"customers": pl.DataFrame({"id": ids, "name": names}), "purchases": bought})
    gone = dice.sample(people, 150)
    for person in gone:
        erase(desk.shop, person, wait=person == gone[-1])
    assert desk.files_holding(*gone) == []


def test_old_files_do_not_bring_them_back(desk):
    desk.load_shop()
    erase(desk.shop, "c1")
    after = desk.everything()
    assert "the customer's data was erased" in skipped(desk.load_shop())
    header = "Name,Email,Financial Status,Created at,Lineitem sku\n"
    desk.load("orders.csv", header + "#1,ZQ@example.org,paid,2026-01-01,0007\n")
    desk.load("policies.csv", "customer_id,insurance_id,starts\n020 7946 0001,bike,2026-01-01\n")
    desk.load("till.csv", "phone,product_id,time\n2079460001,NA,2026-01-01\n", mapping={"customer_id": "phone"})
    assert desk.everything() == after
    assert desk.files_holding(*THEIR_WORDS) == []


def test_what_came_before_their_record_is_theirs_too(desk):
    desk.load(
        "policies.csv", "customer_id,insurance_id,starts\n020 7946 0001,bike,2026-01-01\n020 7946 0101,bike,2026-01-01"
    )
    desk.load("questions.csv", "customer_id,product_id,time,question\nzq@example.org,1,2026-01-01,Any velocipede?")
    desk.load_shop()
    assert len(personal_data(desk.shop, "c1")["policies"]) == 2
    erase(desk.shop, "c1")
    assert desk.rows("policies", "customer_id") == [("020 7946 0101",)]
    assert desk.files_holding(*THEIR_WORDS) == []


def test_cleaning_that_a_restart_cut_short_is_taken_up_again(desk, monkeypatch):
    desk.load_shop()
    monkeypatch.setattr("tact.assistant.privacy.records.scrub", lambda *_: None)
    erase(desk.shop, "c1")
    assert desk.files_holding(*THEIR_WORDS)
    scrub(desk.shop)
    assert desk.files_holding(*THEIR_WORDS) == []


def test_a_command_leaves_the_rewriting_of_a_large_database_to_whoever_serves_it(desk, monkeypatch):
    monkeypatch.setattr("tact.assistant.privacy.scrubbing.SMALL_BYTES", 0)
    desk.load_shop()
    served = Shop(desk.shop.settings)
    erase(desk.shop, "c1", wait=True)
    assert cleaning_due(served)
    assert desk.files_holding(*THEIR_WORDS) == []
    served.db.close()
    erase(desk.shop, "c2", wait=True)
    assert not cleaning_due(desk.shop)


@pytest.mark.parametrize("contact", ["ZQ@example.org", "020 7946 0001"])
def test_a_request_by_email_or_phone_is_told_the_id(desk, contact):
    desk.load_shop()
    with pytest.raises(NotFoundError, match="of customer 'c1'"):
        require_id(desk.shop, contact)


def test_an_erasure_during_an_import_wins(desk, tiny_steps):
    desk.load_shop()
    path = desk.write("purchases.csv", "customer_id,product_id,time\n" + "c1,velocipede,2026-01-01\n" * 20)

    def erase_meanwhile(stage, done, total):
        if stage == "Storing purchases" and done == total:
            erase(desk.shop, "c1")
            assert desk.files_holding(*THEIR_WORDS) == []

    with pytest.raises(UnavailableError, match="Run it again"):
        import_paths(desk.shop, [path], progress=erase_meanwhile)
    assert desk.rows("purchases", "customer_id") == [("c2",)]
