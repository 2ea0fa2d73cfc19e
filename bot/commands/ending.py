"""The Rematch button on a game's last card."""

from typing import Any

from bot.commands.framework import Call, Command, Options, receipt
from bot.messages import Message
from bot.services.games import campaigns, loading, playing
from bot.services.games.loaded_game import Lineage
from bot.services.workers import pool
from engine.common.actions import Action
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game.ruleset import AnyRuleset
from engine.log.rematch import setting_up


async def rematch(call: Call, options: Options) -> Message:
    """Open a lobby with the same players, forces and terms. Sides are swapped, unless the game has a referee."""
    old = await call.load_game()
    ruleset = old.ruleset
    call.seat(old)
    if old.game.status != "over" or old.tournament_id:
        raise Refusal("A rematch follows a finished game that was not part of a tournament.")
    seats = sorted(old.players)
    new_seats = dict(zip(seats, reversed(range(len(seats))) if ruleset.referee is None else seats, strict=True))
    async with call.app.database.read() as sql:
        stored = await loading.stored_log(sql, old)
    actions = await pool.run(pool.LONG, _setting_up, ruleset, stored, new_seats)

    async with call.transaction() as tx:
        in_campaign = ruleset.campaigns.carries_on
        if in_campaign and (await campaigns.latest(tx.sql, old)).id > old.id:
            raise Refusal("The campaign has gone on since that battle, so it cannot be played again.")
        lineage = Lineage(old.campaign if in_campaign else None, rematch=True)
        loaded = call.loaded = await playing.create(tx, call.place, ruleset, lineage=lineage)
        joins = []
        for seat in sorted(seats, key=new_seats.__getitem__):
            joins.append(await playing.seat(tx, loaded, old.players[seat], new_seats[seat]))
        await playing.play(tx, loaded, *joins, *actions)
    return receipt("The lobby is open for the rematch.")


def _setting_up(ruleset: AnyRuleset, stored_log: list[str], new_seats: dict[Seat, Seat]) -> list[Action]:
    return setting_up(ruleset, loading.parsed(stored_log), new_seats)


COMMANDS: list[Command[Any]] = [
    Command("rematch", "Play again, with sides swapped", Options, rematch, slash=False),
]
