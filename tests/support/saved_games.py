"""Save a game that was played on the engine to a local bot, and play on through its commands."""

from bot.commands import dispatch
from bot.commands.framework import Call
from bot.messages import User
from bot.services.games import committing
from bot.services.transaction import Place
from bot.terminal.local_table import GUILD
from tests.support.scripted_games import Script

SHOOT = {"command": "Shoot", "unit": "Red 1", "target": "Blue 1"}


async def open_game(local, played, channel=1):
    loaded = await Script(played, 0, None).save(local.app, Place(GUILD, channel), range(1, 9))
    async with local.app.transaction(GUILD) as tx:
        loaded.game.orders = played.game.orders
        await committing.save(tx, loaded)
    await local.app.sender.idle()
    local.screen.take()
    return loaded


def call(local, seat, channel=1):
    return Call(local.app, User(id=seat + 1, name=f"Player {seat}"), GUILD, channel)


async def do(local, seat, name, channel=1, **options):
    result = await dispatch.run(call(local, seat, channel), name, options)
    assert result.ok, result.response.text
    return result.response
