"""What a released version stored opens whole in this one. Never write these archives again: add a new one."""

import json
import shutil
from datetime import datetime
from pathlib import Path
from unittest import mock

import pytest

from tact.assistant import clock
from tact.assistant.gateway.keys import find_key
from tact.assistant.predictions.serving import serving
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tests.stored import keep


@pytest.fixture(scope="module", params=["0.1.0"])
def stored(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("stored")
    shutil.unpack_archive(Path(__file__).with_name(f"{request.param}.tar.xz"), home, filter="data")
    shop = Shop(Settings(home=home))
    expected = json.loads((home / keep.EXPECTED).read_text())
    with mock.patch.object(clock, "now", return_value=datetime.fromisoformat(expected["time"])):
        yield shop, expected
    shop.db.close()


def test_the_database_holds_all_that_it_did(stored):
    shop, expected = stored
    tables = keep.tables(shop)
    for name, rows in expected["tables"].items():
        if rows:  # a later version may add columns
            assert json.loads(tables[name].select(*rows[0]).write_json()) == rows, name
    assert keep.shopping_list(shop) == expected["list"] != []
    assert find_key(shop, expected["key"]).customer_id == keep.SHOPPER


def test_the_models_serve_and_score_as_they_did(stored):
    shop, expected = stored
    for model, scores in keep.scores(shop).items():
        assert serving(shop, model).version == f"{model}-1"
        assert scores == pytest.approx(expected["scores"][model], abs=1e-3), model
