"""Erasing a player, or a whole server."""

from contextlib import suppress

from sqlalchemy import delete, select, union, update

from bot.services.app import App
from bot.services.games import loaded_game, playing
from bot.services.outbox import queuing
from bot.services.tournaments import running
from bot.services.transaction import Transaction
from bot.store import schema
from bot.store.schema import anchors, entrants, seats, tournaments
from engine.common.refusal import Refusal
from engine.game.actions import Concede, Leave
from engine.tournament import registration

NOBODY = "Forgotten player"
_UNWORD = update(anchors).values(resting=None)
"""The words kept for tidying a message later may hold a name."""


async def forget_player(app: App, user_id: int) -> None:
    """They leave whatever they are playing. Logs know only seats, so the others keep their games."""
    playing = select(schema.games.c.guild_id).join(seats).where(seats.c.user_id == user_id)
    entered = select(tournaments.c.guild_id).join(entrants).where(entrants.c.user_id == user_id)
    async with app.database.read() as sql:
        guilds = (await sql.scalars(union(playing, entered))).all()
    for guild_id in guilds:
        async with app.transaction(guild_id) as tx:
            await _leave_games(tx, guild_id, user_id)
            await _leave_tournaments(tx, guild_id, user_id)
    async with app.transaction(None) as tx:
        for table in (schema.people, schema.rosters):
            await tx.sql.execute(delete(table).filter_by(user_id=user_id))
        await tx.sql.execute(delete(schema.outbox).filter_by(channel_id=queuing.private_lane(user_id)))
        await tx.sql.execute(_UNWORD.where(anchors.c.resting.contains(f"user:{user_id}:")))


async def forget_guild(tx: Transaction, guild_id: int) -> None:
    for table in (tournaments, schema.games, schema.deadlines, schema.outbox, anchors):
        await tx.sql.execute(delete(table).filter_by(guild_id=guild_id))


async def _leave_games(tx: Transaction, guild_id: int, user_id: int) -> None:
    theirs = select(seats, schema.games.c.open_in).join(schema.games)
    for row in (
        await tx.sql.execute(theirs.where(schema.games.c.guild_id == guild_id, seats.c.user_id == user_id))
    ).all():
        await tx.sql.execute(delete(seats).filter_by(game_id=row.game_id, seat=row.seat))
        # A game may be unreadable, or they may have nobody left on its field. They are erased from it all the same.
        with suppress(Refusal):
            if row.open_in and (table := await loaded_game.by_id(tx.sql, row.game_id)):
                table.game.orders.pop(row.seat, None)
                await playing.save(tx, table)
                await playing.play(tx, table, (Leave if table.game.status == "lobby" else Concede)(seat=row.seat))


async def _leave_tournaments(tx: Transaction, guild_id: int, user_id: int) -> None:
    theirs = select(entrants, tournaments.c.open_in).join(tournaments)
    for row in (
        await tx.sql.execute(theirs.where(tournaments.c.guild_id == guild_id, entrants.c.user_id == user_id))
    ).all():
        blank = update(entrants).values(user_id=None, name=NOBODY, judge=False, units=None)
        await tx.sql.execute(blank.filter_by(tournament_id=row.tournament_id, number=row.number))
        named = anchors.c.name.regexp_match(f"^[a-z]+:{row.tournament_id}(:|$)")
        await tx.sql.execute(_UNWORD.where(anchors.c.guild_id == guild_id, named))
        if row.open_in:
            async with running.editing(tx, row.tournament_id) as event:
                if row.number in event.state.active and event.state.status != "over":
                    registration.leave(event.state, row.number, "dropped")
