"""Erasing a player."""

from contextlib import suppress

from bot.services.app import App
from bot.services.games import loading, playing
from bot.services.outbox import queuing
from bot.services.tournaments import running
from bot.services.transaction import Transaction
from bot.store import queries
from engine.common.actions import Concede, Correct, Leave
from engine.common.refusal import Refusal
from engine.parts.corrections import CLOSE
from engine.tournament import registration

NOBODY = "Forgotten player"


async def forget_player(app: App, user_id: int) -> None:
    """They leave whatever they are playing. Logs know only seats, so the others keep their games."""
    async with app.database.read() as sql:
        guilds = await queries.players.guilds_of(sql, user_id)
    for guild_id in guilds:
        async with app.transaction(guild_id) as tx:
            await _leave_games(tx, guild_id, user_id)
            await _leave_tournaments(tx, guild_id, user_id)
    async with app.transaction(None) as tx:
        await queries.players.erase(tx.sql, user_id)
        await queries.outbox.clear_channel(tx.sql, queuing.private_lane(user_id))
        await queries.outbox.unword_mentioning(tx.sql, user_id)


async def _leave_games(tx: Transaction, guild_id: int, user_id: int) -> None:
    for held in await queries.games.seats_held(tx.sql, guild_id, user_id):
        await queries.games.remove_seat(tx.sql, held.game_id, held.seat)
        # A game may be unreadable, or they may have nobody left on its field. They are erased from it all the same.
        with suppress(Refusal):
            loaded = await loading.by_id(tx.sql, held.game_id)
            if loaded and loaded.game.status != "over":
                loaded.game.orders.pop(held.seat, None)
                await playing.save(tx, loaded)
                while loaded.game.status == "lobby" and loaded.game.prompt:
                    await playing.play(tx, loaded, Correct(what=CLOSE))
                leaving = Leave(seat=held.seat) if loaded.game.status == "lobby" else Concede(seat=held.seat)
                await playing.play(tx, loaded, leaving)


async def _leave_tournaments(tx: Transaction, guild_id: int, user_id: int) -> None:
    for entry in await queries.tournaments.entries_of(tx.sql, guild_id, user_id):
        await queries.tournaments.enrol(tx.sql, entry.tournament_id, entry.number, None, NOBODY, judge=False)
        await queries.tournaments.set_roster(tx.sql, entry.tournament_id, entry.number, None)
        await queries.outbox.unword_tournament(tx.sql, guild_id, entry.tournament_id)
        if entry.is_open:
            async with running.editing(tx, entry.tournament_id) as event:
                if entry.number in event.state.active and event.state.status != "over":
                    registration.leave(event.state, entry.number, "dropped")
