"""Settings: `TACT_NAME` in the environment, else `name` in the home's settings.toml, else the default."""

import tomllib
from pathlib import Path
from zoneinfo import ZoneInfo

import platformdirs
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, TomlConfigSettingsSource

from tact.assistant.errors import TactError
from tact.assistant.settings.offers import OfferSettings
from tact.assistant.settings.serving import ServingSettings

SETTINGS_FILE = "settings.toml"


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


class Settings(OfferSettings, ServingSettings, Folders):
    model_config = Folders.model_config

    database_url: str | None = Field(
        default=None, pattern=r"^postgresql(\+psycopg)?://", description="A PostgreSQL URL; unset, SQLite in the home"
    )
    currency: str | None = Field(
        default=None, pattern="^[A-Z]{3}$", description="ISO 4217 code; unset, what the shop's files named, else USD"
    )
    time_zone: ZoneInfo = Field(default=ZoneInfo("UTC"), description="The shop's time zone, for times that name none")
    encoder: str = Field(
        default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        description="The text encoder: a Hugging Face name or a folder",
    )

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
        return init_settings, env_settings, TomlConfigSettingsSource(settings_cls, Path(home, SETTINGS_FILE))


def load_settings() -> Settings:
    try:
        return Settings()
    except tomllib.TOMLDecodeError as error:
        raise TactError(f"{Folders().home / SETTINGS_FILE} is not valid TOML: {error}") from error
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        raise TactError(f"The setting {name} (TACT_{name.upper()}) is wrong: {fault['msg']}") from error
