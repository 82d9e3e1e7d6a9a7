from pathlib import Path

import pytest

from tact.assistant.importing import import_paths
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop

GROCER = Path(__file__).parents[1] / "shops/grocer"


@pytest.fixture(scope="module")
def grocer(tmp_path_factory):
    shop = Shop(Settings(home=tmp_path_factory.mktemp("grocer"), offer_policy="never"))
    import_paths(shop, [GROCER])
    yield shop
    shop.db.close()
