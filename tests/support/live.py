"""One real Tact, shared by the tests that only talk to it: the planted shop, with all four models trained."""

import shutil
import uuid

import pytest

from tact.assistant.runtime.listening import free_port
from tests.support.server import serve

WYOMING_CUSTOMER = "kitchen"


@pytest.fixture(scope="session")
def wyoming_port():
    return free_port()


@pytest.fixture(scope="session")
def server(trained_home, tmp_path_factory, wyoming_port):
    home = shutil.copytree(trained_home, tmp_path_factory.mktemp("live") / "home")
    with serve(home, wyoming_port=wyoming_port, wyoming_customer=WYOMING_CUSTOMER, holdout=0) as server:
        yield server


@pytest.fixture
def guest():
    """An id that no other test has."""
    return f"guest-{uuid.uuid4().hex[:8]}"
