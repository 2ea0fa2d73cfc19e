"""What belongs to a player in every server: settings and saved rosters."""

from sqlalchemy import bindparam, delete, select, union

from bot.store.queries.prepared import Connection, Prepared, upsert
from bot.store.schema import entrants, games, people, rosters, seats, tournaments

_PERSON = Prepared(select(people.c.detail).where(people.c.user_id == bindparam("user")))


async def preferences(sql: Connection, user_id: int) -> str | None:
    rows = await _PERSON(sql, {"user": user_id})
    return str(rows[0][0]) if rows else None


async def set_preferences(sql: Connection, user_id: int, detail: str) -> None:
    await upsert(sql, people, {"user_id": user_id, "detail": detail})


async def roster_names(sql: Connection, user_id: int, ruleset: str) -> list[str]:
    query = select(rosters.c.name).filter_by(user_id=user_id, ruleset=ruleset)
    return list(await sql.scalars(query.order_by(rosters.c.name)))


async def roster(sql: Connection, user_id: int, ruleset: str, name: str) -> str | None:
    units: str | None = await sql.scalar(select(rosters.c.units).filter_by(user_id=user_id, ruleset=ruleset, name=name))
    return units


async def set_roster(sql: Connection, user_id: int, ruleset: str, name: str, units: str) -> None:
    await upsert(sql, rosters, {"user_id": user_id, "ruleset": ruleset, "name": name, "units": units})


async def remove_roster(sql: Connection, user_id: int, ruleset: str, name: str) -> None:
    await sql.execute(delete(rosters).filter_by(user_id=user_id, ruleset=ruleset, name=name))


async def guilds_of(sql: Connection, user_id: int) -> list[int]:
    """The servers in which they have a seat or an entry."""
    playing = select(games.c.guild_id).join(seats).where(seats.c.user_id == user_id)
    entered = select(tournaments.c.guild_id).join(entrants).where(entrants.c.user_id == user_id)
    return list(await sql.scalars(union(playing, entered)))


async def erase(sql: Connection, user_id: int) -> None:
    for table in (people, rosters):
        await sql.execute(delete(table).filter_by(user_id=user_id))
