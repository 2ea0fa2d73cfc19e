import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot import cli
from bot.config import Config, sqlite_file, sqlite_url
from bot.store.migrate import migrate
from tests.support import databases
from tests.support.local_bot import Local


@pytest.fixture(params=databases.KINDS)
async def url(request, tmp_path):
    if request.param == "sqlite":
        yield sqlite_url(tmp_path / "table.db")
    else:
        async with databases.empty_postgres() as url:
            yield url


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """Copying it is much quicker than migrating for each test."""
    path = tmp_path_factory.mktemp("template") / "empty.db"
    with ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(asyncio.run, migrate(sqlite_url(path))).result()
    return path


@pytest.fixture
async def local(tmp_path, url, migrated):
    if file := sqlite_file(url):
        shutil.copy(migrated, file)
    table = Local(tmp_path, url)
    await table.open()
    yield table
    await table.close()


@pytest.fixture
def settings(tmp_path, monkeypatch):
    """Sets environment variables, with none of the developer's own in the way."""
    monkeypatch.chdir(tmp_path)
    for name in Config.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)

    def change(**values):
        for name, value in values.items():
            monkeypatch.setenv(name, str(value))

    return change


@pytest.fixture
def referee(url, settings, capsys):
    """Runs the `referee` command on the test's database, checks its status, and returns what it printed."""
    settings(DATABASE_URL=databases.typed(url))

    async def run(*words, status=0):
        ended = await asyncio.to_thread(cli.main, [*map(str, words)])
        printed = "".join(capsys.readouterr())
        assert ended == status, printed
        return printed

    return run
