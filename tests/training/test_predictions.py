import csv
import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import msgspec
import polars as pl
import pytest
from typer.testing import CliRunner

from tact.assistant import registry
from tact.assistant.cli import app
from tact.assistant.importing import import_frames
from tact.assistant.predictions import Wanted, predict
from tact.assistant.predictions.serving import serving
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tact.assistant.training import batch
from tact.assistant.training.pipeline import TASKS
from tact.assistant.training.records import Records
from tact.models.contract import silent
from tests.support.planted import CUSTOMERS, END, IDLE, KEEN, buys_milk, customer, frame, has_dog, plant
from tests.support.worker import running_worker

NOW = END + timedelta(days=900)  # the shop's last export is long past
NEWCOMERS = range(160, 180)


@pytest.fixture(scope="module")
def live(trained_home):
    with running_worker(trained_home) as url:
        yield Shop(Settings(home=trained_home, worker_url=url))


def about(shop, n, product, time=NOW, **options):
    return predict(shop, Wanted(customer(n), time, question=(product, "how much is it", None), **options)).question


def talk(shop, n, line):
    return predict(shop, Wanted(customer(n), NOW, dialogue=[("customer", line)], insurance=["pet", "travel"]))


def run(shop, *words):
    result = CliRunner().invoke(app, [str(word) for word in words], env={"TACT_HOME": str(shop.home)})
    assert result.exit_code == 0, result.exception
    return list(csv.DictReader(io.StringIO(result.stdout)))


def test_regulars_pass_the_threshold_and_others_do_not(live, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", "http://proxy.invalid")
    with ThreadPoolExecutor(4) as pool:
        scores = list(pool.map(lambda n: about(live, n, "milk"), NEWCOMERS))
    assert [score.passes for score in scores] == [buys_milk(n) for n in NEWCOMERS]
    assert {score.source for score in scores} == {"spqi-1"}
    assert not about(live, 161, "cat-food").passes


def test_insurance_is_ranked_only_for_the_keen(live):
    for n in NEWCOMERS:
        assert talk(live, n, KEEN[n % 3]).insurance.items[0].item_id == ("pet" if has_dog(n) else "travel")
        assert not talk(live, n, IDLE[n % 3]).insurance.items
    assert not talk(live, 160, "how much is the milk").dialogue.passes


def test_rules_answer_for_an_untrained_shop_without_a_worker(shop):
    plant(shop)
    assert (about(shop, 1, "milk").passes, about(shop, 0, "milk").passes) == (True, False)
    assert talk(shop, 0, "should I be insured").insurance.source == "rule:popularity"
    assert predict(shop, Wanted("guest", NOW, related=[], top=3)).related.items[0].item_id in (
        "milk",
        "dog-food",
        "sun-cream",
    )
    assert not predict(shop, Wanted("guest", NOW, related=["milk"])).related.items
    import_frames(shop, {"purchases": frame("customer_id product_id time", [(customer(0), "milk", END)])})
    assert about(shop, 0, "milk").passes


def test_postgresql_gives_the_models_the_same_records(trained, postgres_url, tmp_path):
    with closing((other := Shop(Settings(home=tmp_path / "other", database_url=postgres_url))).db):
        plant(other)
        for make in TASKS.values():
            ours, theirs = (make(Records(shop), 0, silent).exam().requests for shop in (trained, other))
            assert ours == theirs
        assert talk(other, 0, "should I be insured").insurance.items
        assert pl.concat(batch.recommend_products(other, 1)).height == CUSTOMERS


def test_an_arm_may_ask_for_the_rules(live):
    assert about(live, 1, "milk", rules_only=True).source.startswith("rule:")


def test_batch_and_live_scores_agree(live, tmp_path):
    asked = [(customer(n), product, NOW, "how much is it") for n in (161, 162, 999) for product in ("milk", "nothing")]
    frame("customer_id product_id time question", asked).write_csv(tmp_path / "asked.csv")
    printed = run(live, "score", "questions", tmp_path / "asked.csv")
    expected = [about(live, n, product).probability for n in (161, 162, 999) for product in ("milk", "nothing")]
    assert [float(row["probability"]) for row in printed] == pytest.approx(expected, abs=1e-5)

    calls = [("z", customer(160), NOW, "customer", KEEN[0]), ("a", customer(999), NOW, "customer", IDLE[0])]
    frame("conversation_id customer_id time speaker text", calls).write_csv(tmp_path / "calls.csv")
    printed = {
        row["conversation_id"]: float(row["probability"])
        for row in run(live, "score", "transcripts", tmp_path / "calls.csv")
    }
    expected = {"z": talk(live, 160, KEEN[0]).dialogue.probability, "a": talk(live, 999, IDLE[0]).dialogue.probability}
    assert printed == pytest.approx(expected, abs=1e-5)

    heard = predict(live, Wanted(customer(162), NOW, insurance=["pet", "travel"], related=[], top=2))
    for goods, ranking in ("products", heard.related), ("insurance", heard.insurance):
        rows = [row for row in run(live, "recommend", goods, "--top", 2) if row["customer_id"] == customer(162)]
        assert {row["item_id"]: float(row["score"]) for row in rows} == pytest.approx(dict(ranking.items), abs=1e-5)


def test_scored_rows_come_back_as_they_were_written(trained, tmp_path):
    rows = [
        ("007", "milk", "2021-05-01", "fresh, or not?", "b"),
        (customer(1), "milk", "2021-04-01", "cheap?", "a"),
    ] * 2
    frame("customer_id product_id time question note", rows).write_csv(tmp_path / "asked.csv")
    printed = run(trained, "score", "questions", tmp_path / "asked.csv")
    assert [tuple(row.values())[:-1] for row in printed] == rows


def test_a_file_is_read_as_its_options_say_and_a_skipped_row_keeps_its_place(trained, tmp_path):
    clean, odd = tmp_path / "clean.csv", tmp_path / "odd.csv"
    frame("customer_id product_id time question", [(customer(1), "milk", "2021-04-03", "鲜吗")]).write_csv(clean)
    lines = ["Who;Product ID;Time;Question;n;n", f"{customer(1)};milk;soon;a;1;2", ";milk;03/04/2021;b;3;4"]
    odd.write_text("\r\n".join([*lines, f"{customer(1)};milk;03/04/2021;鲜吗;5;6"]), "gb18030")
    options = "--map", "customer_id=Who", "--encoding", "gb18030", "--date-order", "dmy", "--skip-bad-rows"
    [expected], printed = run(trained, "score", "questions", clean), run(trained, "score", "questions", odd, *options)
    assert [list(row.values())[-3:] for row in printed] == [
        ["1", "2", ""],
        ["3", "4", ""],
        ["5", "6", expected["probability"]],
    ]


def test_recommendations_follow_purchases_made_since_training(trained):
    def advised():
        return pl.concat(batch.recommend_products(trained, 1)).filter(customer_id=customer(0))["item_id"].item()

    first = advised()
    import_frames(trained, {"purchases": frame("customer_id product_id time", [(customer(0), first, END)])})
    assert advised() != first


def test_later_events_change_no_earlier_score(trained):
    cut = END + timedelta(3)
    rows = [(customer(n), "milk", time, "fresh?") for n in range(8) for time in (END - timedelta(30), cut)]
    asked = pl.DataFrame(rows, ["customer_id", "product_id", "time", "question"], orient="row")
    afterwards = asked.with_columns(time=cut + timedelta(20))
    earlier, later = (batch.score_questions(trained, rows).to_list() for rows in (asked, afterwards))
    bought = [(customer(n), "milk", cut + timedelta(day)) for n in range(8) for day in (0, 7, 14)]
    import_frames(trained, {"purchases": frame("customer_id product_id time", bought)})
    assert batch.score_questions(trained, asked).to_list() == earlier
    assert batch.score_questions(trained, afterwards).to_list() != later


@pytest.mark.parametrize("by_rule", [False, True])
def test_recommendations_are_new_to_the_customer_and_open_to_them(trained, by_rule):
    import_frames(trained, {"products": frame("id name stock", [("cat-food", "Cat food", 0)])})
    if by_rule:
        for model in "item_item", "hcdir":
            registry.roll_back(trained.home, model)
    products, insurance = (
        pl.concat(batch.recommend_products(trained, 3)),
        pl.concat(batch.recommend_insurance(trained, 3)),
    )
    records = Records(trained)
    assert products["rank"].to_list() == [1, 2, 3] * CUSTOMERS
    assert "cat-food" not in products["item_id"]
    assert set(insurance["item_id"]) == {"pet", "travel"}
    for advice, had, column in (
        (products, records.purchases, "product_id"),
        (insurance, records.policies, "insurance_id"),
    ):
        assert advice.join(had.rename({column: "item_id"}), ["customer_id", "item_id"]).is_empty()


def test_a_model_of_another_encoder_is_not_served(trained):
    card = serving(trained, "spqi")
    registry.publish(trained.home, msgspec.structs.replace(card, version="spqi-2", encoder="another"))
    assert about(trained, 1, "milk").source.startswith("rule:")


def test_a_turn_imports_nothing_heavy():
    code = (
        "import sys, tact.assistant.predictions; print({'torch', 'polars', 'scipy', 'onnxruntime'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
