"""Finding games to list, and looking back at those that have been played."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from sqlalchemy import BigInteger, literal, select

from bot.store.queries.deadlines import SEAT
from bot.store.queries.prepared import Connection
from bot.store.schema import deadlines, entrants, games, log, seats, tournaments

Stage = Literal["lobby", "playing", "over"]


class Placed(NamedTuple):
    id: int
    channel_id: int


class Finished(NamedTuple):
    id: int
    ruleset: str
    moved_at: int


async def finished_in(sql: Connection, channel_id: int, most: int) -> list[Finished]:
    """A channel's finished games, latest first."""
    query = select(*games.c[Finished._fields]).where(games.c.channel_id == channel_id, games.c.open_in.is_(None))
    return [Finished._make(row) for row in await sql.execute(query.order_by(games.c.id.desc()).limit(most))]


async def in_server(
    sql: Connection,
    guild_id: int,
    stage: Stage,
    *,
    player: int | None,
    before: int | None,
    not_in: Collection[int],
    most: int,
) -> list[Placed]:
    """List a server's games at one stage, latest first, leaving out the channels `not_in`."""
    query = select(games.c.id, games.c.channel_id).where(games.c.guild_id == guild_id)
    if stage == "over":
        query = query.where(games.c.open_in.is_(None))
    else:
        awaits = select(deadlines.c.id).where(deadlines.c.game_id == games.c.id, deadlines.c.kind == SEAT).exists()
        query = query.where(games.c.open_in > 0, awaits if stage == "playing" else ~awaits)
    if player is not None:
        # With EXISTS, SQLite would go through the player's seats in every server, once for each game.
        seated = select(seats.c.user_id).where(seats.c.game_id == games.c.id)
        query = query.where(literal(player, BigInteger).in_(seated))
    if before is not None:
        query = query.where(games.c.id < before)
    query = query.where(games.c.channel_id > 0, games.c.channel_id.not_in(list(not_in)))
    return [Placed._make(row) for row in await sql.execute(query.order_by(games.c.id.desc()).limit(most))]


async def open_for(sql: Connection, user_id: int) -> list[Placed]:
    """List the games of every server that a user is in and that are not over."""
    query = select(games.c.id, games.c.channel_id).join(seats).where(seats.c.user_id == user_id, games.c.open_in > 0)
    return [Placed._make(row) for row in await sql.execute(query.order_by(games.c.id))]


async def events_of(sql: Connection, user_id: int) -> list[int]:
    """List the tournaments of every server that know a user and that are not over."""
    query = select(tournaments.c.id).join(entrants).where(entrants.c.user_id == user_id)
    return list(await sql.scalars(query.where(tournaments.c.open_in.is_not(None)).order_by(tournaments.c.id)))


async def exchange_numbers(sql: Connection, game_id: int) -> dict[int, int]:
    """The exchange that each entry of the log belongs to, by the entry's number."""
    rows = await sql.execute(select(log.c.number, log.c.exchange).filter_by(game_id=game_id))
    return {row.number: row.exchange for row in rows}
