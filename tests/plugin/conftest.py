import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from tact.assistant.runtime.rasa_environment import rasa_python
from tact.assistant.settings import Settings


@pytest.fixture(scope="session")
def stock_bot(tmp_path_factory):
    """What `rasa init` makes before it offers to train, with one intent and one custom action of its own."""
    bot = tmp_path_factory.mktemp("bot")
    init = "from rasa.cli.scaffold import create_initial_project; create_initial_project('.')"
    subprocess.run([rasa_python(Settings()), "-c", init], cwd=bot, check=True, capture_output=True)
    shutil.copytree(Path(__file__).with_name("own"), bot, dirs_exist_ok=True)
    domain = yaml.safe_load((bot / "domain.yml").read_text())
    own = {"intents": [*domain["intents"], "ask_aisle"], "actions": ["action_aisle"]}
    (bot / "domain.yml").write_text(yaml.safe_dump(domain | own))
    return bot


@pytest.fixture
def bot(stock_bot, tmp_path):
    return shutil.copytree(stock_bot, tmp_path / "bot")
