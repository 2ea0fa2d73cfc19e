"""The Rematch button on a game's last card."""

from typing import Any

from bot.commands.framework import Call, Command, Options, receipt
from bot.messages import Message
from bot.services.games import loading, next_battle, playing
from engine.common.actions import Action, Enlist
from engine.common.refusal import Refusal
from engine.log.replay import amendments, lobby_at_the_start


async def rematch(call: Call, options: Options) -> Message:
    """A lobby with the same players, forces and terms. Sides are swapped, but a referee keeps her seat."""
    async with call.changing_game() as (tx, old):
        call.seat(old)
        if old.game.status != "over" or old.tournament_id:
            raise Refusal("A rematch follows a finished game that was not part of a tournament.")
        ruleset, entries = old.ruleset, await loading.entries(tx.sql, old)
        first = lobby_at_the_start(ruleset, entries)
        loaded = call.loaded = await playing.create(tx, call.place, ruleset)

        actions: list[Action] = []
        forces = []
        for seat in sorted(old.players, reverse=ruleset.referee is None):
            join = await playing.seat(tx, loaded, old.players[seat])
            actions.append(join)
            if units := ruleset.rosters.written(first.state, seat):
                forces.append(Enlist(seat=join.seat, units=units))
        actions += next_battle.same_terms(loaded, first)
        actions += amendments(entries)
        await playing.play(tx, loaded, *actions, *forces)
    return receipt("The lobby is open for the rematch.")


COMMANDS: list[Command[Any]] = [
    Command("rematch", "Play again, with sides swapped", Options, rematch, slash=False),
]
