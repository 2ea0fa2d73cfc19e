"""The host that the recovery tests share."""

import pytest

from bot.config import parse_url
from bot.services import timers
from bot.services.tournaments import jobs
from bot.store.migrate import migrate
from tests.support.sharded_host import ROUND, START, Host


@pytest.fixture
async def host(tmp_path):
    host = Host(parse_url(f"sqlite:///{tmp_path}/referee.db"))
    await migrate(host.url)
    async with host.process(), host.app.transaction(None) as tx:
        for shard in (0, 1):
            await timers.schedule(tx, jobs.ROUND, (2 + shard) << 22, START + ROUND, subject=shard)
    return host
