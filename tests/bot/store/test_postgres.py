"""A pooler that shares sessions is refused before anything is left on the server."""

import os
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager, suppress

import pytest

from bot.config import SetupError, Unreachable
from bot.store import migrate
from bot.store.process_lock import claim
from tests.support.databases import empty_postgres, needs_postgres, run_sql
from tests.support.live_game import eventually

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
pytestmark = [needs_postgres, pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed")]


@asynccontextmanager
async def pooled(url, mode, folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "pool.ini").write_text(
        f"[databases]\n* = host={url.host} port={url.port} user={url.username}\n[pgbouncer]\nauth_type = any\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\npool_mode = {mode}\n"
    )

    def listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    user = ["-u", "nobody"] if os.getuid() == 0 else []
    with subprocess.Popen([PGBOUNCER, "-q", *user, folder / "pool.ini"]) as pooler:
        try:
            await eventually(listening, "PgBouncer did not start")
            yield url.set(port=port)
        finally:
            pooler.kill()


@pytest.mark.parametrize("mode", ["transaction", "statement"])
async def test_a_pooler_that_shares_sessions_is_refused_every_time(tmp_path, mode):
    async with empty_postgres() as direct, pooled(direct, mode, tmp_path) as url:
        for _ in range(2):
            with pytest.raises(SetupError, match=r"pooler.*direct URL") as refusal:
                async with claim(url):
                    pass
            assert not isinstance(refusal.value, Unreachable)
        # The view lists the whole server's locks, and other tests share the server.
        here = "database = (SELECT oid FROM pg_database WHERE datname = current_database())"
        assert await run_sql(direct, f"SELECT * FROM pg_locks WHERE locktype = 'advisory' AND {here}") == []


async def test_a_pooler_in_session_mode_serves_start_after_start(tmp_path):
    async with empty_postgres() as direct, pooled(direct, "session", tmp_path) as url:
        for _ in range(2):
            async with claim(url):
                await migrate.migrate(url)
        assert await migrate.revision(direct) == migrate.head()
