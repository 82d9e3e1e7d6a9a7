import os

import pytest
from hypothesis import settings as hypothesis_settings

from tact.assistant.settings import Settings
from tact.assistant.shop import Shop

pytest_plugins = ["tests.support.live", "tests.support.postgres", "tests.support.trained"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
hypothesis_settings.load_profile("seeded")

# The developer's own settings must not reach the tests. The cache is shared, since filling it takes minutes.
for name in [name for name in os.environ if name.startswith("TACT_") and name != "TACT_CACHE"]:
    del os.environ[name]


@pytest.fixture
def shop(tmp_path):
    """An empty shop."""
    shop = Shop(Settings(home=tmp_path / "home"))
    yield shop
    shop.db.close()


@pytest.fixture(params=["sqlite", "postgres"])
def either(request, tmp_path):
    """An empty shop, on each database in turn."""
    url = request.getfixturevalue("postgres_url") if request.param == "postgres" else None
    shop = Shop(Settings(home=tmp_path, database_url=url))
    yield shop
    shop.db.close()
