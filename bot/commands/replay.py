"""The Replay button on a game's last card."""

from typing import Any

from bot.commands.framework import Call, Command, Options
from bot.messages import File, Message
from bot.services.games import loading, looking_back
from bot.services.workers import pool
from engine.common.refusal import Refusal


async def replay(call: Call, options: Options) -> Message:
    loaded = await call.load_game()
    async with call.app.database.read() as sql:
        stored = await loading.stored_log(sql, loaded)
    gif = await pool.run(pool.LONG, looking_back.animation, loaded, stored)
    if gif is None:
        raise Refusal(
            "This game began under an earlier version of the rules, so I cannot replay it. /log has its story."
        )
    file = File(name=f"game-{loaded.id}.gif", content=gif, alt="The battle, move by move. /log has it in words.")
    return Message(text="The battle, move by move.", files=[file])


COMMANDS: list[Command[Any]] = [Command("replay", "Watch the battle again", Options, replay, slash=False)]
