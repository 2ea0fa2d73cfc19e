"""The operator's settings, from the environment or a `.env` file."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot import postgres_url
from bot.shards import Shards
from engine.common.faults import problem

DatabaseUrl = URL

USUAL_RATE_LIMIT = 50
"""The requests a second that Discord allows a bot, unless it has granted more."""

_EXAMPLES = "Try sqlite:///referee.db or postgresql://USER:PASSWORD@HOST/NAME"


class SetupError(Exception):
    """Something that the operator must put right. The message is one line."""


class Unreachable(SetupError):
    """Discord or the database is out of reach at present. The same settings may work later."""


def parse_url(typed: str, name: str = "DATABASE_URL") -> URL:
    """Errors never quote the URL, which may hold a password."""
    try:
        url = make_url(typed.strip())
    except (ArgumentError, ValueError):
        raise SetupError(f"{name} is not a database URL. {_EXAMPLES}") from None
    backend = url.get_backend_name().lower()
    if backend in ("postgres", "postgresql"):
        try:
            return postgres_url.translate(url)
        except postgres_url.BadParameter as error:
            raise SetupError(f"{name}: {error}") from None
    if backend != "sqlite" or url.database in (None, "", ":memory:"):
        raise SetupError(f"{name} must name an SQLite file or a PostgreSQL database. {_EXAMPLES}")
    return url.set(drivername="sqlite+aiosqlite")


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database or "").resolve() if url.get_backend_name() == "sqlite" else None


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(path))


def backups_beside(url: URL) -> Path | None:
    file = sqlite_file(url)
    return file.with_name(f"{file.name}-backups") if file else None


def describe(url: URL) -> str:
    return str(sqlite_file(url) or f"{url.database} on {url.host or 'this machine'}")


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_file=".env", extra="ignore", env_ignore_empty=True)

    discord_token: SecretStr | None = None
    discord_rate_limit: int = Field(USUAL_RATE_LIMIT, ge=5)
    database_url: SecretStr = SecretStr("sqlite+aiosqlite:///referee.db")
    backup_dir: Path | None = None
    shard_count: int | None = Field(None, ge=1, le=4096)
    shard_ids: Annotated[list[int], NoDecode, BeforeValidator(lambda v: v.replace(",", " ").split() if v else [])] = []
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    @classmethod
    def read(cls) -> "Config":
        try:
            return cls()
        except ValidationError as error:
            fault = error.errors()[0]
            raise SetupError(f"{str(fault['loc'][0]).upper()}: {problem(fault)}.") from None

    @property
    def url(self) -> URL:
        return parse_url(self.database_url.get_secret_value())

    @property
    def backups(self) -> Path:
        return self.backup_dir or backups_beside(self.url) or Path("referee-backups")

    @property
    def shards(self) -> Shards:
        count = self.shard_count or 1
        if self.shard_ids and not (self.shard_count and all(0 <= each < count for each in self.shard_ids)):
            raise SetupError("SHARD_IDS needs SHARD_COUNT, and each id must be from 0 to one less than that.")
        shards = Shards(count, tuple(sorted(set(self.shard_ids or range(count)))))
        if sqlite_file(self.url) and not shards.everything:
            raise SetupError("SHARD_IDS is for several processes, which need PostgreSQL. SQLite serves only one.")
        return shards

    @property
    def caution(self) -> str | None:
        """Something worth knowing that is no reason to stop."""
        if sqlite_file(self.url):
            return None
        return postgres_url.caution(make_url(self.database_url.get_secret_value().strip()))
