import shutil

import pytest

from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tact.assistant.training.pipeline import train
from tests.support.planted import plant


@pytest.fixture(scope="session")
def trained_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("trained")
    shop = Shop(Settings(home=home))
    plant(shop)
    train(shop)
    shop.db.close()
    return home


@pytest.fixture
def trained(trained_home, tmp_path):
    """A copy of the planted shop, with all four models trained."""
    shop = Shop(Settings(home=shutil.copytree(trained_home, tmp_path / "trained")))
    yield shop
    shop.db.close()
