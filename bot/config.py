"""The operator's settings, from the environment or a `.env` file."""

from typing import Literal

from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class SetupError(Exception):
    """Something that the operator must put right. The message is one line."""


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_file=".env", extra="ignore", env_ignore_empty=True)

    discord_token: SecretStr | None = None
    database_url: str = "sqlite+aiosqlite:///referee.db"
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
