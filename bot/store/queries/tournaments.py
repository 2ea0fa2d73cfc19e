"""Tournaments, their people, and where each match is played."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import func, insert, select, update
from sqlalchemy.exc import IntegrityError

from bot.store.queries.prepared import Connection, as_row, upsert
from bot.store.schema import MatchRow, TournamentRow, entrants, games, log, matches, outbox, tournaments


class Entrant(NamedTuple):
    number: int
    user_id: int | None
    name: str
    judge: bool
    has_roster: bool


async def by_id(sql: Connection, tournament_id: int) -> TournamentRow | None:
    row = (await sql.execute(select(tournaments).filter_by(id=tournament_id))).first()
    return as_row(TournamentRow, row) if row else None


async def running(sql: Connection, guild_id: int | None = None) -> list[TournamentRow]:
    query = select(tournaments).where(tournaments.c.open_in > 0)
    if guild_id is not None:
        query = query.filter_by(guild_id=guild_id)
    return [as_row(TournamentRow, row) for row in await sql.execute(query)]


async def open_in(sql: Connection, channel_id: int) -> int | None:
    """The tournament that is running in this channel."""
    found: int | None = await sql.scalar(select(tournaments.c.id).filter_by(open_in=channel_id))
    return found


async def ruleset_in(sql: Connection, channel_id: int) -> str | None:
    found: str | None = await sql.scalar(select(tournaments.c.ruleset).filter_by(open_in=channel_id))
    return found


async def latest_in(sql: Connection, channel_id: int) -> int | None:
    here = select(tournaments.c.id).filter_by(channel_id=channel_id)
    found: int | None = await sql.scalar(here.order_by(tournaments.c.id.desc()))
    return found


async def names_in(sql: Connection, guild_id: int) -> list[tuple[int, int, str]]:
    """The id, channel and name of each of a server's tournaments, latest first."""
    query = select(*tournaments.c["id", "channel_id", "name"]).filter_by(guild_id=guild_id)
    return [(row.id, row.channel_id, row.name) for row in await sql.execute(query.order_by(tournaments.c.id.desc()))]


async def create(sql: Connection, guild_id: int, channel_id: int, name: str, ruleset: str, snapshot: str) -> int | None:
    """Its id, or None if its channel has an open tournament. After None the transaction must be given up."""
    place = {"guild_id": guild_id, "channel_id": channel_id, "open_in": channel_id}
    row = {"name": name, "ruleset": ruleset, "snapshot": snapshot, **place}
    try:
        made = await sql.execute(insert(tournaments).returning(tournaments.c.id), row)
    except IntegrityError:
        return None
    return int(made.scalar_one())


async def save(sql: Connection, tournament_id: int, snapshot: str, open_in: int | None) -> bool:
    """False if another tournament is open in that channel."""
    try:
        await sql.execute(update(tournaments).filter_by(id=tournament_id).values(snapshot=snapshot, open_in=open_in))
    except IntegrityError:
        return False
    return True


async def queued_after(sql: Connection, row_id: int, channel_id: int, kind: str) -> list[str]:
    """The payloads of a channel's later outbox rows of one kind."""
    later = select(outbox.c.payload).where(outbox.c.id > row_id).filter_by(channel_id=channel_id, kind=kind)
    return list(await sql.scalars(later))


# People


async def entrants_of(sql: Connection, tournament_id: int) -> list[Entrant]:
    query = select(*entrants.c["number", "user_id", "name", "judge"], entrants.c.units.is_not(None))
    query = query.where(entrants.c.tournament_id == tournament_id).order_by(entrants.c.number)
    return [Entrant._make(row) for row in await sql.execute(query)]


async def judges(sql: Connection, tournament_id: int) -> list[int]:
    return list(await sql.scalars(select(entrants.c.user_id).filter_by(tournament_id=tournament_id, judge=True)))


async def count_organised(sql: Connection, user_id: int) -> int:
    """How many open tournaments this user is the organiser of."""
    query = select(func.count()).select_from(entrants.join(tournaments)).where(tournaments.c.open_in.is_not(None))
    return await sql.scalar(query.where(entrants.c.user_id == user_id, entrants.c.number == 0)) or 0


async def enrol(sql: Connection, tournament_id: int, number: int, user_id: int | None, name: str, judge: bool) -> None:
    row = {"tournament_id": tournament_id, "number": number, "user_id": user_id, "name": name, "judge": judge}
    await upsert(sql, entrants, row)


async def roster(sql: Connection, tournament_id: int, number: int) -> str | None:
    units: str | None = await sql.scalar(select(entrants.c.units).filter_by(tournament_id=tournament_id, number=number))
    return units


async def set_roster(sql: Connection, tournament_id: int, number: int, units: str | None) -> None:
    await sql.execute(update(entrants).filter_by(tournament_id=tournament_id, number=number).values(units=units))


# Tables


async def tables(sql: Connection, tournament_id: int) -> dict[int, MatchRow]:
    """By match id."""
    rows = await sql.execute(select(matches).filter_by(tournament_id=tournament_id))
    return {row.match: as_row(MatchRow, row) for row in rows}


async def table(sql: Connection, tournament_id: int, match: int) -> MatchRow | None:
    row = (await sql.execute(select(matches).filter_by(tournament_id=tournament_id, match=match))).first()
    return as_row(MatchRow, row) if row else None


async def table_in(sql: Connection, thread_id: int) -> MatchRow | None:
    row = (await sql.execute(select(matches).filter_by(thread_id=thread_id))).first()
    return as_row(MatchRow, row) if row else None


async def finished_games(sql: Connection, tournament_id: int, among: Collection[int]) -> dict[int, int]:
    """The id of each finished game of these matches, by match id."""
    query = select(matches.c.match, games.c.id).join(games).where(games.c.open_in.is_(None))
    query = query.where(matches.c.tournament_id == tournament_id, matches.c.match.in_(among))
    return {row[0]: row[1] for row in await sql.execute(query)}


async def add_tables(sql: Connection, new: list[MatchRow]) -> None:
    await sql.execute(insert(matches), [each.model_dump() for each in new])


async def change_table(sql: Connection, tournament_id: int, match: int, **columns: int | None) -> None:
    await sql.execute(update(matches).filter_by(tournament_id=tournament_id, match=match).values(columns))


async def moved_in(sql: Connection, tournament_id: int) -> set[int]:
    """The matches in whose games a player has moved."""
    moves = select(log.c.number).where(log.c.game_id == matches.c.game_id, log.c.mover.is_not(None))
    return set(
        await sql.scalars(select(matches.c.match).where(matches.c.tournament_id == tournament_id, moves.exists()))
    )
