"""SQLite is refused on a disk that the next deploy erases."""

import pytest

from bot import hosts
from bot.config import Config, SetupError

HOSTS = {"DYNO": "Heroku", "RAILWAY_PROJECT_ID": "Railway", "FLY_APP_NAME": "Fly", "RENDER": "Render"}


def mount(monkeypatch, *folders):
    monkeypatch.setattr("os.path.ismount", lambda path: str(path) in ("/", *map(str, folders)))


@pytest.mark.parametrize(("variable", "host"), HOSTS.items())
def test_sqlite_and_its_backups_need_a_volume(settings, monkeypatch, tmp_path, variable, host):
    mount(monkeypatch, "/app", "/tmp", tmp_path / "data")
    hosts.require_lasting_disk(Config.read())
    settings(**{variable: "1"})
    for lost in ("referee.db", "/app/referee.db", "data-not/referee.db"):
        settings(DATABASE_URL=f"sqlite:///{lost}")
        with pytest.raises(SetupError, match=f"{host} erases.*PostgreSQL"):
            hosts.require_lasting_disk(Config.read())
    settings(DATABASE_URL="sqlite:///data/games/referee.db")
    hosts.require_lasting_disk(Config.read())
    settings(BACKUP_DIR="elsewhere")
    with pytest.raises(SetupError, match="Unset BACKUP_DIR"):
        hosts.require_lasting_disk(Config.read())
    settings(DATABASE_URL="postgres://127.0.0.1/games")
    hosts.require_lasting_disk(Config.read())


def test_railway_says_where_its_volume_is(settings, monkeypatch, tmp_path):
    mount(monkeypatch)
    settings(RAILWAY_PROJECT_ID="1", RAILWAY_VOLUME_MOUNT_PATH=tmp_path)
    hosts.require_lasting_disk(Config.read())


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("command", ["doctor", "db create", "db restore kept.db"])
async def test_a_refusal_creates_nothing(referee, settings, monkeypatch, tmp_path, command):
    mount(monkeypatch)
    settings(DYNO="worker.1")
    assert "Heroku erases" in await referee(*command.split(), status=1)
    assert [*tmp_path.iterdir()] == []
