"""The installation's own records: facts, interactions handled, long buttons, and servers' languages and departures."""

from sqlalchemy import delete, insert, or_, select, union

from bot.shards import Shards
from bot.store.queries.prepared import Connection, Prepared, of_shards, upsert
from bot.store.schema import (
    anchors,
    deadlines,
    departures,
    facts,
    games,
    outbox,
    ratings,
    receipts,
    results,
    servers,
    stash,
    tournaments,
)

_HANDLED = Prepared(insert(receipts))


async def fact(sql: Connection, name: str) -> str | None:
    value: str | None = await sql.scalar(select(facts.c.value).filter_by(name=name))
    return value


async def set_fact(sql: Connection, name: str, value: str) -> None:
    await upsert(sql, facts, {"name": name, "value": value})


async def take_fact(sql: Connection, name: str) -> str | None:
    """Remove a fact and return it, so that only one transaction gets it."""
    value: str | None = await sql.scalar(delete(facts).filter_by(name=name).returning(facts.c.value))
    return value


async def take_facts(sql: Connection, starting: str, unless_ending: str) -> dict[str, str]:
    taken = delete(facts).where(facts.c.name.startswith(starting), ~facts.c.name.endswith(unless_ending))
    return {row[0]: row[1] for row in await sql.execute(taken.returning(facts.c.name, facts.c.value))}


async def note_handled(sql: Connection, interaction_id: int, at: int) -> None:
    """If this interaction has already taken effect, the transaction fails."""
    await _HANDLED(sql, {"interaction_id": interaction_id, "at": at})


async def was_handled(sql: Connection, interaction_id: int) -> bool:
    return await sql.scalar(select(receipts.c.at).filter_by(interaction_id=interaction_id)) is not None


async def stashed(sql: Connection, key: str) -> str | None:
    press: str | None = await sql.scalar(select(stash.c.press).filter_by(key=key))
    return press


async def stash_press(sql: Connection, key: str, press: str, at: int) -> None:
    await upsert(sql, stash, {"key": key, "press": press, "at": at})


async def expire(sql: Connection, handled_before: int, stash_before: int) -> None:
    await sql.execute(delete(receipts).where(receipts.c.at < handled_before))
    await sql.execute(delete(stash).where(stash.c.at < stash_before))


async def languages(sql: Connection) -> dict[int, str]:
    return {row[0]: row[1] for row in await sql.execute(select(servers.c.guild_id, servers.c.language))}


async def language(sql: Connection, guild_id: int) -> str | None:
    found: str | None = await sql.scalar(select(servers.c.language).filter_by(guild_id=guild_id))
    return found


async def set_language(sql: Connection, guild_id: int, language: str) -> None:
    await upsert(sql, servers, {"guild_id": guild_id, "language": language})


async def has_played(sql: Connection, guild_id: int) -> bool:
    each = (select(table.c.guild_id).filter_by(guild_id=guild_id).exists() for table in (games, tournaments))
    return bool(await sql.scalar(select(or_(*each))))


async def guilds(sql: Connection, shards: Shards) -> set[int]:
    """Those that have a game, a tournament or a language stored."""
    each = (select(table.c.guild_id).where(of_shards(shards, table)) for table in (games, tournaments, servers))
    return set(await sql.scalars(union(*each)))


async def departed(sql: Connection, shards: Shards) -> dict[int, int]:
    """When each guild was found to have removed the bot."""
    query = select(departures.c.guild_id, departures.c.at).where(of_shards(shards, departures))
    return {row[0]: row[1] for row in await sql.execute(query)}


async def add_departure(sql: Connection, guild_id: int, at: int) -> None:
    await upsert(sql, departures, {"guild_id": guild_id, "at": at})


async def remove_departure(sql: Connection, guild_id: int) -> bool:
    return bool((await sql.execute(delete(departures).filter_by(guild_id=guild_id))).rowcount)


async def erase_guild(sql: Connection, guild_id: int) -> None:
    for table in (tournaments, games, deadlines, outbox, anchors, results, ratings, servers):
        await sql.execute(delete(table).filter_by(guild_id=guild_id))


async def sqlite_integrity(sql: Connection) -> str:
    return str((await sql.exec_driver_sql("PRAGMA quick_check(1)")).scalar())
