"""Rasa's private Python environment. Rasa 3.6 needs older libraries than the rest of Tact can use."""

import os
import sys
from pathlib import Path

import uv

from tact.assistant.cache import cached, digest, run_step
from tact.assistant.paths import PROJECT
from tact.assistant.settings import Settings

REQUIREMENTS = PROJECT / "requirements/rasa.txt"


def rasa_python(settings: Settings) -> Path:
    name = f"rasa-{digest(REQUIREMENTS.read_bytes(), str(Path(sys.executable).resolve()))}"
    return cached(settings.cache / name, "Installing Rasa", _install) / "env/bin/python"


def _install(folder: Path) -> None:
    # Rasa's old multidict has no wheel for this Python, and would otherwise need a C compiler.
    env = os.environ | {"UV_NO_PROGRESS": "1", "MULTIDICT_NO_EXTENSIONS": "1"}
    make = [uv.find_uv_bin(), "venv", "--no-project", "--python", sys.executable, "env"]
    run_step(make, folder, "Could not make an environment for Rasa.", env)
    # The list is complete, and --no-deps lets it overrule the versions that Rasa declares but cannot run with.
    install = [uv.find_uv_bin(), "pip", "install", "--python", "env", "--no-deps", "-r"]
    run_step([*install, REQUIREMENTS], folder, "Could not install Rasa: check the network.", env)
