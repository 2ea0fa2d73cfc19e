"""The positions that an undo goes back to are stored apart from the snapshot."""

import base64
import zlib

from bot.store import queries
from engine.game import snapshot
from tests.support import large_games
from tests.support.saved_games import SHOOT, do, open_game


async def test_checkpoints_are_kept_out_of_the_snapshot_and_still_undo(local):
    loaded = await open_game(local, large_games.armies(3))
    await do(local, 0, "declare", **SHOOT)
    await local.do("!restart")
    assert (await local.game()).game.checkpoints[0].position == ""
    await do(local, 0, "undo")
    assert (await local.game()).game.state == loaded.game.state
    await do(local, 0, "declare", **SHOOT)
    await do(local, 0, "game concede")
    async with local.app.database.read() as sql:
        assert await queries.games.checkpoints_of(sql, loaded.id) == {}


async def test_a_checkpoint_keeps_no_copy_of_anyones_orders(local):
    loaded = await open_game(local, large_games.armies(3))
    await do(local, 1, "orders", do="queue", command="Discard", say="A private plan")
    assert "A private plan" in snapshot.dump((await local.game()).game)
    await do(local, 0, "declare", **SHOOT)
    async with local.app.database.read() as sql:
        kept = await queries.games.checkpoints_of(sql, loaded.id)
    assert b"A private plan" not in zlib.decompress(base64.b64decode(kept[0]))
