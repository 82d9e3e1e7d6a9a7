"""Where the files that ship with Tact are."""

from importlib.resources import files
from pathlib import Path

PROJECT = Path(str(files("tact")))
DATA = PROJECT / "data"
DOMAIN = PROJECT / "domain.yml"
