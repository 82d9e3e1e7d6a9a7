import shutil

import pytest

from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tests.data.desk import Desk


@pytest.fixture(scope="session")
def empty_home(tmp_path_factory):
    """Copying it is far quicker than making its tables again."""
    shop = Shop(Settings(home=tmp_path_factory.mktemp("empty")))
    shop.db.close()
    return shop.home


@pytest.fixture
def new_desk(tmp_path, empty_home):
    desks = []

    def make(**settings):
        folder = tmp_path / f"desk{len(desks)}"
        home = shutil.copytree(empty_home, folder / "home")
        desks.append(Desk(Shop(Settings(home=home, **settings)), folder))
        return desks[-1]

    yield make
    for desk in desks:
        desk.shop.db.close()


@pytest.fixture
def desk(new_desk):
    return new_desk()


@pytest.fixture(params=["sqlite", "postgres"])
def any_desk(request, new_desk):
    return new_desk(database_url=request.getfixturevalue("postgres_url") if request.param == "postgres" else None)


@pytest.fixture
def tiny_steps(monkeypatch):
    """Makes a few rows take the paths that millions do."""
    monkeypatch.setattr("tact.assistant.importing.sheet.BATCH_CELLS", 60)
    monkeypatch.setattr("tact.assistant.importing.spool.PIECE_ROWS", 4)
    monkeypatch.setattr("tact.assistant.importing.spool.RANGE_ROWS", 12)
    monkeypatch.setattr("tact.assistant.store.bulk.LARGE_CHANGE", 1)
    monkeypatch.setattr("tact.assistant.store.bulk.STEP_ROWS", 7)
