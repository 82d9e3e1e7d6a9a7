"""Tact's Rasa project, laid out in the cache and trained there, once for each version of its files."""

import os
import shutil
from pathlib import Path

import yaml

from tact.assistant.cache import cached, digest, run_step
from tact.assistant.encoder import encoder_folder
from tact.assistant.paths import DATA, DOMAIN, PROJECT
from tact.assistant.runtime.rasa_environment import rasa_python
from tact.assistant.settings import Settings

CONFIG = PROJECT / "config.yml"
RUNTIME = PROJECT / "assistant/rasa_runtime"
MODEL = "models/tact.tar.gz"
SERVING_ONLY = {"__main__.py", "lines.py", "server.py", "speedups.py", "trackers.py"}


def trained_project(settings: Settings) -> Path:
    """A folder with config.yml, domain.yml, data/ and the trained `MODEL`."""
    python, pipeline = rasa_python(settings), _pipeline_digest(settings)
    # The actions fill in all wording, so Rasa does without it, and rewording needs no training.
    domain = yaml.load(DOMAIN.read_bytes(), yaml.CSafeLoader) | {"responses": {}}
    domain_text = yaml.dump(domain, Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False)
    examples = [DATA / "rules.yml", *sorted((DATA / "nlu").rglob("*.yml"))]
    contents = (file.read_bytes() for file in (CONFIG, *examples))

    def build(folder: Path) -> None:
        (folder / "domain.yml").write_text(domain_text, encoding="utf-8")
        for source in (CONFIG, *examples):
            copy = folder / source.relative_to(PROJECT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        train = [*rasa_command(settings), "train", "--fixed-model-name", "tact"]
        run_step(train, folder, "Rasa could not train its model.", rasa_variables(settings))

    name = f"project-{digest(str(python), pipeline, domain_text, *contents)}"
    return cached(settings.cache / name, "Training Rasa", build)


def rasa_command(settings: Settings, module: str = "rasa") -> list[str]:
    return [str(rasa_python(settings)), "-P", "-m", module]


def rasa_variables(settings: Settings) -> dict[str, str]:
    """The environment of a Rasa process. Of Tact's code, only `tact_rasa` is on its path."""

    def link(folder: Path) -> None:
        (folder / "tact_rasa").symlink_to(RUNTIME)

    return os.environ | {
        "PYTHONPATH": str(cached(settings.cache / f"path-{digest(str(RUNTIME))}", None, link)),
        "PYTHONDONTWRITEBYTECODE": "",  # without bytecode, Rasa takes twice as long to start
        "PYTHONWARNINGS": "ignore",
        "RASA_CACHE_DIRECTORY": str(settings.cache / f"training-{_pipeline_digest(settings)}"),
        "RASA_TELEMETRY_ENABLED": "false",
        "SQLALCHEMY_SILENCE_UBER_WARNING": "1",
        "TACT_ENCODER_FOLDER": str(encoder_folder(settings)),
        "TF_CPP_MIN_LOG_LEVEL": "3",
        "CUDA_VISIBLE_DEVICES": "",  # the GPU is the worker's
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }


def _pipeline_digest(settings: Settings) -> str:
    """Rasa's own cache notices a change in a component's class, but not in the code or the encoder that it calls."""
    code = (file.read_bytes() for file in sorted(RUNTIME.glob("*.py")) if file.name not in SERVING_ONLY)
    return digest(encoder_folder(settings).name, *code)
