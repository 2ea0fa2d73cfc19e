"""Every place that can hold a player's id or name. These also run on backups, so they must suit every format."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, or_, select, union, update

from bot.store.queries.prepared import Connection
from bot.store.schema import anchors, entrants, facts, games, outbox, seats, stash, tournaments


class Spot(NamedTuple):
    """A seat in a game, or an entry in a tournament."""

    guild_id: int
    within: int
    number: int


async def names(sql: Connection, user_id: int) -> set[str]:
    each = (select(table.c.name).filter_by(user_id=user_id) for table in (seats, entrants))
    return set(await sql.scalars(union(*each)))


async def seats_of(sql: Connection, user_id: int) -> list[Spot]:
    query = select(games.c.guild_id, games.c.id, seats.c.seat).join(seats).where(seats.c.user_id == user_id)
    return [Spot._make(row) for row in await sql.execute(query)]


async def entries_of(sql: Connection, user_id: int) -> list[Spot]:
    query = select(tournaments.c.guild_id, tournaments.c.id, entrants.c.number).join(entrants)
    return [Spot._make(row) for row in await sql.execute(query.where(entrants.c.user_id == user_id))]


async def vacate_entry(sql: Connection, entry: Spot, name: str) -> None:
    row = update(entrants).filter_by(tournament_id=entry.within, number=entry.number)
    await sql.execute(row.values(user_id=None, name=name, judge=False, units=None))


async def tournament_snapshot(sql: Connection, tournament_id: int) -> str:
    return str(await sql.scalar(select(tournaments.c.snapshot).filter_by(id=tournament_id)))


async def set_tournament_snapshot(sql: Connection, tournament_id: int, snapshot: str) -> None:
    await sql.execute(update(tournaments).filter_by(id=tournament_id).values(snapshot=snapshot))


async def posts(sql: Connection, user_id: int, guilds: Collection[int]) -> list[tuple[int, int, int | None, str]]:
    """The id, guild, game and payload of each unsent row that holds this id or is in one of these guilds."""
    query = select(*outbox.c["id", "guild_id", "game_id", "payload"])
    found = await sql.execute(query.where(or_(outbox.c.payload.contains(str(user_id)), outbox.c.guild_id.in_(guilds))))
    return [(row.id, row.guild_id, row.game_id, row.payload) for row in found]


async def set_post(sql: Connection, row_id: int, payload: str) -> None:
    await sql.execute(update(outbox).filter_by(id=row_id).values(payload=payload))


async def clear_lane(sql: Connection, channel_id: int) -> None:
    await sql.execute(delete(outbox).filter_by(channel_id=channel_id))


async def unword_anchors(sql: Connection, user_id: int, spellings: Collection[str], guilds: Collection[int]) -> None:
    """Drop the words that are kept for tidying a message later."""
    named = (anchors.c.guild_id.in_(guilds) & anchors.c.resting.contains(name, autoescape=True) for name in spellings)
    await sql.execute(update(anchors).where(or_(anchors.c.resting.contains(str(user_id)), *named)).values(resting=None))


async def presses_holding(sql: Connection, texts: Collection[str]) -> dict[str, str]:
    holding = or_(*(stash.c.press.contains(text, autoescape=True) for text in texts))
    return {row.key: row.press for row in await sql.execute(select(stash.c.key, stash.c.press).where(holding))}


async def remove_press(sql: Connection, key: str) -> None:
    await sql.execute(delete(stash).filter_by(key=key))


async def notes(sql: Connection, starting: str) -> dict[str, str]:
    """The facts whose names start so."""
    query = select(facts.c.name, facts.c.value).where(facts.c.name.startswith(starting))
    return {row.name: row.value for row in await sql.execute(query)}
