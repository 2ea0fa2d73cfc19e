"""The Rematch button on a game's last card."""

from typing import Any

from bot.commands.framework import Call, Command, Options, receipt
from bot.messages import Message
from bot.services.games import campaigns, loading, playing
from bot.services.games.change import Change
from bot.services.games.loaded_game import Lineage, LoadedGame
from bot.services.transaction import Transaction
from bot.services.workers import pool
from engine.common.actions import Action
from engine.common.language import later, tr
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
        raise Refusal(tr("A rematch follows a finished game that was not part of a tournament."))
    seats = sorted(old.players)
    new_seats = dict(zip(seats, reversed(range(len(seats))) if ruleset.referee is None else seats, strict=True))
    async with call.app.database.read() as sql:
        stored = await loading.stored_log(sql, old)
    actions = await pool.run(pool.LONG, _setting_up, ruleset, stored, new_seats)

    in_campaign = ruleset.campaigns.carries_on
    change = Change.opening(call.place, ruleset, lineage=Lineage(old.campaign if in_campaign else None, rematch=True))
    if in_campaign:
        change.alongside.append(lambda tx: _check_still_latest(tx, old))
    joins = [change.seat(old.players[seat], new_seats[seat]) for seat in sorted(seats, key=new_seats.__getitem__)]
    await playing.play(call.app, change, *joins, *actions)
    await call.open_game(change)
    return receipt(tr("The lobby is open for the rematch."))


async def _check_still_latest(tx: Transaction, old: LoadedGame) -> None:
    if (await campaigns.latest(tx.sql, old)).id > old.id:
        raise Refusal(tr("The campaign has gone on since that battle, so it cannot be played again."))


def _setting_up(ruleset: AnyRuleset, stored_log: list[str], new_seats: dict[Seat, Seat]) -> list[Action]:
    return setting_up(ruleset, loading.parsed(stored_log), new_seats)


COMMANDS: list[Command[Any]] = [
    Command("rematch", later("Play again, with sides swapped"), Options, rematch, slash=False),
]
