from datetime import timedelta
from types import SimpleNamespace

import pytest
from filelock import FileLock

from tact.assistant import registry
from tact.assistant.console.rendering import render_evaluation
from tact.assistant.errors import TactError
from tact.assistant.experiments.lifecycle import start
from tact.assistant.importing import import_frames
from tact.assistant.training.pipeline import train
from tact.assistant.training.verdicts import accounts, as_text
from tact.models.item_item.messages import RelatedResult
from tact.models.item_item.model import ItemItem
from tests.support.planted import END, plant, tables


def standing(shop, model="item_item"):
    return registry.read(shop.home)[model]


def stored(shop, model="item_item"):
    return sorted(folder.name for folder in registry.models_folder(shop.home).glob(f"{model}-*"))


def test_old_records_train_all_four_models(trained):
    for name in registry.MODELS:
        assert standing(trained, name).serving == f"{name}-1"
    for name in ("hconvonet", "hcdir"):
        assert standing(trained, name).cards[0].verdict.estimate.value > 0.9


def test_no_stored_file_names_a_customer(trained):
    files = [file for file in registry.models_folder(trained.home).rglob("*") if file.is_file()]
    assert len(files) > 16
    assert not any(b"shopper-" in file.read_bytes() for file in files)


def test_an_empty_shop_is_told_what_each_model_needs(shop):
    told = [as_text(account) for account in accounts(shop, train(shop))]
    assert "needs 56 days of purchases, and has 0" in told[0]
    assert all("simple rule" in text and "skipped: it needs" in text for text in told)


def test_importing_the_same_orders_again_changes_no_figure(trained):
    import_frames(trained, {"purchases": tables()["purchases"]})
    first, second = train(trained, ["item_item"])["item_item"].cards
    assert (second.learnt_from, second.verdict.estimate) == (first.learnt_from, first.verdict.estimate)
    assert [(one.rival, one.lead.value) for one in second.verdict.comparisons[1:]] == [("item_item-1", 0)]


def test_a_model_that_loses_is_not_served(trained, monkeypatch):
    useless = SimpleNamespace(score=lambda requests: [RelatedResult([])] * len(requests))
    monkeypatch.setattr(ItemItem, "fit", lambda data, **options: useless)
    after = train(trained, ["item_item"])["item_item"]
    assert after.serving == "item_item-1"
    assert "item_item-1" in after.rejected.beaten_by
    assert "rejected: it fell short of" in render_evaluation(trained)


def test_an_interrupted_training_leaves_the_served_model_whole(trained, monkeypatch):
    def interrupt(model, folder):
        folder.mkdir(parents=True)
        (folder / "model.json").write_text("{")
        raise KeyboardInterrupt

    before = standing(trained)
    monkeypatch.setattr(ItemItem, "save", interrupt)
    with pytest.raises(KeyboardInterrupt):
        train(trained, ["item_item"])
    assert standing(trained) == before
    assert stored(trained) == ["item_item-1"]


def test_old_versions_are_pruned_unless_an_experiment_runs_them(trained, monkeypatch):
    monkeypatch.setattr(registry, "KEPT_VERSIONS", 2)
    start(trained, "old", ["model", "version:item_item-1"], END)
    for _ in range(3):
        train(trained, ["item_item"])
    assert stored(trained) == ["item_item-1", "item_item-3", "item_item-4"]


def test_rolling_back_steps_down_to_the_rule(trained):
    train(trained, ["item_item"])
    assert [registry.roll_back(trained.home, "item_item") for _ in range(2)] == ["item_item-1", None]
    with pytest.raises(TactError, match="nothing to roll back"):
        registry.roll_back(trained.home, "item_item")
    with pytest.raises(TactError, match="Choose from: item_item-1, item_item-2, rule"):
        registry.roll_back(trained.home, "item_item", "../spqi-1")
    assert registry.roll_back(trained.home, "item_item", "item_item-2") == standing(trained).serving == "item_item-2"


def test_two_trainings_do_not_run_at_once(trained):
    lock = FileLock(registry.models_folder(trained.home) / "training.lock")
    with lock, pytest.raises(TactError, match="Another training"):
        train(trained)


def test_bare_records_on_one_date_train(shop):
    """No categories, customers file or agents, and every call at the same time."""
    full, day = tables(), END - timedelta(30)
    plant(
        shop,
        customers=None,
        products=full["products"].drop("category"),
        transcripts=full["transcripts"].with_columns(time=full["transcripts"]["time"].str.replace(".+", str(day))),
        policies=full["policies"].with_columns(starts=full["policies"]["starts"].str.replace(".+", str(day.date()))),
    )
    for name, after in train(shop, ["hconvonet", "hcdir", "item_item"]).items():
        assert after.serving == f"{name}-1"


def test_the_page_has_each_kind_of_plot_and_needs_no_other_file(trained):
    page = render_evaluation(trained)
    assert page.count("<svg") == 6
    assert all(title in page for title in ("Precision against share prompted", "Calibration", "Recall by rank"))
    assert "src=" not in page
    assert "href=" not in page
