"""Settings: `TACT_NAME` in the environment, else `name` in the home's settings.toml, else the default."""

import os
import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import platformdirs
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, TomlConfigSettingsSource

from tact.assistant.errors import TactError
from tact.assistant.settings.offers import OfferSettings
from tact.assistant.settings.serving import ServingSettings

SETTINGS_FILE = "settings.toml"
OWN_VARIABLES = {"TACT_WORKER_DEVICE", "TACT_ENCODER_FOLDER"}  # what Tact tells its children


class Folders(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TACT_", env_ignore_empty=True, frozen=True)

    home: Path = Field(
        default=platformdirs.user_data_path("tact"), description="One shop's database, settings and trained models"
    )
    cache: Path = Field(
        default=platformdirs.user_cache_path("tact"), description="What all homes share: Rasa and the text encoder"
    )

    @field_validator("home", "cache")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        return folder.expanduser().absolute()


class _SettingsFile(TomlConfigSettingsSource):
    def _read_file(self, file_path: Any) -> dict[str, Any]:
        return tomllib.loads(file_path.read_text(encoding="utf-8-sig"))  # Notepad writes a BOM


class Settings(OfferSettings, ServingSettings, Folders):
    model_config = Folders.model_config

    database_url: str | None = Field(default=None, description="A PostgreSQL URL; unset, SQLite in the home")
    currency: str | None = Field(
        default=None, description="ISO 4217 code; unset, that of the imported prices, else USD"
    )
    time_zone: ZoneInfo = Field(default=ZoneInfo("UTC"), description="The shop's time zone, for times that name none")
    encoder: str = Field(
        default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        description="The text encoder: a Hugging Face name or a folder",
    )

    @field_validator("database_url")
    @classmethod
    def _postgresql(cls, url: str | None) -> str | None:
        if url is not None and not url.startswith(("postgresql://", "postgresql+psycopg://", "postgres://")):
            raise ValueError("it must start with postgresql://")
        return url and re.sub("^postgres:", "postgresql:", url)  # as hosting services write it

    @field_validator("currency")
    @classmethod
    def _iso_code(cls, code: str | None) -> str | None:
        if code is None:
            return None
        from babel.numbers import is_currency

        if not is_currency(code.upper()):
            raise ValueError(f"{code!r} is not an ISO 4217 code, such as EUR")
        return code.upper()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        home = init_settings().get("home") or Folders().home
        return init_settings, env_settings, _SettingsFile(settings_cls, Path(home, SETTINGS_FILE))


def load_settings() -> Settings:
    # Only near misses are refused: Kubernetes, for one, sets TACT_PORT and the like for a service of that name.
    for variable in sorted(os.environ.keys() - OWN_VARIABLES):
        name = variable.removeprefix("TACT_").lower()
        if variable.startswith("TACT_") and name not in Settings.model_fields and (meant := _nearest(name)):
            raise TactError(f"There is no setting {variable}. Did you mean TACT_{meant.upper()}?")
    try:
        return Settings()
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise TactError(f"{Folders().home / SETTINGS_FILE} is not valid TOML: {error}") from error
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        if name not in Settings.model_fields:
            hint = f" Did you mean {meant}?" if (meant := _nearest(name.lower().removeprefix("tact_"))) else ""
            raise TactError(f"{Folders().home / SETTINGS_FILE}: there is no setting {name}.{hint}") from error
        cause = fault["msg"].removeprefix("Value error, ")
        raise TactError(f"The setting {name} (TACT_{name.upper()}) is wrong: {cause}") from error


def _nearest(name: str) -> str | None:
    return next(iter(get_close_matches(name, Settings.model_fields, n=1, cutoff=0.75)), None)
