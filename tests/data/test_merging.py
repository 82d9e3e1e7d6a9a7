import signal
import subprocess
import sys
from collections import Counter
from textwrap import dedent

import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import delete, inspect

from tact.assistant.errors import TactError
from tact.assistant.gateway.keys import Role, create_key, list_keys
from tact.assistant.importing import Options, import_frames, import_paths, spool
from tact.assistant.importing.report import Counts
from tact.assistant.importing.tables import SPECS
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop, set_property
from tact.assistant.store.shop_tables import purchases
from tests.data.desk import skipped
from tests.support.server import environment

ONE_SHOP = settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])


def purchase_file(count, day=1):
    return "customer_id,product_id,time\n" + "".join(f"k{n * 7 % 23},p{n % 5},2026-01-{day:02}\n" for n in range(count))


def index_names(desk):
    return {index["name"] for indexes in inspect(desk.shop.db.engine).get_multi_indexes().values() for index in indexes}


def test_importing_twice_changes_nothing(any_desk):
    def state():
        return any_desk.everything(), any_desk.property("catalog_version"), any_desk.property("purchases_version")

    assert any_desk.load_shop().tables["purchases"] == Counts(added=3)
    before = state()
    assert all(counts == Counts(unchanged=counts.unchanged) for counts in any_desk.load_shop().tables.values())
    assert state() == before


@pytest.mark.parametrize("form", ["csv", "jsonl", "parquet"])
def test_export_then_import_is_the_identity(new_desk, form):
    first, second = new_desk(time_zone="Australia/Adelaide"), new_desk(time_zone="Australia/Adelaide")
    first.load_shop()
    import_paths(second.shop, [second.write(f"{table}.{form}", first.export(table, form)) for table in SPECS])
    assert second.everything() == first.everything()
    assert second.rows("products", "id name price description")[1:] == [
        ("1e5", "'=Leeks", "1.234", "''Tis the season"),
        ("NA", "Quince paste", "1250", "'-50% sugar"),
    ]


@ONE_SHOP
@given(st.lists(st.text("=+-@'\",;\n\t 1aé米", min_size=1, max_size=6), min_size=1, max_size=8))
def test_any_text_survives_an_export_and_is_no_formula(desk, names):
    import_frames(desk.shop, {"products": pl.DataFrame({"id": names, "name": names, "price": 1.0})})
    assert not [name for (name,) in desk.rows("products", "name") if name[0] in "=+-@\t"]
    counts = desk.load("products.csv", desk.export("products")).tables["products"]
    assert counts == Counts(unchanged=len(desk.rows("products", "id")))


LINES = st.lists(
    st.tuples(st.sampled_from("abcdefg"), st.sampled_from("xy"), st.integers(1, 2)), min_size=1, max_size=30
)


@ONE_SHOP
@given(st.lists(LINES, min_size=1, max_size=3), st.booleans())
def test_each_file_replaces_the_lines_that_it_names(desk, tiny_steps, files, together):
    with desk.shop.db.write() as connection:
        connection.execute(delete(purchases))
    expected, paths = [], []
    for number, lines in enumerate(files):
        expected = [line for line in expected if line[:2] not in {new[:2] for new in lines}] + lines
        text = "".join(f"{customer},{product},2026-01-01,{quantity}\n" for customer, product, quantity in lines)
        paths.append(desk.write(f"{number}.csv", "customer_id,product_id,time,quantity\n" + text))
    for batch in [paths] if together else [[path] for path in paths]:
        import_paths(desk.shop, batch)
    stored = [(c, p, int(q)) for c, p, q in desk.rows("purchases", "customer_id product_id quantity")]
    assert Counter(stored) == Counter(expected)


def test_rows_are_compared_in_even_ranges_however_many_batches_they_came_in(tmp_path, monkeypatch):
    monkeypatch.setattr(spool, "PIECE_ROWS", 250)
    monkeypatch.setattr(spool, "RANGE_ROWS", 5000)
    batch = pl.DataFrame({"key": [f"{n:03}" for n in range(500)]})
    with spool.SortedSpool(tmp_path, "key") as waiting:
        for _ in range(100):
            waiting.append(batch)
        sizes = [len(waiting.between(*bounds)) for bounds in spool.key_ranges([waiting])]
    assert sum(sizes) == 50_000
    assert max(sizes) < 10_000


def test_a_partial_file_keeps_the_other_columns(any_desk):
    any_desk.load_shop()
    version = any_desk.property("catalog_version")
    pushed = (
        '{"id": "0007", "price": 4}\n{"id": "1e5", "stock": 9}\n{"id": "NA", "size": null}\n{"id": "new", "price": 1}'
    )
    assert skipped(any_desk.load("products.jsonl", pushed)) == {"a new id, and no name": [4]}
    assert any_desk.rows("products", "name price stock in_stock size") == [
        ("Rye loaf", "4", "12", "", "600 g"),
        ("'=Leeks", "1.234", "9", "", ""),
        ("Quince paste", "1250", "0", "", ""),
    ]
    assert any_desk.property("catalog_version") != version
    any_desk.load("customers.csv", "id,pets\nc1,cat\n")
    assert any_desk.rows("customers", "email income pets")[0] == ("zq@example.org", "high", "cat")
    again = any_desk.load("purchases.csv", "customer_id,product_id,time\nc2,1e5,2026-07-20 17:45:10\n")
    assert again.tables["purchases"] == Counts(unchanged=1)


def test_orders_that_arrive_one_line_at_a_time_add_up(desk):
    for line in ("x,", "x,A", "y,A", "x,B"):
        desk.load("purchases.csv", f"customer_id,time,product_id,order_id\nc,2026-01-01,{line}\n")
    assert desk.rows("purchases", "product_id order_id") == [("x", "A"), ("x", "B"), ("y", "A")]


def test_facts_keep_their_order_and_a_newer_one_replaces_those_in_its_language(desk):
    desk.load_shop()
    assert desk.rows("facts", "text")[:2] == [("Contains rye.",), ("Baked near sesame.",)]
    desk.load("facts.csv", "product_id,topic,text\n0007,Allergens,Contains rye and nuts.\n")
    assert desk.rows("facts", "text") == [("Contains rye and nuts.",), ("含黑麦。",)]


def test_withdrawing_what_is_missing(desk):
    desk.load_shop()
    files = {
        "products": "id\n1e5\n",
        "deals": "product_id,price\n1e5,1\n",
        "facts": "product_id,topic,text\n1e5,storage,Cool\n",
    }
    import_paths(desk.shop, [desk.write(f"{t}.csv", text) for t, text in files.items()], Options(withdraw_missing=True))
    assert desk.rows("products", "for_sale") == [("false",), ("true",), ("false",)]
    assert desk.rows("deals", "product_id") == desk.rows("facts", "product_id") == [("1e5",)]


def test_a_dry_run_and_a_refused_import_store_nothing(desk):
    good, bad = desk.write("products.csv", "id,name\n1,Salt\n"), desk.write("deals.csv", "product_id,price\n1,free\n")
    assert import_paths(desk.shop, [good], Options(dry_run=True)).tables == {"products": Counts(added=1)}
    with pytest.raises(TactError, match=r"deals\.csv, row 2"):
        import_paths(desk.shop, [good, bad])
    assert desk.rows("products", "id") == []


def test_a_large_import_shows_all_at_once_and_lets_others_write(new_desk, tiny_steps):
    desk = new_desk()
    desk.load_shop()
    before = desk.everything()
    seen = []

    def meanwhile(stage, *_):
        if stage == "Storing purchases":
            with desk.shop.db.write() as connection:
                set_property(connection, "turn", "taken")
            seen.append(desk.export("purchases"))

    import_paths(desk.shop, [desk.write("purchases.csv", purchase_file(40))], progress=meanwhile)
    assert len(seen) > 3
    assert set(seen) == {before["purchases"]}
    assert len(desk.rows("purchases", "time")) == 43
    assert index_names(desk) == index_names(new_desk())


def test_an_import_killed_half_way_leaves_the_old_data_whole(desk):
    desk.load_shop()
    before = desk.everything()
    paths = [desk.write("products.csv", "id,price\n0007,9\n"), desk.write("purchases.csv", purchase_file(40))]
    script = """
        import os, signal, sys
        from tact.assistant.importing import import_paths
        from tact.assistant.shop import open_shop
        from tact.assistant.store import bulk
        bulk.LARGE_CHANGE = bulk.STEP_ROWS = 10
        def die(stage, *_):
            if stage == "Storing products":
                os.kill(os.getpid(), signal.SIGKILL)
        import_paths(open_shop(), sys.argv[1:], progress=die)
        """
    killed = subprocess.run([sys.executable, "-c", dedent(script), *paths], env=environment(desk.shop.home))
    assert killed.returncode == -signal.SIGKILL
    assert desk.everything() == before
    assert import_paths(desk.shop, paths).tables["purchases"] == Counts(added=40)
    assert "purchases_spare" not in inspect(desk.shop.db.engine).get_table_names()


def test_a_real_catalogue_takes_the_place_of_the_demo(desk):
    desk.load_shop()
    with desk.shop.db.write() as connection:
        set_property(connection, "demo", "2026-01-01")
    create_key(desk.shop, Role.OPERATOR)
    create_key(desk.shop, Role.CUSTOMER, "c1")
    assert desk.load("products.csv", "id,price\n0007,1\n").notes == []
    assert "holds the demo shop" in desk.load("products.csv", "id,name\n0007,Rye\nextra,Oats\n").notes[0]
    assert len(desk.rows("purchases", "time")) == 3

    report = desk.load("products.csv", "id,name\n0007,Own\n" + "".join(f"{n},Own\n" for n in range(5)))
    assert "demo" in report.notes[0]
    assert desk.rows("products", "name price") == [("Own", "")] * 6
    assert desk.rows("purchases", "time") == desk.rows("customers", "id") == []
    assert desk.property("demo") is desk.property("purchases_end") is None
    assert [key.role for key in list_keys(desk.shop)] == [Role.OPERATOR]


def test_a_file_is_not_stored_twice_after_the_time_zone_changes(desk):
    first, second = (desk.write(f"{day}/purchases.csv", purchase_file(30, day)) for day in (1, 2))
    import_paths(desk.shop, [first])
    moved = Shop(Settings(home=desk.shop.home, time_zone="Asia/Shanghai"))
    before = desk.everything()
    with pytest.raises(TactError, match="TACT_TIME_ZONE=UTC"):
        import_paths(moved, [first])
    assert desk.everything() == before
    assert import_paths(moved, [second]).tables["purchases"] == Counts(added=30)
    assert import_paths(desk.shop, [first]).tables["purchases"] == Counts(unchanged=30)
    with pytest.raises(TactError, match="TACT_TIME_ZONE=Asia/Shanghai"):
        import_paths(desk.shop, [second])
