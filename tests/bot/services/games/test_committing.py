"""An ordinary move asks little of the database."""

from bot.store import queries
from engine.game import snapshot
from tests.support import large_games
from tests.support.saved_games import SHOOT, do, open_game


async def test_an_ordinary_move_makes_two_transactions_and_reads_no_snapshot(local, monkeypatch):
    await open_game(local, large_games.armies(3))
    await do(local, 0, "declare", **SHOOT)
    await local.app.sender.idle()
    writes, write = [], local.app.database.write
    monkeypatch.setattr(local.app.database, "write", lambda guild: writes.append(guild) or write(guild))
    monkeypatch.setattr(local.app.sender.spent, "_ring", lambda: None)
    monkeypatch.delattr(snapshot, "load")
    await do(local, 1, "pass")
    await local.app.sender.idle()
    assert len(writes) == 2
    await local.app.sender.spent.remove_all()
    async with local.app.database.read() as sql:
        assert await queries.outbox.lanes(sql, local.app.shards) == []
