"""Settings, `referee doctor` and the log."""

import logging
import time

import pytest

from bot import logging_setup
from bot.config import Config, SetupError, parse_url
from bot.services.admin import daily_jobs
from tests.support.databases import run_sql, typed
from tests.support.scripts import BEGIN, SHOOT


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg", "postgresql+psycopg2", " POSTGRES"])
def test_a_url_is_read_as_hosts_spell_it(scheme):
    url = parse_url(f"{scheme}://me:p%40ss@127.0.0.1:6543/games?sslmode=require&channel_binding=require\n")
    assert typed(url) == "postgresql://me:p%40ss@127.0.0.1:6543/games?sslmode=require"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"DATABASE_URL": "mysql://me:secret@127.0.0.1/games"}, "SQLite file or a PostgreSQL"),
        ({"DATABASE_URL": "me:secret"}, "not a database URL"),
        ({"DATABASE_URL": "sqlite://"}, "SQLite file"),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL"),
        ({"SHARD_IDS": "0"}, "needs SHARD_COUNT"),
        ({"SHARD_COUNT": 2, "SHARD_IDS": "2"}, "from 0"),
        ({"SHARD_COUNT": 2, "SHARD_IDS": "one"}, "SHARD_IDS"),
        ({"SHARD_COUNT": 2, "SHARD_IDS": "1"}, "need PostgreSQL"),
    ],
)
def test_a_bad_setting_is_named_and_no_password_is_shown(settings, given, cause):
    settings(**given)
    with pytest.raises(SetupError, match=cause) as caught:
        _ = Config.read().shards
    assert "secret" not in str(caught.value)


def test_shards_are_read_as_a_list(settings):
    settings(DATABASE_URL="postgres://127.0.0.1/games", SHARD_COUNT=4, SHARD_IDS="3, 1")
    assert Config.read().shards.ids == (1, 3)


async def test_the_doctor_creates_nothing(referee, tmp_path):
    said = await referee("doctor", status=1)
    assert "PROBLEM DISCORD_TOKEN is not set" in said and "will create the database" in said
    assert [*tmp_path.iterdir()] == []


@pytest.mark.parametrize(
    ("harm", "finding"),
    [
        ("UPDATE games SET snapshot = '{}'", "Unreadable: 1"),
        ("UPDATE deadlines SET due = 1", "1 deadline overdue"),
        (
            "INSERT INTO outbox (kind, urgent, guild_id, channel_id, at, nonce, payload) "
            "VALUES ('post', true, 1, 77, 0, '', '')",
            "held up in channels: 77",
        ),
        ("UPDATE alembic_version SET version_num = 'future'", "newer release"),
    ],
)
async def test_the_doctor_finds_what_is_wrong(local, referee, settings, harm, finding):
    settings(DISCORD_TOKEN="secret")
    local.now = time.time()
    await local.do(f"{BEGIN}\n{SHOOT}")
    await daily_jobs.tidy(local.app, {1}, Config.read().backups)
    well = await referee("doctor")
    assert "1 open game" in well and "secret" not in well

    await run_sql(local.url, harm)
    [problem] = [line for line in (await referee("doctor", status=1)).splitlines() if line.startswith("PROBLEM")]
    assert finding in problem


def test_a_token_or_a_seed_in_a_traceback_is_hidden(settings, monkeypatch, capsys):
    settings(DISCORD_TOKEN="my.token")
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    monkeypatch.setattr(logging.getLogger("bot"), "level", logging.NOTSET)
    logging_setup.set_up(Config.read())
    logging.getLogger("bot").error("with %s", "my.token", exc_info=ValueError(f"seed={'5a' * 32}"))
    assert capsys.readouterr().err.endswith("with [hidden]\nValueError: seed=[hidden]\n")
